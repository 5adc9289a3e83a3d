import type { ColumnMetaData, Compressors, FileMetaData } from 'hyparquet';
import { parquetHeader } from 'hyparquet/src/column.js';
import { decompressPage } from 'hyparquet/src/datapage.js';
import { getMaxDefinitionLevel, getMaxRepetitionLevel, getSchemaPath } from 'hyparquet/src/schema.js';
import { readVarInt } from 'hyparquet/src/thrift.js';

type PageHeader = ReturnType<typeof parquetHeader>;

/** Writers pad a page's last run, DuckDB to 256 values. */
const RUN_PADDING = 1024;
const WIDEST_INDEX_BITS = 32;
/** In a version 1 page, each kind of level follows its own length. */
const LENGTH_BYTES = 4;

interface Column {
  meta: ColumnMetaData;
  /** Of repetition levels, then of definition levels. A column without such levels has 0. */
  levelBits: number[];
  compressors?: Compressors;
}

/**
 * hyparquet believes every count in a file, so one damaged byte can have it repeat a value two billion times.
 * This holds each count against the one above it (file, row group, column, page, run), and throws if one is too large.
 */
export function checkPages(file: ArrayBuffer, metadata: FileMetaData, compressors?: Compressors): void {
  const { schema, row_groups: groups, num_rows: rows } = metadata;
  ensure(groups.reduce((total, group) => total + group.num_rows, 0n) === rows, 'the rows do not add up');
  for (const group of groups) {
    for (const { meta_data: meta } of group.columns) {
      ensure(meta !== undefined && group.num_rows >= 0 && meta.num_values >= group.num_rows, 'a column is too short');
      const path = getSchemaPath(schema, meta.path_in_schema);
      const levelBits = [getMaxRepetitionLevel(path), getMaxDefinitionLevel(path)].map((most) => 32 - Math.clz32(most));
      const start = Number(meta.dictionary_page_offset || meta.data_page_offset);
      const chunk = file.slice(start, start + Number(meta.total_compressed_size));
      checkColumn(new Uint8Array(chunk), { meta, levelBits, compressors });
    }
  }
}

function ensure(holds: boolean, flaw: string): asserts holds {
  if (!holds) throw new Error(flaw);
}

const isWithin = (count: number, most: number): boolean => Number.isInteger(count) && count >= 0 && count <= most;
const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);

function checkColumn(chunk: Uint8Array, column: Column): void {
  const reader = { view: viewOf(chunk), offset: 0 };
  let valuesLeft = Number(column.meta.num_values);
  while (valuesLeft > 0) {
    const header = parquetHeader(reader);
    ensure(isWithin(header.compressed_page_size, chunk.length - reader.offset), 'a page runs past its column');
    const stored = chunk.subarray(reader.offset, (reader.offset += header.compressed_page_size));
    if (header.type === 'DICTIONARY_PAGE') {
      const entries = header.dictionary_page_header?.num_values ?? NaN;
      ensure(isWithin(entries, 8 * header.uncompressed_page_size), 'a dictionary is larger than its page');
      continue;
    }
    const values = (header.data_page_header ?? header.data_page_header_v2)?.num_values ?? NaN;
    ensure(isWithin(values, valuesLeft), 'a page has more values than its column');
    checkDataPage(stored, header, values, column);
    valuesLeft -= values;
  }
}

function checkDataPage(stored: Uint8Array, header: PageHeader, values: number, column: Column): void {
  const { meta, levelBits, compressors } = column;
  const { data_page_header: first, data_page_header_v2: second, uncompressed_page_size: sizeBytes } = header;
  const unpack = (bytes: Uint8Array, size: number): Uint8Array => decompressPage(bytes, size, meta.codec, compressors);
  const encoding = (first ?? second)?.encoding ?? '';
  if (second) ensure(isWithin(second.num_nulls, values), 'a page has more nulls than values');

  let rest = second ? stored : unpack(stored, sizeBytes);
  const lengths = second && [second.repetition_levels_byte_length, second.definition_levels_byte_length];
  ensure(lengths?.every((length) => isWithin(length, stored.length)) ?? true, 'levels run past their page');
  for (const [kind, bits] of levelBits.entries()) {
    if (bits === 0) continue;
    const length = lengths?.[kind] ?? viewOf(rest).getUint32(0, true);
    if (!lengths) rest = rest.subarray(LENGTH_BYTES);
    ensure(checkRuns(rest.subarray(0, length), bits, values) >= values, 'a page has too few levels');
    rest = rest.subarray(length);
  }

  if (encoding !== 'RLE' && !encoding.endsWith('_DICTIONARY')) return;
  const valueBytes = sizeBytes - (stored.length - rest.length);
  if (second && second.is_compressed !== false && valueBytes > 0) rest = unpack(rest, valueBytes);
  if (meta.type === 'BOOLEAN') checkRuns(rest.subarray(LENGTH_BYTES), 1, values);
  else if (rest.length > 0) checkRuns(rest.subarray(1), rest[0], values);
}

/** Walks the runs of Parquet's hybrid encoding without unpacking them, and returns how many values they hold. */
function checkRuns(bytes: Uint8Array, bits: number, values: number): number {
  ensure(bits <= WIDEST_INDEX_BITS, 'a page has indexes that are too wide');
  const reader = { view: viewOf(bytes), offset: 0 };
  let seen = 0;
  while (seen < values && reader.offset < bytes.length) {
    const header = readVarInt(reader);
    const [isPacked, count] = [header & 1, header >>> 1];
    seen += isPacked ? 8 * count : count;
    ensure(seen <= values + RUN_PADDING, 'a run is longer than its page');
    reader.offset += isPacked ? count * bits : Math.ceil(bits / 8);
  }
  return seen;
}
