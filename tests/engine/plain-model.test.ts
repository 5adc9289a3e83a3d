import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { PlainModel } from '../../src/engine/plain/plain-model';

const VOCABULARY = 128;

/** Logits are a hash of every token so far. `forgets`: a state loses its tokens when several follow it. */
function fakeGraph({ continues = true, forgets = false } = {}) {
  const graph = {
    continues,
    start: { length: 0, hash: 1 },
    live: new Set(),
    calls: [],
    beforeCall: () => undefined,
    changeRow: (row) => row,
    async forward(state, tokens, rows) {
      if (state !== graph.start && !graph.live.has(state)) throw new Error('A freed state was fed.');
      graph.beforeCall();
      graph.calls.push(tokens.length);
      let hash = forgets && tokens.length > 1 ? 1 : state.hash;
      const hashes = tokens.map((token) => (hash = (hash * 31 + token) % 100_003));
      const rowOf = (seed) => Float32Array.from({ length: VOCABULARY }, (_, token) => 3 * Math.sin(seed * (token + 1)));
      const next = { length: state.length + tokens.length, hash };
      graph.live.add(next);
      return { logits: hashes.slice(-rows).map(rowOf).map(graph.changeRow), state: next };
    },
    free(state) {
      if (state !== graph.start && !graph.live.delete(state)) throw new Error('A state was freed twice.');
    },
  };
  return graph;
}

async function open(options) {
  const graph = fakeGraph(options);
  const model = new PlainModel(graph);
  await model.tryResuming();
  graph.calls = [];
  return { graph, model, fedTokens: () => graph.calls.reduce((sum, count) => sum + count, 0) };
}

const run = (length, first = 0) => Array.from({ length }, (_, index) => (first + index) % VOCABULARY);
const scoreAll = (model, sequences) => Promise.all(sequences.map((sequence) => model.score(sequence)));
const OPTIONS = [50, 60, 70, 80].map((first) => ({ tokens: [...run(40), ...run(3, first)], scored: 3 }));

async function reply(model, prompt, length) {
  const tokens = [];
  await model.generate(prompt, (token) => tokens.push(token) < length);
  return tokens;
}

test('reusing prefixes never changes a score, and at most three states are kept', async () => {
  const pieces = fc.array(fc.constantFrom(run(1), run(9, 5), run(20, 9), run(300)), { minLength: 1, maxLength: 6 });
  const sequence = fc.tuple(pieces, fc.integer({ min: 1, max: 12 })).map(([parts, scored]) => {
    const tokens = [7, ...parts.flat()];
    return { tokens, scored: Math.min(scored, tokens.length - 1) };
  });
  const property = fc.asyncProperty(fc.array(sequence, { maxLength: 12 }), async (sequences) => {
    const { graph, model } = await open();
    expect(await scoreAll(model, sequences)).toEqual(await scoreAll(new PlainModel(fakeGraph()), sequences));
    expect(graph.live.size).toBeLessThanOrEqual(3);
    await model.score({ tokens: [1, 2], scored: 1 });
    expect(graph.live.size).toBe(0);
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test('a question is fed once for all its options', async () => {
  const { model, fedTokens } = await open();
  await scoreAll(model, OPTIONS);
  expect(fedTokens()).toBe(39 + 4 * 3);
});

test.each([{ forgets: true }, { continues: false }])('a graph that %j is fed whole sequences', async (options) => {
  const { graph, model } = await open(options);
  expect(await scoreAll(model, OPTIONS)).toEqual(await scoreAll(new PlainModel(fakeGraph()), OPTIONS));
  expect(graph.calls).toEqual([42, 42, 42, 42]);
});

test('a long prompt is fed in pieces', async () => {
  const { graph, model } = await open();
  await model.score({ tokens: run(601), scored: 1 });
  expect(graph.calls).toEqual([256, 256, 88]);
});

test('a reply is greedy, and the same from a graph that keeps no state', async () => {
  const [{ graph, model }, stateless] = [await open(), await open({ continues: false })];
  const tokens = await reply(model, run(10), 5);
  expect(graph.calls).toEqual([10, 1, 1, 1, 1]);
  expect(await reply(stateless.model, run(10), 5)).toEqual(tokens);
  expect((await model.score({ tokens: [...run(10), ...tokens], scored: 5 })).greedy).toBe(true);
  expect(graph.live.size + stateless.graph.live.size).toBe(0);
});

test('R6: a cancel rejects the running reply and all that wait, frees their states and leaves the model usable', async () => {
  const { graph, model } = await open();
  const reason = new Error('Stopped.');
  const cancelling = model.generate([1, 2], () => {
    model.cancel(reason);
    return true;
  });
  const outcomes = await Promise.allSettled([cancelling, ...OPTIONS.map((option) => model.score(option))]);
  expect(outcomes).toEqual(Array(5).fill({ status: 'rejected', reason }));
  expect([graph.live.size, graph.calls]).toEqual([0, [2]]);
  expect((await model.score(OPTIONS[0])).loglikelihood).toBeLessThan(0);
});

test.each([0, 1, 2, 3])('R6: an error in call %d leaves no state behind', async (failing) => {
  const { graph, model } = await open();
  graph.beforeCall = () => {
    if (graph.calls.length === failing) throw new Error('Out of memory.');
  };
  await expect(reply(model, run(600), 5)).rejects.toThrow('Out of memory.');
  expect(graph.live.size).toBe(0);
});

test.each([NaN, Infinity])('R1: one logit of %d gives neither a score nor a reply', async (value) => {
  const { graph, model } = await open();
  graph.changeRow = (row) => row.with(77, value);
  await expect(model.score(OPTIONS[0])).rejects.toThrow(/not a number.*fp32/);
  await expect(reply(model, [1, 2], 3)).rejects.toThrow(/not a number/);
  expect(graph.live.size).toBe(0);
});
