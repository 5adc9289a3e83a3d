import { expect, test } from 'vitest';
import { PythonRandom } from '../../src/core/python-random';

test("draws are Python's, past the end of the first state too", () => {
  const random = new PythonRandom(4_000_000_000);
  const draws = Array.from({ length: 2000 }, () => random.below(1000));
  expect(draws.slice(0, 4)).toEqual([419, 672, 185, 974]);
  expect(draws.slice(-4)).toEqual([36, 788, 123, 644]);
  expect(random.random()).toBe(0.2684786355366158);
});

test("Gaussian values are Python's", () => {
  const random = new PythonRandom(0);
  for (const expected of [0.9417154046806644, -1.3965781047011498, -0.6797144480784211]) {
    expect(random.gauss()).toBeCloseTo(expected, 12);
  }
});
