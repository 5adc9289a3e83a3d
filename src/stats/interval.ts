import { tCritical, Z_95 } from './distributions';

export interface Interval {
  value: number;
  low: number;
  high: number;
}

/** Running sums of values, each the mean of some units, such as an item's instructions. */
export class Moments {
  n = 0;
  units = 0;
  private total = 0;
  private unitSquares = 0;
  private products = 0;
  private totalSquares = 0;

  add(value: number, units = 1): void {
    this.n += 1;
    this.units += units;
    this.total += units * value;
    this.unitSquares += units * units;
    this.products += units * units * value;
    this.totalSquares += (units * value) ** 2;
  }

  copy(): Moments {
    return Object.assign(new Moments(), this);
  }

  get mean(): number {
    return this.total / this.units;
  }

  /** The items' squared residuals about a centre. Units of one item are not independent, so each item counts once. */
  squaresAbout(centre: number): number {
    const squares = this.totalSquares - 2 * centre * this.products + centre * centre * this.unitSquares;
    return Math.max(0, squares) / (this.units / this.n) ** 2;
  }
}

/** One subject of one task. It holds at least one item, and the weights of all strata add up to 1. */
export interface Stratum {
  weight: number;
  moments: Moments;
}

export function sum<T>(list: readonly T[], term: (entry: T) => number): number {
  return list.reduce((total, entry) => total + term(entry), 0);
}

/** Divides by the summed weights, so that rounding in them cannot move a perfect score off 1. */
export function stratifiedMean(strata: readonly Stratum[]): number {
  return sum(strata, ({ weight, moments }) => weight * moments.mean) / sum(strata, ({ weight }) => weight);
}

/** The strata of an equally weighted mean of several scores. */
export function joinEqually(parts: readonly (readonly Stratum[])[]): Stratum[] {
  return parts.flat().map(({ weight, moments }) => ({ weight: weight / parts.length, moments }));
}

/** Wilson's 95% interval. `n` may be an effective, fractional count. */
export function wilson(value: number, n: number): Interval {
  const pull = Z_95 ** 2 / n;
  const centre = (value + pull / 2) / (1 + pull);
  const reach = (Z_95 * Math.sqrt((value * (1 - value) + pull / 4) / n)) / (1 + pull);
  return { value, low: value <= 0 ? 0 : centre - reach, high: value >= 1 ? 1 : centre + reach };
}

/**
 * The variance of the stratified mean. A stratum's own spread says little at two items and nothing at one,
 * so each borrows one degree of freedom at the variance of an item drawn from anywhere.
 */
function varianceOfMean(strata: readonly Stratum[], borrowed: number): number {
  return sum(strata, ({ weight, moments }) => {
    const itemVariance = (moments.squaresAbout(moments.mean) + borrowed) / moments.n;
    return (weight ** 2 * itemVariance) / moments.n;
  });
}

/** The size of a plain sample that unequal weights leave as precise, if all strata spread alike (Kish). */
export function weightedCount(strata: readonly Stratum[]): number {
  return 1 / sum(strata, ({ weight, moments }) => weight ** 2 / moments.n);
}

/** For values from 0 to 1: Wilson's interval at the size of a plain sample that would be as precise. */
export function proportionInterval(strata: readonly Stratum[]): Interval {
  const value = stratifiedMean(strata);
  const coinVariance = value * (1 - value);
  if (coinVariance <= 0) return wilson(value, weightedCount(strata));

  const effectiveCount = coinVariance / varianceOfMean(strata, coinVariance);
  // Nothing is gained by borrowing within one stratum, and right-or-wrong items then get Wilson's interval exactly.
  return wilson(value, strata.length === 1 ? Math.max(effectiveCount, strata[0].moments.n) : effectiveCount);
}

export interface MeanEstimate {
  value: number;
  standardError: number;
  degrees: number;
}

/** For values of any size. One item gives no estimate of spread, and so none at all. */
export function estimateMean(strata: readonly Stratum[]): MeanEstimate | undefined {
  const n = sum(strata, ({ moments }) => moments.n);
  if (n < 2) return undefined;
  const value = stratifiedMean(strata);
  const overallVariance = sum(strata, ({ moments }) => moments.squaresAbout(value)) / (n - 1);
  return { value, standardError: Math.sqrt(varianceOfMean(strata, overallVariance)), degrees: n - 1 };
}

export function tInterval({ value, standardError, degrees }: MeanEstimate): Interval {
  const reach = tCritical(0.05, degrees) * standardError;
  return { value, low: value - reach, high: value + reach };
}
