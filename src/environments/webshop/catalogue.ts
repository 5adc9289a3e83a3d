import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import * as v from 'valibot';
import { UserError } from '../../core/errors';
import { GoalSchema, type Goal } from './goal';
import { ProductSchema, searchText, type Product } from './product';
import { CorpusSchema, SearchIndex, type Document } from './search';
import { searchTerms } from './terms';

export const PACK_FORMAT = 'pocket-eval/webshop-pack';
const SEARCH_HITS = 50;
const PRODUCTS_A_PIECE = 100;
/** Several times a pack of the official catalogue, unpacked. */
const MAX_PACK_BYTES = 400e6;

/** A reduced catalogue with its goals. On disk it is this JSON, gzipped. */
const PackSchema = v.object({
  format: v.literal(PACK_FORMAT),
  version: v.literal(1),
  /** Of the sample, the ranged prices and the price caps. */
  seed: v.number(),
  corpus: CorpusSchema,
  goals: v.array(GoalSchema),
  products: v.array(ProductSchema),
});
export type Pack = v.InferOutput<typeof PackSchema>;

export function writePack(pack: Pack): Promise<Blob> {
  const { products, ...head } = pack;
  const encoder = new TextEncoder();
  let written = 0;
  // In pieces, since the whole as one string would double the import's memory.
  const json = new ReadableStream<BufferSource>({
    start: (stream) => stream.enqueue(encoder.encode(`${JSON.stringify(head).slice(0, -1)},"products":[`)),
    pull(stream) {
      const entries = products.slice(written, written + PRODUCTS_A_PIECE).map((product) => JSON.stringify(product));
      stream.enqueue(encoder.encode(entries.length > 0 ? (written > 0 ? ',' : '') + entries.join(',') : ']}'));
      written += entries.length;
      if (entries.length === 0) stream.close();
    },
  });
  return new Response(json.pipeThrough(new CompressionStream('gzip'))).blob();
}

export async function readPack(file: Blob): Promise<Pack> {
  const json = await unpack(file).catch(() => undefined);
  if (v.is(v.object({ format: v.literal(PACK_FORMAT), version: v.pipe(v.number(), v.gtValue(1)) }), json)) {
    throw new UserError('This WebShop pack was made by a later release of Pocket Eval. Update it, then try again.');
  }
  if (v.is(PackSchema, json)) return json;
  throw new UserError(
    'This file is not a WebShop pack, or it is damaged. Use the .json.gz file that the catalogue import saves, without unpacking it.',
  );
}

/** What a score must say of its pack. The digest keeps one pack's stored samples from serving for another. */
export async function packLabels({ products, corpus, seed }: Pack, file: Blob): Promise<string[]> {
  const [kept, all] = [products.length, corpus.products].map((count) => count.toLocaleString('en'));
  const digest = bytesToHex(sha256(new Uint8Array(await file.arrayBuffer()))).slice(0, 8);
  return [`catalogue of ${kept} of ${all} products`, 'title nouns approximated', `pack ${digest}, price seed ${seed}`];
}

function unpack(file: Blob): Promise<unknown> {
  let sizeBytes = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      sizeBytes += chunk.length;
      if (sizeBytes > MAX_PACK_BYTES) throw new RangeError('Too large for a pack.');
      controller.enqueue(chunk);
    },
  });
  return new Response(file.stream().pipeThrough(new DecompressionStream('gzip')).pipeThrough(limit)).json();
}

/** A pack made ready to shop in. All episodes share one. */
export class Catalogue {
  readonly pack: Pack;
  readonly #products: ReadonlyMap<string, Product>;
  #index: SearchIndex | undefined;

  constructor(pack: Pack) {
    this.pack = pack;
    this.#products = new Map(pack.products.map((product) => [product.asin, product]));
  }

  goal({ id, asin }: Pick<Goal, 'id' | 'asin'>): { goal: Goal; target: Product } {
    const goal = this.pack.goals.find((candidate) => candidate.id === id && candidate.asin === asin);
    const target = this.#products.get(asin);
    if (goal && target) return { goal, target };
    throw new UserError(`The WebShop pack lacks ${asin}, the target of goal ${id}. Import the full catalogue.`);
  }

  search(query: string): Product[] {
    this.#index ??= new SearchIndex(this.#documents(), this.pack.corpus);
    return this.#index.search(query, SEARCH_HITS).flatMap((asin) => this.#products.get(asin) ?? []);
  }

  *#documents(): Iterable<Document> {
    for (const product of this.#products.values()) {
      const terms = searchTerms(searchText(product));
      yield { id: product.asin, length: terms.length, terms };
    }
  }
}
