import type { CostedScore } from '../../stats/frontier';

export interface Costs {
  /** How the training data was chosen. */
  method: string;
  /** Such as "7B". Points of different sizes are never fitted together. */
  size: string;
  trainingFlops: number;
  selectionFlops: number;
  /** Training and selection together. */
  flops: number;
}

/** One trained model's score on one task. */
export interface ComputePoint extends Costs, CostedScore {
  name: string;
  task: string;
  low?: number;
  high?: number;
}

/** Such as "4.59e18". */
export function formatFlops(flops: number): string {
  return flops.toExponential(2).replace(/\.?0*e\+?/, 'e');
}

/** Such as "47.32" and "0.4732". */
export function formatScore(score: number): string {
  return String(Number(score.toPrecision(4)));
}
