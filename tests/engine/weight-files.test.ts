import { expect, test } from 'vitest';
import { DataType, inlineTensor, widenFloats } from '../../src/engine/graph/tensor';
import { WeightFiles } from '../../src/engine/graph/weight-files';

const floatsOf = (bytes) => [...new Float32Array(bytes.slice().buffer)];

test('weights of any width read as fp32, in any order and more than once, and are freed together', async () => {
  const stored = [
    [DataType.BFLOAT16, Uint16Array.of(0x3f80, 0xc000)],
    [DataType.FLOAT16, Uint16Array.of(0x3c00, 0x3800, 0xc400)],
    [DataType.FLOAT, Float32Array.of(7)],
  ];
  const weights = new WeightFiles();
  for (const [type, values] of stored) await weights.add(widenFloats(inlineTensor(type, [values.length], values)));
  const read = (index) => floatsOf(weights.files[index].data.subarray(0, weights.files[index].data.byteLength));

  expect([1, 0, 2, 1].map(read)).toEqual([[1, 0.5, -4], [1, -2], [7], [1, 0.5, -4]]);
  expect(floatsOf(weights.files[1].data.subarray(4, 8))).toEqual([0.5]);
  expect(weights.totalBytes).toBe(24);
  weights.release();
  expect(stored.map(([, values]) => values.buffer.detached)).toEqual([true, true, true]);
});
