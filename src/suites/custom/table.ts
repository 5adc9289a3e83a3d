import { jsonLinesIn, parquet } from '../../benchmarks/formats';
import { messageOf, UserError } from '../../core/errors';
import { readDelimited } from './delimited';
import { checkLimit } from './limits';

export interface TableRow {
  /** As the user would find it: the row in a spreadsheet, or else the record, counting from 1. */
  number: number;
  /** By column. Cells of CSV and TSV are trimmed text; other formats keep their own types. */
  cells: Map<string, unknown>;
}

export interface Table {
  /** The file's name, for messages. */
  name: string;
  columns: string[];
  rows: TableRow[];
}

/** A column's name without the case, spacing and punctuation that people vary: "Option A" gives `optiona`. */
export const columnKey = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/**
 * Reads CSV, TSV, JSON, JSON lines or Parquet, whatever the file is called.
 * `knownKeys` are the `columnKey`s of the columns that the caller expects, which tell a header from a title above it.
 */
export async function readTable(file: File, knownKeys: readonly string[]): Promise<Table> {
  const { name } = file;
  checkLimit('fileBytes', file.size, name);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const signature = String.fromCharCode(...bytes.subarray(0, 4));
  if (signature === 'PK\x03\x04' || signature === '\xd0\xcf\x11\xe0') {
    throw new UserError(`${name} is a workbook or an archive. Save the sheet as "CSV UTF-8" and use that.`);
  }
  const table =
    signature === 'PAR1'
      ? fromRecords(await readParquet(bytes, name), name)
      : fromText(decode(bytes, name), name, knownKeys);
  if (table.rows.length === 0) throw new UserError(`${name} has no rows. It needs column names, then a row or more.`);
  return table;
}

function decode(bytes: Uint8Array, name: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new UserError(`${name} is not UTF-8 text. Save it again as UTF-8 (in a spreadsheet, "CSV UTF-8").`);
  }
}

async function readParquet(bytes: Uint8Array<ArrayBuffer>, name: string): Promise<unknown[]> {
  const { parquetMetadata } = await import('hyparquet');
  try {
    const { num_rows, row_groups } = parquetMetadata(bytes.buffer);
    const unpackedBytes = row_groups.reduce((sum, group) => sum + Number(group.total_byte_size), 0);
    const chunks = row_groups.flatMap(({ columns }) => columns);
    const values = chunks.reduce((sum, { meta_data }) => sum + Number(meta_data?.num_values ?? 0), 0);
    checkLimit('rows', Number(num_rows), name);
    checkLimit('cells', values, name);
    checkLimit('unpackedBytes', unpackedBytes, name);
    return await parquet(bytes);
  } catch (cause) {
    if (cause instanceof UserError) throw cause;
    throw new UserError(`${name} is damaged or cut off (${messageOf(cause)}). Get the file again.`, { cause });
  }
}

function fromText(text: string, name: string, knownKeys: readonly string[]): Table {
  if (/\.(json|jsonl|ndjson)$/i.test(name) || /^\s*(\[\s*)?\{\s*"/.test(text)) {
    return fromRecords(jsonRecords(text, name), name);
  }
  const { header, rows } = readDelimited(text, name, (cell) => knownKeys.includes(columnKey(cell)));
  // A column with no name is padding, or the row numbers that pandas writes.
  const named = [...header.entries()].filter(([, title]) => title !== '');
  const columns = named.map(([, title]) => title);
  checkLimit('columns', columns.length, name);
  checkLimit('cells', columns.length * rows.length, name);
  const repeated = columns.find((title, index) => columns.indexOf(title) !== index);
  if (repeated) throw new UserError(`${name} has two columns named "${repeated}". Rename or delete one.`);
  return {
    name,
    columns,
    rows: rows.map(({ number, cells }) => ({
      number,
      cells: new Map(named.map(([index, title]) => [title, cells[index] ?? ''])),
    })),
  };
}

/** A list of records, an object that wraps one such list, or a record on each line. */
function jsonRecords(text: string, name: string): unknown[] {
  let whole: unknown;
  try {
    whole = JSON.parse(text);
  } catch (cause) {
    const isOneRecordALine = /^\s*\{.*\}[ \t]*[\r\n]/.test(text);
    try {
      if (isOneRecordALine || text.trim() === '') return jsonLinesIn(text);
    } catch (lineError) {
      throw new UserError(`In ${name}, ${messageOf(lineError)}. Each line needs one whole record.`, {
        cause: lineError,
      });
    }
    const reason = messageOf(cause).replace(/\s+/g, ' ');
    throw new UserError(`${name} is not valid JSON (${reason}). Correct it and try again.`, { cause });
  }
  if (!isRecord(whole)) return [whole].flat();
  const lists = Object.entries(whole).filter(([, value]) => Array.isArray(value) && isRecord(value[0]));
  if (lists.length > 1) {
    throw new UserError(`${name} holds several lists (${lists.map(([key]) => key).join(', ')}). Keep only one.`);
  }
  return lists.length === 1 ? (lists[0][1] as unknown[]) : [whole];
}

function fromRecords(records: readonly unknown[], name: string): Table {
  checkLimit('rows', records.length, name);
  // Files typed by hand may spell one key in several ways. The first spelling names the column.
  const columns = new Map<string, string>();
  const rows = records.map((record, index) => {
    if (!isRecord(record)) throw new UserError(`Row ${index + 1} of ${name} is not a record with named fields.`);
    const cells = new Map<string, unknown>();
    for (const [field, value] of Object.entries(record)) {
      const key = field.trim().toLowerCase();
      const column = columns.get(key) ?? field.trim();
      if (cells.has(column)) throw new UserError(`${name} has two columns named "${column}". Rename or delete one.`);
      columns.set(key, column);
      checkLimit('columns', columns.size, name);
      cells.set(column, value);
    }
    return { number: index + 1, cells };
  });
  return { name, columns: [...columns.values()], rows: rows.filter(({ cells }) => cells.size > 0) };
}
