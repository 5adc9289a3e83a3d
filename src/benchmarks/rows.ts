import * as v from 'valibot';
import type { DataFiles, Item, RemoteFile, Source } from '../core/benchmark';
import { messageOf, UserError } from '../core/errors';
import { type Format, unzip } from './formats';

export type RowSchema<Row> = v.GenericSchema<unknown, Row>;

/** Formats differ in how they hold an integer: as a number, a `bigint` or digits. */
export const Integer = v.pipe(
  v.union([v.number(), v.bigint(), v.pipe(v.string(), v.regex(/^-?\d+$/))]),
  v.transform(Number),
  v.integer(),
);

/** Keeps what the schema names, and throws at the first row that does not fit it. */
export function checkRows<Row>(schema: RowSchema<Row>, rows: readonly unknown[], fileName: string): Row[] {
  if (rows.length === 0) throw new UserError(`${fileName} has no rows.`);
  return rows.map((row, index) => {
    const result = v.safeParse(schema, row, { abortEarly: true });
    if (result.success) return result.output;
    const [issue] = result.issues;
    const column = v.getDotPath(issue);
    const place = `Row ${index + 1} of ${fileName}`;
    if (column === null) throw new UserError(`${place} cannot be used. ${issue.message}`);
    if (issue.input === undefined) throw new UserError(`${place} has no column "${column}".`);
    throw new UserError(`${place} has a bad value in column "${column}". ${issue.message}`);
  });
}

/** Downloads a file and returns its checked rows. */
export async function readRows<Row>(
  files: DataFiles,
  file: RemoteFile,
  format: Format,
  schema: RowSchema<Row>,
): Promise<Row[]> {
  const bytes = await files.read(file);
  return checkRows(schema, await parsing(file, () => format(bytes)), file.url);
}

/** A parser's own errors do not say which file it was given. */
async function parsing<Value>(file: RemoteFile, parse: () => Value | Promise<Value>): Promise<Value> {
  try {
    return await parse();
  } catch (cause) {
    throw new UserError(`${file.url} could not be read: ${messageOf(cause)}.`, { cause });
  }
}

/** Ids are row numbers, after the subject where each subject has its own file. */
export function numberRows<Row>(rows: readonly Row[], subject?: string): Item<Row>[] {
  return rows.map((row, index) =>
    subject === undefined ? { id: String(index), row } : { id: `${subject}/${index}`, subject, row },
  );
}

/** The usual source: one file, with an item a row. */
export function fileSource<Row>(file: RemoteFile, format: Format, schema: RowSchema<Row>): Source<Row> {
  return async (files) => numberRows(await readRows(files, file, format, schema));
}

/** A source with a file for each subject. */
export function subjectFilesSource<Row>(
  subjects: readonly string[],
  fileOf: (subject: string) => RemoteFile,
  format: Format,
  schema: RowSchema<Row>,
): Source<Row> {
  return async (files) => {
    const read = async (subject: string): Promise<Item<Row>[]> =>
      numberRows(await readRows(files, fileOf(subject), format, schema), subject);
    return (await Promise.all(subjects.map(read))).flat();
  };
}

/** A source whose files for each subject lie in one zip archive. */
export function subjectArchiveSource<Row>(
  archive: RemoteFile,
  subjects: readonly string[],
  pathOf: (subject: string) => string,
  format: Format,
  schema: RowSchema<Row>,
): Source<Row> {
  return async (files) => {
    const bytes = await files.read(archive);
    const members = await parsing(archive, () => unzip(bytes, subjects.map(pathOf)));
    const read = async (subject: string, index: number): Promise<Item<Row>[]> =>
      numberRows(checkRows(schema, await format(members[index]), `${pathOf(subject)} in ${archive.url}`), subject);
    return (await Promise.all(subjects.map(read))).flat();
  };
}

/** For rows that a task needs beside its items, such as shots: what the first source that works gives. */
export async function firstSource<Value>(
  what: string,
  sources: readonly ((files: DataFiles) => Promise<Value>)[],
  files: DataFiles,
): Promise<Value> {
  const failures: string[] = [];
  for (const source of sources) {
    try {
      return await source(files);
    } catch (error) {
      if (error instanceof Error && error.name === 'AbortError') throw error;
      failures.push(messageOf(error));
    }
  }
  throw new UserError(`${what} could not be had from any source. ${failures.join(' ')}`);
}
