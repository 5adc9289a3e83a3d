import { parquet } from '../../../benchmarks/formats';
import { messageOf, UserError } from '../../../core/errors';
import { readTable } from '../../custom/table';
import type { NamedRows } from './test-sets';

/** A Parquet file is unpacked whole. HotpotQA's training files, the largest that the pool uses, are well under this. */
const MAX_PARQUET_BYTES = 500_000_000;
const MAX_LINE_CHARACTERS = 50_000_000;
const KNOWN_COLUMNS = ['question', 'prompt', 'text', 'instruction', 'problem', 'answer', 'sourceid'];

export interface NumberedRecord {
  /** The line, the record or the row in a spreadsheet, counted from 1. */
  number: number;
  record: unknown;
}

/** JSON lines and plain text are streamed, gzipped or not, so they may have any size. */
export async function* streamRecords(file: File): AsyncGenerator<NumberedRecord> {
  const lineFormat = /\.(jsonl|ndjson|txt)(\.gz)?$/i.exec(file.name);
  if (lineFormat) {
    const [, extension, gzipped] = lineFormat;
    let number = 0;
    for await (const line of linesOf(file, gzipped !== undefined)) {
      number++;
      if (line.trim() === '') continue;
      yield { number, record: extension.toLowerCase() === 'txt' ? line : parseLine(line, number, file.name) };
    }
  } else if (/\.parquet$/i.test(file.name)) {
    yield* (await readParquet(file)).map((record, index) => ({ number: index + 1, record }));
  } else {
    const { rows } = await readTable(file, KNOWN_COLUMNS);
    yield* rows.map(({ number, cells }) => ({ number, record: Object.fromEntries(cells) }));
  }
}

/** Several files count as one, in the order given. */
export async function readUserRows(files: readonly File[]): Promise<NamedRows> {
  const rows: unknown[] = [];
  for (const file of files) for await (const { record } of streamRecords(file)) rows.push(record);
  return { name: files.map(({ name }) => name).join(' and '), rows };
}

async function* linesOf(file: File, gzipped: boolean): AsyncGenerator<string> {
  const bytes = gzipped ? file.stream().pipeThrough(new DecompressionStream('gzip')) : file.stream();
  const reader = bytes.pipeThrough(new TextDecoderStream('utf-8', { fatal: true })).getReader();
  let unfinished = '';
  for (;;) {
    const { done, value } = await reader.read().catch((cause: unknown) => {
      throw new UserError(`${file.name} is damaged, or is not UTF-8 text. Save it again as UTF-8.`, { cause });
    });
    if (done) return yield unfinished;
    const lines = value.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    if (unfinished.length > MAX_LINE_CHARACTERS) {
      throw new UserError(`${file.name} has a line of over 50 million characters. Put one record on each line.`);
    }
    yield* lines;
  }
}

function parseLine(line: string, number: number, fileName: string): unknown {
  try {
    return JSON.parse(line);
  } catch (cause) {
    throw new UserError(`Line ${number} of ${fileName} is not valid JSON. Each line needs one whole record.`, {
      cause,
    });
  }
}

async function readParquet(file: File): Promise<unknown[]> {
  if (file.size > MAX_PARQUET_BYTES) {
    throw new UserError(`${file.name} is over the limit of 500 MB for Parquet. Split it, or save it as JSON lines.`);
  }
  try {
    return await parquet(new Uint8Array(await file.arrayBuffer()));
  } catch (cause) {
    throw new UserError(`${file.name} is damaged or cut off (${messageOf(cause)}). Get the file again.`, { cause });
  }
}
