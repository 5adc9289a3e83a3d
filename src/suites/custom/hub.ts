import * as v from 'valibot';
import { UserError } from '../../core/errors';
import { checkLimit } from './limits';
import { readQuestionTable } from './questions';
import type { Table } from './table';

const HUB = 'https://huggingface.co/';

type Bytes = Uint8Array<ArrayBuffer>;

/** A GET that gives the body as it arrives, and throws on a refusal. The caller adds the token and cancelling. */
export type HubRequest = (url: string) => Promise<AsyncIterable<Bytes>>;

export interface HubSplit {
  dataset: string;
  config: string;
  split: string;
  /** The Hub's Parquet conversion, in shards. */
  urls: string[];
}

/** No other host is asked for anything, whatever the listing says. */
const ListingSchema = v.record(v.string(), v.record(v.string(), v.array(v.pipe(v.string(), v.startsWith(HUB)))));
const SPLITS_TO_SCORE = ['validation', 'test'];

/** `text` is `owner/name` or the address of a dataset's page. Splits made for scoring come first. */
export async function listHubSplits(text: string, request: HubRequest): Promise<HubSplit[]> {
  const address =
    /^(?:(?:https?:\/\/)?(?:www\.)?(?:huggingface|hf)\.co\/datasets\/)?(\w[\w-]*\/\w[\w.-]*)(?:[/?#].*)?$/;
  const dataset = address.exec(text.trim())?.[1];
  if (!dataset)
    throw new UserError(`"${text}" is not a dataset on the Hub. Write it as owner/name, or paste its address.`);

  const response = await download(`${HUB}api/datasets/${dataset}/parquet`, request, dataset);
  const listing = v.safeParse(v.pipe(v.string(), v.parseJson(), ListingSchema), await response.text());
  const splits = Object.entries(listing.success ? listing.output : {}).flatMap(([config, bySplit]) =>
    Object.entries(bySplit).map(([split, urls]) => ({ dataset, config, split, urls })),
  );
  const usable = splits.filter(({ urls }) => urls.length > 0);
  if (usable.length === 0) {
    throw new UserError(`The Hub has no Parquet copy of ${dataset}. Download one of its files and use that.`);
  }
  return usable.sort((a, b) => SPLITS_TO_SCORE.indexOf(b.split) - SPLITS_TO_SCORE.indexOf(a.split));
}

export async function readHubSplit({ dataset, config, split, urls }: HubSplit, request: HubRequest): Promise<Table> {
  const name = `${dataset.split('/')[1]} ${config} ${split}.parquet`;
  const shards: Table[] = [];
  let sizeBytes = 0;
  let rowCount = 0;
  for (const url of urls) {
    const file = await download(url, request, name, sizeBytes);
    const shard = await readQuestionTable(file);
    sizeBytes += file.size;
    rowCount += shard.rows.length;
    checkLimit('rows', rowCount, name);
    shards.push(shard);
  }
  const rows = shards.flatMap((shard) => shard.rows).map(({ cells }, index) => ({ number: index + 1, cells }));
  return { name, columns: shards[0].columns, rows };
}

/** The listing has no sizes, so a split that is too large is given up as it arrives. */
async function download(url: string, request: HubRequest, name: string, earlierBytes = 0): Promise<File> {
  const parts: Bytes[] = [];
  let sizeBytes = earlierBytes;
  for await (const part of await request(url)) {
    sizeBytes += part.length;
    checkLimit('fileBytes', sizeBytes, name);
    parts.push(part);
  }
  return new File(parts, name);
}
