import { canFit, type CostedScore } from './frontier';

/** The model of Yin and Rush (arXiv:2410.16208): score = start + (ceiling - start) * (1 - exp(-ratePerFlop * flops)). */
export interface SaturatingCurve {
  start: number;
  ceiling: number;
  ratePerFlop: number;
}

const GRID_STEPS = 200;
const REFINEMENTS = 4;
/** Rates outside these, times a point's cost, leave the curve flat over all the points. */
const EXPONENT_RANGE = { least: 1e-3, most: 30 };

export function scoreOnCurve({ start, ceiling, ratePerFlop }: SaturatingCurve, flops: number): number {
  return ceiling - (ceiling - start) * Math.exp(-ratePerFlop * flops);
}

/** At a given rate the curve is linear in its start, which lies from 0 to the ceiling. */
function bestCurveAt(ratePerFlop: number, points: readonly CostedScore[], ceiling: number): SaturatingCurve {
  let [products, squares] = [0, 0];
  for (const { flops, score } of points) {
    const decay = Math.exp(-ratePerFlop * flops);
    products += decay * (ceiling - score);
    squares += decay ** 2;
  }
  return { start: Math.min(Math.max(ceiling - products / squares, 0), ceiling), ceiling, ratePerFlop };
}

/**
 * By least squares, with the ceiling fixed. Undefined if there are too few points.
 * The authors descend from a first guess; ever finer grids of rates need none, and miss no better valley.
 */
export function fitSaturatingCurve(points: readonly CostedScore[], ceiling: number): SaturatingCurve | undefined {
  if (!canFit(points)) return undefined;
  const curveAt = (logRate: number): SaturatingCurve => bestCurveAt(Math.exp(logRate), points, ceiling);
  const errorOf = (curve: SaturatingCurve): number =>
    points.reduce((sum, { flops, score }) => sum + (scoreOnCurve(curve, flops) - score) ** 2, 0);

  const costs = points.map(({ flops }) => flops);
  let low = Math.log(EXPONENT_RANGE.least / Math.max(...costs));
  let high = Math.log(EXPONENT_RANGE.most / Math.min(...costs));
  for (let round = 0; round < REFINEMENTS; round++) {
    const logRates = Array.from({ length: GRID_STEPS + 1 }, (_, step) => low + ((high - low) * step) / GRID_STEPS);
    const errors = logRates.map((logRate) => errorOf(curveAt(logRate)));
    const best = errors.indexOf(Math.min(...errors));
    low = logRates[Math.max(best - 1, 0)];
    high = logRates[Math.min(best + 1, GRID_STEPS)];
  }
  return curveAt((low + high) / 2);
}
