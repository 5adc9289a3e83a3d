import { expect, test } from 'vitest';
import { signTest, tCritical, tTwoSided } from '../../src/stats/distributions';
import { wilson } from '../../src/stats/interval';
import { holm } from '../../src/stats/paired';
import { anytimeCritical, anytimePValue } from '../../src/stats/sequential';

// Expected values are SciPy's: binomtest with its Wilson interval, t.isf and t.sf.

test.each([
  [0, 1, 0, 0.7934506856227626],
  [1, 2, 0.09453120573423074, 0.9054687942657693],
  [0, 20, 0, 0.16112515805281935],
  [20, 20, 0.8388748419471808, 1],
  [136, 200, 0.6124810156588646, 0.7407346668453195],
  [3, 14042, 7.266110498154143e-5, 0.0006280059821094747],
])("Wilson's interval for %i of %i", (right, n, low, high) => {
  expect(wilson(right / n, n)).toMatchObject({ low: expect.closeTo(low, 12), high: expect.closeTo(high, 12) });
});

test.each([
  [0.05, 1, 12.706204736174705],
  [0.05, 9, 2.2621571627982053],
  [0.05, 44999, 1.9600167042439396],
  [0.05 / 11, 1000, 2.844031863940006],
])('the critical t at %d with %i degrees', (alpha, degrees, expected) => {
  expect(tCritical(alpha, degrees)).toBeCloseTo(expected, 7);
});

test.each([
  [0, 5, 1],
  [0.3, 1, 0.8144528418445154],
  [1.7, 12, 0.11487986539520925],
  [2, 45000, 0.04550626295595532],
  [6, 300, 5.676439092359154e-9],
])('the tails beyond t = %d with %i degrees', (t, degrees, expected) => {
  expect(tTwoSided(t, degrees) / expected).toBeCloseTo(1, 8);
});

test.each([
  [0, 1, 1],
  [0, 6, 0.03125],
  [3, 12, 0.03515625],
  [40, 41, 1],
  [130, 95, 0.023197506839685394],
  [4000, 4300, 0.001029736761268162],
])('the sign test of %i against %i', (wins, losses, expected) => {
  expect(signTest(wins, losses) / expected).toBeCloseTo(1, 8);
});

test("Holm's correction never lets a larger p-value pass a smaller one", () => {
  expect(holm([0.04, 0.01, 0.03, 0.9])).toEqual([0.09, 0.04, 0.09, 0.9]);
});

test('the anytime boundary and its p-value are inverses', () => {
  for (const n of [20, 500, 45_000]) expect(anytimePValue(anytimeCritical(0.05, n), n)).toBeCloseTo(0.05, 10);
});
