import { createHash } from 'node:crypto';
import { afterEach, expect, test, vi } from 'vitest';
import { sha256Of } from '../../src/files/digest';

afterEach(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

const bytes = new Uint8Array(9e6).map((_, index) => index % 251);

test.each([
  [0.04, true],
  [0.03, false],
])('with %d GiB of memory, 9 MB are hashed in one piece: %s', async (deviceMemory, whole) => {
  vi.stubGlobal('navigator', { deviceMemory });
  const webCrypto = vi.spyOn(crypto.subtle, 'digest');
  expect(await sha256Of(new Blob([bytes]))).toBe(createHash('sha256').update(bytes).digest('hex'));
  expect(webCrypto).toHaveBeenCalledTimes(Number(whole));
});
