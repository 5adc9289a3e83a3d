import { LETTERS } from '../../benchmarks/question';
import { cellText, listInText, plainText, rowError } from './cells';
import { optionLetter } from './columns';
import { isRecord, type Table, type TableRow } from './table';

export interface Option {
  /** What the file calls it, which is its letter unless the file says otherwise. */
  label: string;
  /** Among the file's options, empty ones included. */
  place: number;
  text: string;
}

type Entry = [label: string | undefined, value: unknown];

/** Commas are left out, since options so often hold them. */
const LIST_SEPARATORS = ['|', '\n', ';'];

/** Each row's options, without the empty cells of questions that have fewer than others. */
export function readOptions(table: Table, columns: readonly string[]): Option[][] {
  const entriesOf =
    columns.length === 1
      ? listReader(table, columns[0])
      : (row: TableRow) => columns.map((column): Entry => [optionLetter(column), row.cells.get(column)]);

  return table.rows.map((row) => {
    const entries = entriesOf(row);
    if (entries.length > LETTERS.length) throw rowError(table, row, `has more than ${LETTERS.length} options.`);
    const options = entries
      .map(([label, value], place) => ({
        label: label ?? LETTERS[place],
        place,
        text: cellText(table, row, columns[place] ?? columns[0], value ?? ''),
      }))
      .filter(({ text }) => text !== '');
    if (options.length > 1) return options;
    const remedy = columns.length === 1 ? 'Write them as ["one", "two"] or one | two.' : 'Fill them in or delete it.';
    throw rowError(table, row, `has fewer than two options in ${columns.join(', ')}. ${remedy}`);
  });
}

function listReader(table: Table, column: string): (row: TableRow) => Entry[] {
  // One separator serves the whole column, so that a semicolon inside an option splits nothing.
  const texts = table.rows.map(({ cells }) => plainText(cells.get(column)) ?? '');
  const [{ separator }] = LIST_SEPARATORS.map((mark) => ({
    separator: mark,
    rows: texts.filter((text) => text.includes(mark)).length,
  })).sort((a, b) => b.rows - a.rows);

  return (row) => {
    const value = row.cells.get(column);
    if (Array.isArray(value)) return value.map(listedEntry);
    if (isRecord(value)) return recordEntries(value);
    const text = cellText(table, row, column);
    const list = listInText(text) ?? (/^\[[^]*\]$/.test(text) ? [] : text.split(separator));
    return list.map(listedEntry);
  };
}

function listedEntry(value: unknown): Entry {
  return isRecord(value) && 'text' in value ? [plainText(value.label) || undefined, value.text] : [undefined, value];
}

/** ARC's `{ text: [...], label: [...] }`, or `{ A: ..., B: ... }`. */
function recordEntries(record: Record<string, unknown>): Entry[] {
  const { text, label } = record;
  if (!Array.isArray(text)) return Object.entries(record);
  return text.map((value, index) => [Array.isArray(label) ? plainText(label[index]) : undefined, value]);
}
