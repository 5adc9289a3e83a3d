/** Fewer items give too rough a standard error for the boundary to hold. */
export const LEAST_ITEMS = 20;
/** The mixture's variance, which puts the boundary at its tightest near 500 items. */
const MIXTURE_VARIANCE = 0.016;

/**
 * How many standard errors make a verdict that stays valid however often it is looked at: Robbins's normal mixture
 * boundary, as in the asymptotic confidence sequences of Waudby-Smith and others (arXiv:2103.06476).
 */
export function anytimeCritical(alpha: number, n: number): number {
  if (n < LEAST_ITEMS) return Infinity;
  const information = n * MIXTURE_VARIANCE;
  return Math.sqrt((1 + 1 / information) * (Math.log1p(information) - 2 * Math.log(alpha)));
}

/** The least `alpha` at which this many standard errors cross that boundary. */
export function anytimePValue(z: number, n: number): number {
  if (n < LEAST_ITEMS) return 1;
  const information = n * MIXTURE_VARIANCE;
  return Math.min(1, Math.sqrt(1 + information) * Math.exp((-z * z * information) / (2 * (1 + information))));
}
