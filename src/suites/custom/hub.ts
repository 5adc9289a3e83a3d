import * as v from 'valibot';
import { UserError } from '../../core/errors';
import { checkLimit } from './limits';
import { readQuestionTable } from './questions';
import type { Table } from './table';

const HUB = 'https://huggingface.co/';

/** A GET that throws on a refusal. The caller adds the token, retries and cancelling. */
export type HubRequest = (url: string) => Promise<Response>;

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

  const response = await request(`${HUB}api/datasets/${dataset}/parquet`);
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
    // The listing has no sizes, so a split that is too large is given up as it arrives.
    const parts: Uint8Array<ArrayBuffer>[] = [];
    const collect = (part: Uint8Array<ArrayBuffer>): void => {
      sizeBytes += part.length;
      checkLimit('fileBytes', sizeBytes, name);
      parts.push(part);
    };
    await (await request(url)).body?.pipeTo(new WritableStream({ write: collect }));
    const shard = await readQuestionTable(new File(parts, name));
    rowCount += shard.rows.length;
    checkLimit('rows', rowCount, name);
    shards.push(shard);
  }
  const rows = shards.flatMap((shard) => shard.rows).map(({ cells }, index) => ({ number: index + 1, cells }));
  return { name, columns: shards[0].columns, rows };
}
