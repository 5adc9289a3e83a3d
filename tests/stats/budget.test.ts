import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { MMLU_SIZES } from '../../src/benchmarks/mmlu-subjects';
import { estimateRun, shareBudget } from '../../src/stats/budget';
import { sum } from '../../src/stats/interval';
import { resolveTasks } from '../../src/suites';
import { choiceSample, infoOf, seededRandom, taskOf } from '../support/results';

const line = (secondsPerItem, most = 1e6, least = 0) => ({ secondsPerItem, most, least });

test('a task that costs four times as much gets half the items', () => {
  expect(shareBudget([line(1), line(4)], 600)).toEqual([200, 100]);
});

test('time that a small task cannot use goes to the others', () => {
  expect(shareBudget([line(1, 10), line(1)], 100)).toEqual([10, 90]);
});

test('every task gets an item, even past the budget', () => {
  expect(shareBudget([line(1), line(500)], 60)).toEqual([1, 1]);
});

test('no other way to spend the time gives a much tighter mean', () => {
  const cost = fc.integer({ min: 1, max: 20 });
  fc.assert(
    fc.property(cost, cost, fc.integer({ min: 400, max: 3000 }), (first, second, seconds) => {
      const [a, b] = shareBudget([line(first), line(second)], seconds);
      expect(a * first + b * second).toBeLessThanOrEqual(seconds);
      let best = Infinity;
      for (let n = 1; n * first < seconds; n++) {
        best = Math.min(best, 1 / n + 1 / Math.floor((seconds - n * first) / second));
      }
      expect(1 / a + 1 / b).toBeLessThan(best * 1.04);
    }),
    { seed: 1 },
  );
});

test('an estimate follows measured speeds and gives the width of the mean', () => {
  const tasks = ['a', 'b'].map((id) => ({
    id,
    cost: { readTokens: 52, writtenTokens: 0 },
    benchmark: { expectedRows: 500 },
  }));
  const machine = { parameters: 135e6, device: 'wasm', threads: 2 };
  expect(estimateRun(tasks, {}, machine).seconds).toBeCloseTo(200, -1);
  const estimate = estimateRun(tasks, { seconds: 100 }, machine, { a: 0.5, b: 0.5 });
  expect(estimate.seconds).toBe(100);
  // Wilson's interval for 50 of 100 is 0.4038 to 0.5962.
  expect(estimate.tasks.a).toEqual({ items: 100, halfWidth: expect.closeTo(0.0962, 4) });
  // And for 100 of 200 it is 0.4314 to 0.5686.
  expect(estimate.halfWidth).toBeCloseTo(0.0686, 4);
});

test.each([
  ['lm-eval/mmlu', 228],
  ['lm-eval/mmlu', 14_042],
  ['ultra-fineweb/mmlu', 228],
  ['ultra-fineweb/mmlu', 14_042],
])('the interval promised for %s at %d items is the one that a run gets', (id, limit) => {
  const turnsOf = ([subject, size]) => Array.from({ length: size }, (_, turn) => ({ subject, turn }));
  const items = Object.entries(MMLU_SIZES)
    .flatMap(turnsOf)
    .sort((a, b) => a.turn - b.turn);
  const random = seededRandom(1);
  const info = infoOf(id, { data: { subjectSizes: MMLU_SIZES } });
  // One small run's width varies with its answers.
  const runs = Array.from({ length: Math.ceil(10_000 / limit) }, () =>
    taskOf(
      items.slice(0, limit).map(({ subject }, row) => choiceSample(row, random() < 0.5, { subject })),
      info,
    ),
  );
  const typical = sum(runs, ({ score }) => (score.high - score.low) / 2) / runs.length;
  const { halfWidth } = estimateRun(resolveTasks([id]), { limit }, { parameters: 135e6, device: 'wasm' });
  expect(typical / halfWidth).toBeCloseTo(1, 1);
});
