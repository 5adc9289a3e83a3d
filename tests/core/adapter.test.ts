import { afterEach, expect, test, vi } from 'vitest';
import { hasRealGpu } from '../../src/core/adapter';

afterEach(() => vi.unstubAllGlobals());

const card = { info: { architecture: 'hopper', description: '', isFallbackAdapter: false } };
const software = { info: { architecture: 'swiftshader', description: '', isFallbackAdapter: false } };

test.each([
  ['a card', [card], true],
  ['none while it starts, then a card', [null, card], true],
  ['none', [null, null], false],
  ['software', [software], false],
])('a browser that answers with %s', async (_, answers, expected) => {
  vi.stubGlobal('navigator', { gpu: { requestAdapter: async () => answers.shift() } });
  expect(await hasRealGpu()).toBe(expected);
});

test('a browser without WebGPU has no GPU', async () => {
  vi.stubGlobal('navigator', {});
  expect(await hasRealGpu()).toBe(false);
});
