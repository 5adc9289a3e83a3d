import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { panelsOf } from '../../src/results/compute/panels';
import { PAPER_POINTS } from '../../src/results/compute/paper';
import { fitLogLine, isMonotonic, paretoFrontier } from '../../src/stats/frontier';
import { fitSaturatingCurve, scoreOnCurve } from '../../src/stats/frontier-curve';

const paperPanel = (task, size) =>
  panelsOf(PAPER_POINTS, `${task} (Yin and Rush, 2024)`).find((panel) => panel.size === size);
const pointsOf = (...pairs) => pairs.map(([flops, score]) => ({ flops, score }));

test.each([
  ['MMLU', '7B', 6, 1.118, 26.63],
  ['MMLU', '13B', 8, 1.381, 29.44],
  ['MMLU', '70B', 8, 0.635, 57.69],
  ['BBH', '7B', 8, 0.732, 28.5],
  ['BBH', '13B', 6, 1.749, 19.85],
  ['BBH', '70B', 10, 0.879, 54.03],
  ['IFEval', '7B', 7, 5.456, -71.25],
])("the frontier of the paper's %s %s has %d points and its line", (task, size, count, slope, intercept) => {
  const { frontier, line } = paperPanel(task, size);
  expect(frontier).toHaveLength(count);
  expect(Math.abs(line.slope - slope)).toBeLessThan(0.002);
  expect(Math.abs(line.intercept - intercept)).toBeLessThan(0.03);
});

test.each([
  ['MMLU', '13B', 'Random', 52.93, 2.568],
  ['MMLU', '13B', 'BM25', 52.95, 7.115],
  ['MMLU', '13B', 'Perplexity', 0, 14.853],
  ['MMLU', '13B', 'LESS', 0, 3.892],
  ['BBH', '7B', 'Random', 39.76, 3.008],
  ['BBH', '7B', 'BM25', 40.03, 5.247],
  ['BBH', '7B', 'Embedding', 40.83, 5.413],
  ['BBH', '7B', 'LESS', 0, 2.136],
])("the curve for %s %s, %s, is the paper's", (task, size, method, start, lambda) => {
  const { methods, fullTrainingFlops } = paperPanel(task, size);
  const { curve } = methods.find((fit) => fit.method === method);
  expect(curve.start).toBeCloseTo(start, 2);
  expect(Math.abs(curve.ratePerFlop * fullTrainingFlops - lambda)).toBeLessThan(0.002);
});

// The drawn rates are 6.602 and 9.458. On the points as rounded, SciPy's curve_fit misses them by just over 0.002 too.
test.each([
  ['MMLU', '13B', 'Embedding', 52.19773, 6.59891],
  ['BBH', '7B', 'Perplexity', 0, 9.46008],
])("the curve for %s %s, %s, is SciPy's", (task, size, method, start, lambda) => {
  const { methods, fullTrainingFlops } = paperPanel(task, size);
  const { curve } = methods.find((fit) => fit.method === method);
  expect(curve.start).toBeCloseTo(start, 4);
  expect(curve.ratePerFlop * fullTrainingFlops).toBeCloseTo(lambda, 4);
});

test('no point beats the frontier, and each frontier point beats the one before', () => {
  const small = fc.integer({ min: 1, max: 8 });
  const property = fc.property(fc.array(fc.record({ flops: small, score: small })), (points) => {
    const frontier = paretoFrontier(points);
    for (const { flops, score } of points) {
      expect(frontier.some((best) => best.flops <= flops && best.score >= score)).toBe(true);
    }
    for (const [index, point] of frontier.slice(1).entries()) {
      expect(point.flops > frontier[index].flops && point.score > frontier[index].score).toBe(true);
    }
  });
  fc.assert(property, { seed: 1 });
});

test('a curve is recovered from its own points at any scale of compute', () => {
  for (const scale of [1, 1e12, 1e24]) {
    const truth = { start: 25, ceiling: 60, ratePerFlop: 0.3 / scale };
    const points = [1, 2, 5, 9].map((cost) => ({ flops: cost * scale, score: scoreOnCurve(truth, cost * scale) }));
    const { start, ratePerFlop } = fitSaturatingCurve(points, 60);
    expect(start).toBeCloseTo(25, 4);
    expect(ratePerFlop * scale).toBeCloseTo(0.3, 5);
  }
});

test('two costs are too few to fit, however many seeds they have', () => {
  const points = pointsOf([1, 5], [1, 6], [2, 7], [2, 8]);
  expect(fitLogLine(points)).toBeUndefined();
  expect(fitSaturatingCurve(points, 8)).toBeUndefined();
});

test('seeds of one cost count as their mean when judging a rise', () => {
  expect(isMonotonic(pointsOf([2, 6], [1, 7], [1, 3]))).toBe(true);
  expect(isMonotonic(pointsOf([2, 4], [1, 7], [1, 3]))).toBe(false);
});
