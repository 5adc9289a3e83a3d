import { csvParseRows } from 'd3-dsv';

type Bytes = Uint8Array<ArrayBuffer>;

/** Turns a file into rows that nobody has checked yet. */
export type Format = (bytes: Bytes) => unknown[] | Promise<unknown[]>;

export const decodeText = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

/** 64-bit integers arrive as `bigint`. */
export async function parquet(bytes: Bytes): Promise<Record<string, unknown>[]> {
  const { parquetMetadata, parquetReadObjects } = await import('hyparquet');
  const file = new Uint8Array(bytes).buffer;
  const metadata = parquetMetadata(file);
  const codecs = metadata.row_groups.flatMap(({ columns }) => columns.map((column) => column.meta_data?.codec));
  const builtIn = codecs.every((codec) => codec === 'SNAPPY' || codec === 'UNCOMPRESSED');
  const compressors = builtIn ? undefined : (await import('hyparquet-compressors')).compressors;
  (await import('./parquet-pages')).checkPages(file, metadata, compressors);
  return parquetReadObjects({ file, metadata, compressors });
}

export const jsonLines = (bytes: Bytes): unknown[] => jsonLinesIn(decodeText(bytes));

export function jsonLinesIn(text: string): unknown[] {
  return text.split(/\r\n?|\n/).flatMap((line, index) => {
    try {
      return line.trim() === '' ? [] : [JSON.parse(line) as unknown];
    } catch (cause) {
      throw new Error(`line ${index + 1} is not valid JSON`, { cause });
    }
  });
}

/** Cells stay text, so an option such as "None" or "007" is never reinterpreted. `columns` is for files with no header. */
export function csv(bytes: Bytes, columns?: readonly string[]): Record<string, string>[] {
  const lines = csvParseRows(decodeText(bytes));
  const names = columns ?? lines.shift() ?? [];
  return lines.map((cells) => Object.fromEntries(cells.map((cell, index) => [names[index], cell])));
}

/** The Arrow stream in which the `datasets` library saves a split. */
export async function arrow(bytes: Bytes): Promise<unknown[]> {
  const { tableFromIPC } = await import('@uwdata/flechette');
  return tableFromIPC(bytes).toArray();
}

export async function gunzip(bytes: Bytes): Promise<Bytes> {
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** The archive's members at these paths, in the same order. No others are unpacked. */
export async function unzip(bytes: Bytes, paths: readonly string[]): Promise<Bytes[]> {
  const { unzipSync } = await import('fflate');
  const members = unzipSync(bytes, { filter: ({ name }) => paths.includes(name) });
  return paths.map((path) => {
    if (!members[path]) throw new Error(`the archive has no ${path}`);
    return members[path] as Bytes;
  });
}
