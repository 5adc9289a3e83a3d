import { expect, test } from 'vitest';
import { filesOf, ONE_THREAD, openTokens } from '../support/engine';
import { openChecked, PROBE, scoreTogether } from '../../src/engine/check';
import { input } from '../../src/engine/graph/contract';
import { DataType, inlineTensor } from '../../src/engine/graph/tensor';
import { describeDecoder, openPacked } from '../../src/engine/open-packed';
import { Gpu } from '../../src/engine/runtime/gpu';
import { toSequences } from '../../src/engine/text/sequences';
import { ModelTokenizer } from '../../src/engine/text/tokenizer';
import { RuntimeLost } from '../../src/engine/types';

const FILES = filesOf();
const probe = toSequences(PROBE, new ModelTokenizer(FILES), 64);
const FAST = { device: 'webgpu', graph: 'packed' };
const TRUSTED = { device: 'wasm', graph: 'single' };

/** Multiplies an input on its way to every node that reads it. */
function distort({ graph, logits }, name, factor) {
  const distorted = graph.scale(input(name), factor);
  for (const node of graph.nodesFor([logits])) {
    node.inputs = node.inputs.map((each) => (each === input(name) ? distorted : each));
  }
}

const SABOTAGE = {
  none: () => undefined,
  siblings: (decoder) => distort(decoder, 'shared_last_rows', 1000),
  future: (decoder) => distort(decoder, 'shared_first_rows', 0),
  nan: (decoder) => (decoder.logits = decoder.graph.scale(decoder.logits, NaN)),
  shuffled: (decoder) => {
    const order = Int32Array.from({ length: 260 }, (_, token) => (token * 7) % 260);
    const indices = decoder.graph.constant(inlineTensor(DataType.INT32, [260], order));
    decoder.logits = decoder.graph.add('Gather', [decoder.logits, indices], { axis: 2 });
  },
};

/** The sabotaged graph stands in for a faulty GPU; it runs on WASM like the sound one. */
function checked(sabotage, paths = [FAST, TRUSTED], compared = true) {
  return openChecked(paths, {
    probe,
    isExact: () => true,
    open: async (path) => {
      const decoder = await describeDecoder(FILES);
      if (path === FAST) SABOTAGE[sabotage](decoder);
      return openPacked(decoder, { ...path, device: 'wasm' }, ONE_THREAD);
    },
    reference: async (path) =>
      path === FAST && compared
        ? { path: TRUSTED, loglikelihoods: await scoreTogether(await openTokens(FILES), probe) }
        : undefined,
  });
}

test('a sound graph passes both comparisons', async () => {
  const { path, check } = await checked('none');
  expect(path).toBe(FAST);
  expect(check.comparisons).toHaveLength(2);
  expect(check.fallbacks).toEqual([]);
  expect(check.largestGap).toBeLessThan(1e-4);
});

test.each(['siblings', 'future'])('a mask that leaks to %s is caught with nothing to compare with', async (leak) => {
  const { path, check, settled } = await checked(leak, undefined, false);
  expect(path).toBe(TRUSTED);
  expect(check.fallbacks).toEqual([expect.stringMatching(/packed graph on WebGPU: it differs from one sequence/)]);
  expect(settled).toBe(true);
});

test('R2: finite but shuffled logits fail against the CPU, and the fallback is recorded', async () => {
  const { path, check } = await checked('shuffled');
  expect(path).toBe(TRUSTED);
  expect(check.fallbacks).toEqual([expect.stringMatching(/differs from our graph, one sequence a call on WASM/)]);
});

test('R1: a NaN gives no score, and the message suggests fp32', async () => {
  expect((await checked('nan')).path).toBe(TRUSTED);
  await expect(checked('nan', [FAST])).rejects.toThrow(/cannot be scored here.*not a number.*fp32/);
});

function fakeGpu(errors = {}, lost = new Promise(() => undefined)) {
  const scopes = [];
  return new Gpu({
    lost,
    pushErrorScope: (kind) => scopes.push(kind),
    popErrorScope: async () => errors[scopes.pop()],
  });
}

test('a GPU error that the runtime only logs fails the call', async () => {
  const work = async () => 'zeros';
  await expect(fakeGpu().checked(work)).resolves.toBe('zeros');
  await expect(fakeGpu({ validation: { message: 'too large' } }).checked(work)).rejects.toThrow('too large');
  await expect(fakeGpu({ 'out-of-memory': { message: '' } }).checked(work)).rejects.toThrow(RuntimeLost);
  await expect(fakeGpu({}, Promise.resolve({ message: 'reset' })).checked(work)).rejects.toThrow(RuntimeLost);
});
