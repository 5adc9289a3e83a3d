import * as v from 'valibot';
import type { Item } from '../../../core/benchmark';
import { messageOf, UserError } from '../../../core/errors';
import { PACK_FORMAT, type Pack } from '../catalogue';
import { drawPriceCap, type Goal, type GoalRow } from '../goal';
import { ListingSchema, productOf } from '../product';
import { MemberSplitter, notOfficial, parsePythonJson, type ByteSource, type Member } from './json-members';
import { productsIn, Selection, type Quota, type SelectionState } from './selection';

export type { ByteSource };

const QUOTA: Quota = { bestPerGoal: 100, sample: 3000 };
/** Products read between two thinnings, which bounds memory, and between two checkpoints. */
const ROUNDS = { thinning: 5000, checkpoint: 50_000 };

export interface ImportProgress {
  file: string;
  loadedBytes: number;
  totalBytes?: number;
}

/** Data for a structured clone, from which an import that was cut off goes on. */
export interface Checkpoint extends SelectionState {
  /** Tells whether it belongs to the same goals, seed and file. */
  key: string;
  offset: number;
}

export interface ImportJob {
  goals: readonly Item<GoalRow>[];
  sources: Record<'instructions' | 'products' | 'attributes', ByteSource>;
  seed: number;
  checkpoint?: Checkpoint;
  saveCheckpoint(checkpoint: Checkpoint): Promise<void>;
  onProgress(progress: ImportProgress): void;
  /** Smaller in tests. */
  sizes?: Quota & typeof ROUNDS;
}

const Texts = v.array(v.string());
const InstructionsSchema = v.array(v.object({ instruction_attributes: Texts, instruction_options: Texts }));
const AttributesSchema = v.object({ attributes: v.optional(Texts, []) });

/** Reads the official shop's three files once, in bounded memory, and reduces them to a pack. */
export async function importCatalogue(job: ImportJob): Promise<Pack> {
  const { sources, seed } = job;
  const targets = new Set(job.goals.map(({ row }) => row.asin));
  const instructions = await readEntries(job, sources.instructions, targets, InstructionsSchema);
  // Before the long read, so that a wrong file costs no time.
  const wishes = job.goals.map(({ id, row }) => {
    const wish = instructions.get(row.asin)?.[row.instruction_position];
    if (!wish) throw notOfficial(sources.instructions.name, `it lacks the instruction of goal ${id}`);
    const instruction = row.instruction.replace(/^\.+|\.+$/g, '');
    return {
      id,
      asin: row.asin,
      instruction,
      attributes: wish.instruction_attributes,
      options: wish.instruction_options,
    };
  });

  const selected = await selectProducts(job);
  const kept = new Set(selected.candidates.map(({ asin }) => asin));
  const missing = [...targets].filter((asin) => !kept.has(asin));
  if (missing.length > 0) throw lacksTargets(sources.products.name, missing, targets.size);
  const details = await readEntries(job, sources.attributes, kept, AttributesSchema);
  if (details.size === 0) throw notOfficial(sources.attributes.name, 'it has none of the products');

  const products = productsIn(selected).map((product) => ({
    ...product,
    attributes: details.get(product.asin)?.attributes ?? [],
  }));
  const goals = wishes.flatMap((wish) =>
    products
      .filter(({ asin }) => asin === wish.asin)
      .map((target): Goal => ({ ...wish, priceCap: drawPriceCap(target.price, seed, wish.id) })),
  );
  return { format: PACK_FORMAT, version: 1, seed, corpus: selected.corpus, goals, products };
}

async function selectProducts(job: ImportJob): Promise<SelectionState> {
  const { seed, sizes = { ...QUOTA, ...ROUNDS } } = job;
  const source = job.sources.products;
  const goals = job.goals.map(({ row }) => row);
  const key = JSON.stringify({ seed, sizes, goals, file: await identify(source) });
  const saved = job.checkpoint?.key === key ? job.checkpoint : undefined;
  const selection = new Selection({ ...sizes, seed, goals }, saved);

  let sinceThinning = 0;
  let sinceCheckpoint = 0;
  for await (const { text, nextOffset, last } of members(job, source, saved?.offset ?? 0)) {
    const listing = parseMember(source, text, nextOffset, ListingSchema);
    // The official shop skips these.
    if (listing.asin !== 'nan' && listing.asin.length <= 10) selection.add(productOf(listing, seed));
    if (++sinceThinning < sizes.thinning || last) continue;
    const state = selection.thin();
    sinceCheckpoint += sinceThinning;
    sinceThinning = 0;
    if (sinceCheckpoint < sizes.checkpoint) continue;
    sinceCheckpoint = 0;
    await job.saveCheckpoint({ ...state, key, offset: nextOffset });
  }
  return selection.thin();
}

/** The size and first bytes tell one catalogue from another, wherever it is read from. */
async function identify(source: ByteSource): Promise<unknown> {
  const { chunks, sizeBytes } = await source.open(0);
  const start: number[] = [];
  for await (const chunk of chunks) {
    start.push(...chunk.subarray(0, 256 - start.length));
    if (start.length === 256) break;
  }
  return { sizeBytes, start };
}

/** The wanted entries of a file that is one object, keyed by product code. */
async function readEntries<Value>(
  job: ImportJob,
  source: ByteSource,
  wanted: ReadonlySet<string>,
  schema: v.GenericSchema<unknown, Value>,
): Promise<Map<string, Value>> {
  const entries = new Map<string, Value>();
  for await (const { text, nextOffset } of members(job, source, 0)) {
    const [prefix, asin] = /^\s*"([^"]*)"\s*:/.exec(text) ?? [];
    if (prefix === undefined) throw notOfficial(source.name, 'it is not an object keyed by product code');
    if (wanted.has(asin)) entries.set(asin, parseMember(source, text.slice(prefix.length), nextOffset, schema));
  }
  return entries;
}

async function* members(job: ImportJob, source: ByteSource, offset: number): AsyncIterable<Member> {
  const { chunks, sizeBytes } = await source.open(offset);
  const splitter = new MemberSplitter(source.name, offset);
  let loadedBytes = offset;
  for await (const chunk of chunks) {
    yield* splitter.split(chunk);
    loadedBytes += chunk.length;
    job.onProgress({ file: source.name, loadedBytes, totalBytes: sizeBytes });
  }
  splitter.end();
}

function parseMember<Value>(
  source: ByteSource,
  text: string,
  endOffset: number,
  schema: v.GenericSchema<unknown, Value>,
): Value {
  try {
    return v.parse(schema, parsePythonJson(text));
  } catch (error) {
    const field = v.isValiError(error) && v.getDotPath(error.issues[0]);
    const fault = field ? `has a missing or wrong "${field}"` : `cannot be read (${messageOf(error)})`;
    throw notOfficial(source.name, `the entry that ends at byte ${endOffset} ${fault}`);
  }
}

function lacksTargets(name: string, missing: readonly string[], targets: number): UserError {
  return new UserError(
    `${name} lacks ${missing.length} of the goals' ${targets} target products, such as ${missing[0]}. ` +
      'Use the full items_shuffle.json of 5.5 GB: the file of 1,000 products has none of them.',
  );
}
