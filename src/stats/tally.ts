import type { Metric } from '../core/task';
import { estimateMean, joinEqually, Moments, proportionInterval, stratifiedMean, sum, tInterval } from './interval';
import type { Interval, Stratum } from './interval';

export interface Weighting {
  average: 'micro' | 'macro';
  /** Items of each subject in the whole split. Empty if the benchmark has no subjects. */
  subjectSizes: Readonly<Record<string, number>>;
}

/** A score's strata as measured, and with every failed item at its least and its most. */
export interface Evidence {
  measured: Stratum[];
  least: Stratum[];
  most: Stratum[];
}

/** One metric's values by subject, in memory that does not grow with the items. */
export class Tally {
  private readonly subjects = new Map<string, { moments: Moments; failures: number }>();
  private least: number;
  private most: number;

  /** `range` is what a failed item might have scored. Without one, it is the range of the values seen. */
  constructor(
    private readonly weighting: Weighting,
    range: readonly [number, number] = [Infinity, -Infinity],
  ) {
    [this.least, this.most] = range;
  }

  add(subject: string | undefined, value: number, units = 1): void {
    if (units <= 0) return;
    this.entry(subject).moments.add(value, units);
    this.least = Math.min(this.least, value);
    this.most = Math.max(this.most, value);
  }

  addFailure(subject: string | undefined): void {
    this.entry(subject).failures += 1;
  }

  /** Undefined until an item has a value. */
  evidence(): Evidence | undefined {
    const measured = this.strata();
    if (measured.length === 0) return undefined;
    return { measured, least: this.strata(this.least), most: this.strata(this.most) };
  }

  private entry(subject = ''): { moments: Moments; failures: number } {
    const entry = this.subjects.get(subject) ?? { moments: new Moments(), failures: 0 };
    this.subjects.set(subject, entry);
    return entry;
  }

  private strata(failureValue?: number): Stratum[] {
    const strata: Stratum[] = [];
    for (const [subject, entry] of this.subjects) {
      const moments = entry.moments.copy();
      if (failureValue !== undefined) {
        const typicalUnits = moments.n > 0 ? moments.units / moments.n : 1;
        for (let count = 0; count < entry.failures; count++) moments.add(failureValue, typicalUnits);
      }
      if (moments.n > 0) strata.push({ weight: this.weightOf(subject, moments), moments });
    }
    const total = sum(strata, ({ weight }) => weight);
    return strata.map(({ weight, moments }) => ({ weight: weight / total, moments }));
  }

  private weightOf(subject: string, { n, units }: Moments): number {
    const { average, subjectSizes } = this.weighting;
    if (average === 'macro') return 1;
    return Object.hasOwn(subjectSizes, subject) ? (subjectSizes[subject] * units) / n : units;
  }
}

/** The evidence for an equally weighted mean of several scores. */
export function joinEvidence(parts: readonly Evidence[]): Evidence {
  return {
    measured: joinEqually(parts.map(({ measured }) => measured)),
    least: joinEqually(parts.map(({ least }) => least)),
    most: joinEqually(parts.map(({ most }) => most)),
  };
}

/** The measured value, in an interval that covers whatever the failed items would have scored. */
export function widen(evidence: Evidence, interval: (strata: Stratum[]) => Interval): Interval {
  const measured = interval(evidence.measured);
  return {
    value: measured.value,
    low: Math.min(measured.low, interval(evidence.least).low),
    high: Math.max(measured.high, interval(evidence.most).high),
  };
}

export type Estimate = Pick<Interval, 'value'> & Partial<Interval>;

export function hasInterval(estimate: Estimate | undefined): estimate is Interval {
  return estimate?.low !== undefined && estimate.high !== undefined;
}

/** A metric's score. A loss or perplexity of one item has no interval. */
export function estimate(evidence: Evidence, kind: Metric['kind']): Estimate {
  if (kind === 'proportion') return widen(evidence, proportionInterval);

  const mean = estimateMean(evidence.measured);
  const toPerplexity = (loglikelihood: number): number => Math.min(Math.exp(-loglikelihood), Number.MAX_VALUE);
  if (!mean) {
    const value = stratifiedMean(evidence.measured);
    return { value: kind === 'loss' ? value : toPerplexity(value) };
  }
  const interval = widen(evidence, (strata) => tInterval(estimateMean(strata) ?? mean));
  if (kind === 'loss') return interval;
  return { value: toPerplexity(interval.value), low: toPerplexity(interval.high), high: toPerplexity(interval.low) };
}
