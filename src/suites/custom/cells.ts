import { UserError } from '../../core/errors';
import type { Table, TableRow } from './table';

export function rowError(table: Table, row: TableRow, problem: string): UserError {
  return new UserError(`Row ${row.number} of ${table.name} ${problem}`);
}

/** A cell's text in a message. */
export const quoted = (text: string): string => `"${text.length > 60 ? `${text.slice(0, 60)}…` : text}"`;

/** A single value as text that is the same whichever system saved it, or undefined for a list or a record. */
export function plainText(value: unknown): string | undefined {
  if (value === undefined || value === null) return '';
  if (value instanceof Date) return value.toISOString().replace('T00:00:00.000Z', '');
  if (typeof value === 'object') return undefined;
  return String(value).replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ').normalize().trim();
}

export function cellText(table: Table, row: TableRow, column: string, value = row.cells.get(column)): string {
  const text = plainText(value);
  if (text === undefined) throw rowError(table, row, `has a list or a record in "${column}", where text should be.`);
  return text;
}

/** Far past any real list, and short of where the pattern would overflow the stack. */
const LONGEST_LIST = 1_000_000;
const LIST_ENTRY = /\s*(?:'((?:[^'\\]|\\[^])*)'|"((?:[^"\\]|\\[^])*)"|([\w.+-]+))\s*,?/gy;
const ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|([^]))/gi;
const ESCAPED_LETTERS: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

/** A list written into one cell by JSON, Python or NumPy, which leaves out the commas. Undefined for any other text. */
export function listInText(text: string): string[] | undefined {
  if (text.length > LONGEST_LIST || !text.startsWith('[') || !text.endsWith(']')) return undefined;
  const inside = text.slice(1, -1).trim();
  const entries = [...inside.matchAll(LIST_ENTRY)];
  if (entries.map(([whole]) => whole).join('') !== inside) return undefined;
  if (entries.some(([, , , bare]) => bare !== undefined && Number.isNaN(Number(bare)))) return undefined;
  return entries.map(([, single, double, bare]) => bare ?? unescaped(single ?? double));
}

function unescaped(text: string): string {
  return text.replace(ESCAPE, (_, byte?: string, unit?: string, letter = '') => {
    const code = byte ?? unit;
    return code ? String.fromCharCode(parseInt(code, 16)) : (ESCAPED_LETTERS[letter] ?? letter);
  });
}
