import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { filesOf, openTokens } from '../support/engine';
import { pack } from '../../src/engine/graph/pack';
import { describeDecoder } from '../../src/engine/open-packed';
import { PackedModel } from '../../src/engine/packed-model';
import { arrange } from '../../src/engine/plan/arrange';
import { layOut } from '../../src/engine/plan/blocks';
import { TokenTree } from '../../src/engine/plan/token-tree';
import { startWasm } from '../../src/engine/runtime/wasm-runtime';
import { WasmSession } from '../../src/engine/runtime/wasm-session';
import { tinyModel } from '../support/tiny-model';

const WINDOWED = { model_type: 'mistral', layer_types: ['sliding_attention', 'full_attention'], sliding_window: 5 };
const FILES = filesOf(tinyModel({ config: { ...WINDOWED, max_position_embeddings: 128 } }));
const ROOMY = { jobs: 500, tokens: 500, scoredRows: 500, lanes: 50, pairs: 1e9, wastedPairs: 1e9, callCostRows: 0 };

/** A model with fixed limits, which records how many tokens each call fed. */
async function limitedModel({
  files = FILES,
  limits = {},
  maxSlots = 1e4,
  idleSlots = maxSlots,
  keyAlignment = 1,
} = {}) {
  const file = await pack(await describeDecoder(files), true);
  const session = Object.assign(new WasmSession(await startWasm(1), file), { keyAlignment });
  const calls = [];
  const pace = { slots: { idleSlots, maxSlots }, limits: { ...ROOMY, ...limits }, record: (fed) => calls.push(fed) };
  return { model: new PackedModel(session, file, {}, pace), calls, session };
}

async function write(model, prompt, count) {
  const written = [];
  await model.generate(prompt, (token) => written.push(token) < count);
  return written;
}

const answer = (model, job) => (job.writes ? write(model, job.tokens, job.writes) : model.score(job));

/** The yardstick: a new model with nothing cached and nothing beside the one job. */
async function alone(job) {
  const { model } = await limitedModel();
  return answer(model, job).finally(() => model.dispose());
}

// Three tokens to choose from, so that sequences share many starts.
const tokens = fc.array(fc.integer({ min: 3, max: 5 }), { minLength: 2, maxLength: 18, size: 'max' });
const job = fc
  .record({ tokens, pick: fc.nat(), writes: fc.constantFrom(0, 0, 2, 12) })
  .map(({ tokens, pick, writes }) => ({ tokens, scored: 1 + (pick % (tokens.length - 1)), writes }));
const settings = fc.record({
  limits: fc.record({
    jobs: fc.integer({ min: 1, max: 12 }),
    tokens: fc.integer({ min: 1, max: 40 }),
    scoredRows: fc.integer({ min: 1, max: 40 }),
    lanes: fc.integer({ min: 1, max: 8 }),
    pairs: fc.constantFrom(50, 1e9),
    wastedPairs: fc.constantFrom(0, 40, 1e9),
    callCostRows: fc.constantFrom(0, 6, 1e6),
  }),
  maxSlots: fc.constantFrom(8, 40, 1e4),
  idleSlots: fc.constantFrom(0, 8),
  keyAlignment: fc.constantFrom(1, 4),
});

test('S5: packing, order, guesses, tokens per call and cache size never change a score or a reply', async () => {
  const property = fc.asyncProperty(fc.array(job, { minLength: 2, maxLength: 9 }), settings, async (jobs, setting) => {
    const { model } = await limitedModel(setting);
    const packed = await Promise.all(jobs.map((each) => answer(model, each)));
    await model.dispose();
    for (const [index, each] of jobs.entries()) {
      const expected = await alone(each);
      if (each.writes) expect(packed[index]).toEqual(expected);
      else expect(packed[index]).toEqual({ ...expected, loglikelihood: expect.closeTo(expected.loglikelihood, 3) });
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

const range = (count, from = 3) => Array.from({ length: count }, (_, index) => from + index);

test('R3: rows of 3, 9 and 17 tokens score together as they do alone', async () => {
  const { model } = await limitedModel({ keyAlignment: 4 });
  const rows = [3, 9, 17].map((length) => ({ tokens: range(length, 3 * length), scored: 2 }));
  const together = await Promise.all(rows.map((row) => model.score(row)));
  for (const [index, row] of rows.entries()) {
    expect(together[index].loglikelihood).toBeCloseTo((await alone(row)).loglikelihood, 4);
  }
});

test('a reply is the likeliest continuation, by the scores of the same model', async () => {
  const model = await openTokens(FILES);
  const prompt = range(12);
  const written = await write(model, prompt, 9);
  expect((await model.score({ tokens: [...prompt, ...written], scored: 9 })).greedy).toBe(true);
  expect((await model.score({ tokens: [...prompt, written[0] + 1], scored: 1 })).greedy).toBe(false);
});

describe('work', () => {
  test('each distinct token is fed once, and the last of a sequence never', async () => {
    const { model, calls } = await limitedModel();
    const options = [100, 110, 120].map((first) => ({ tokens: [...range(30), ...range(4, first)], scored: 4 }));
    await Promise.all(options.map((option) => model.score(option)));
    expect(calls).toEqual([30 + 3 * 3]);
  });

  test('a later step reuses the keys and values of the step before', async () => {
    const { model, calls } = await limitedModel();
    const written = await write(model, range(50), 3);
    calls.length = 0;
    await write(model, [...range(50), ...written, ...range(6, 100)], 1);
    expect(calls).toEqual([7]);
  });

  test('a finished reply gives its place to the next', async () => {
    const { model, calls } = await limitedModel({ limits: { lanes: 2 } });
    await Promise.all([2, 6, 3].map((count, index) => write(model, range(4, 50 * index + 3), count)));
    expect(calls).toEqual([8, 2, 4, 2, 2, 1, 1]);
  });

  test('a reply that repeats itself is the same in fewer calls with guesses, up to the end of the window', async () => {
    // Without attention a token decides the next, so a reply soon goes round in a circle.
    const circling = tinyModel({ config: { max_position_embeddings: 128 } });
    for (const [name, { values }] of Object.entries(circling.tensors)) if (name.includes('o_proj')) values.fill(0);
    const open = (callCostRows) => limitedModel({ files: filesOf(circling), limits: { callCostRows } });
    const [plain, guessing] = [await open(0), await open(64)];
    expect(await write(guessing.model, range(8), 120)).toEqual(await write(plain.model, range(8), 120));
    expect(plain.calls).toHaveLength(120);
    expect(guessing.calls.length).toBeLessThan(60);
  });

  test('the cache stays within its limit however much is asked at once, with little done twice', async () => {
    const { model, session, calls } = await limitedModel({ maxSlots: 300, limits: { tokens: 32 } });
    await Promise.all(range(40).map((first) => write(model, range(60, first), 20)));
    expect(session.slots).toBeLessThanOrEqual(300);
    expect(calls.reduce((sum, fed) => sum + fed)).toBeLessThan(1.2 * 40 * 80);
  });
});

describe('blocks', () => {
  /** The layout of a call that feeds the last `fed` tokens of each sequence. */
  function layoutOf(sequences, fed) {
    const tree = new TokenTree();
    const paths = sequences.map((tokens) => tree.hold(tokens));
    const portions = paths.map((path) => ({ job: { path }, end: path.length }));
    return layOut(arrange({ portions, fed: new Set(paths.flatMap((path) => path.slice(-fed))) }));
  }

  test('unrelated items are not scored against each other', () => {
    const items = range(8).map((first) => range(30, 100 * first));
    expect(layoutOf(items, 30)).toMatchObject({ height: 30, ownCount: 30, sharedCount: 0 });
  });

  test('replies share their prompt, and keep their own tokens to themselves', () => {
    const replies = range(8).map((first) => [...range(500), ...range(40, 1000 * first)]);
    expect(layoutOf(replies, 3)).toMatchObject({ height: 3, ownCount: 40, sharedCount: 500 });
  });

  test('one long reply does not make the others as long', () => {
    const replies = range(20).map((first, index) => range(index === 0 ? 900 : 40, 1000 * first));
    expect(layoutOf(replies, 1)).toMatchObject({ height: 1, ownCount: 40, sharedCount: 860 });
  });
});

test('R6: after 500 items, a cancel and an error, no token is held and the runtime has its memory back', async () => {
  const { model, session } = await limitedModel({ maxSlots: 64 });
  const runtime = await startWasm(1);
  const nextAddress = () => runtime.withCopies((copy) => copy(new Uint8Array(2 ** 24)));
  const item = (index) => model.score({ tokens: [3 + (index % 250), 3 + (index % 7), ...range(6)], scored: 3 });
  for (let index = 0; index < 100; index++) await item(index);
  const before = nextAddress();
  for (let index = 0; index < 500; index++) await item(index);

  const cancelled = Promise.allSettled(range(5).map(item));
  model.cancel(new Error('stopped'));
  expect((await cancelled).map(({ reason }) => reason.message)).toEqual(Array(5).fill('stopped'));
  const { run } = session;
  session.run = () => Promise.reject(new Error('broken'));
  await expect(item(0)).rejects.toThrow('broken');
  session.run = run;
  await item(1);

  const nodes = (node) => [node, ...[...node.children.values()].flatMap(nodes)];
  const held = nodes(model.tree.root);
  expect(held.filter(({ users }) => users > 0)).toEqual([]);
  expect(held.length).toBeLessThanOrEqual(64);
  expect(nextAddress()).toBeLessThan(before + 2 ** 16);
});

test("another model's tokenizer is named as the cause", async () => {
  const model = await openTokens(FILES);
  await expect(model.score({ tokens: [3, 5000], scored: 1 })).rejects.toThrow(/token 5000.*own tokenizer/);
});
