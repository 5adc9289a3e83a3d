import { signTest, tCritical, tTwoSided } from './distributions';
import { estimateMean, weightedCount } from './interval';
import type { Interval, MeanEstimate, Stratum } from './interval';
import { anytimeCritical, anytimePValue, LEAST_ITEMS } from './sequential';
import type { Evidence } from './tally';

export const ALPHA = 0.05;
/** The standard normal's 80th percentile. */
const Z_POWER = 0.8416212335729143;

export interface PairedTest extends Interval {
  p: number;
  standardError: number;
}

export interface PairedDesign {
  /** Whether the differences are of proportions, and so lie between -1 and 1. */
  bounded: boolean;
  /** Whether the items may have been cut off on seeing the difference. */
  sequential: boolean;
  /** For equally weighted right-or-wrong items: how many only the first run got right, and only the second. */
  flips?: readonly [number, number];
}

/** Tests whether item-by-item differences average zero. Its 95% interval leaves out zero only if p is under 0.05. */
export function pairedTest({ measured, least, most }: Evidence, design: PairedDesign): PairedTest | undefined {
  const main = testStrata(measured, design);
  if (!main) return undefined;
  const cases = [main, testStrata(least, design) ?? main, testStrata(most, design) ?? main];
  const oneSign = cases.every(({ value }) => Math.sign(value) === Math.sign(main.value));
  let p = oneSign ? Math.max(...cases.map(({ p }) => p)) : 1;
  if (design.flips && !design.sequential) p = signTest(...design.flips);

  const limits = [...cases.flatMap(({ low, high }) => [low, high]), ...(p >= ALPHA ? [0] : [])];
  return { ...main, low: Math.min(...limits), high: Math.max(...limits), p };
}

function testStrata(strata: readonly Stratum[], { bounded, sequential }: PairedDesign): PairedTest | undefined {
  const mean = estimateMean(strata);
  if (!mean) return undefined;
  const { value, degrees } = mean;
  const standardError = bounded ? paddedError(mean, strata) : mean.standardError;
  const z = value === 0 ? 0 : value / standardError;
  const critical = sequential ? anytimeCritical(ALPHA, degrees + 1) : tCritical(ALPHA, degrees);
  if (critical === Infinity && !bounded) return undefined;

  const limit = bounded ? 1 : Infinity;
  return {
    value,
    low: Math.max(-limit, value - critical * standardError),
    high: Math.min(limit, value + critical * standardError),
    p: sequential ? anytimePValue(z, degrees + 1) : tTwoSided(z, degrees),
    standardError,
  };
}

/** Allows for one unseen flip each way, as Bonett and Price do, so that runs with few flips are not taken as exact. */
function paddedError({ standardError }: MeanEstimate, strata: readonly Stratum[]): number {
  return Math.sqrt(standardError ** 2 + 2 / (weightedCount(strata) + 2) ** 2);
}

/** Holm's step-down correction, in the order given. */
export function holm(pValues: readonly number[]): number[] {
  const ranked = pValues.map((p, index) => ({ p, index })).sort((a, b) => a.p - b.p);
  const adjusted = new Array<number>(pValues.length);
  let floor = 0;
  for (const [rank, { p, index }] of ranked.entries()) {
    floor = Math.max(floor, Math.min(1, p * (pValues.length - rank)));
    adjusted[index] = floor;
  }
  return adjusted;
}

/** How many items in all would find a difference of the measured size four times in five. */
export function itemsToSettle(
  test: PairedTest,
  n: number,
  alpha: number,
  { sequential, flips }: Omit<PairedDesign, 'bounded'>,
): number | undefined {
  if (Math.abs(test.value) < 1e-9) return undefined;
  const itemsAt = (critical: number): number => n * (((critical + Z_POWER) * test.standardError) / test.value) ** 2;
  const fixed = itemsAt(tCritical(alpha, 1000));
  const needed = sequential ? itemsAt(anytimeCritical(alpha, Math.max(500, 2 * fixed))) : fixed;
  // The normal approximation knows nothing of a test's least evidence, such as six flips one way for the exact one.
  const fewestFlips = flips ? Math.floor(Math.log2(2 / alpha)) + 1 : 0;
  const fewest = sequential ? LEAST_ITEMS : fewestFlips / Math.abs(test.value);
  return Math.max(n + 1, Math.ceil(Math.max(needed, fewest)));
}
