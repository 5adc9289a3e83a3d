import type { Metric } from '../../core/task';
import { stratifiedMean, sum } from '../../stats/interval';
import { ALPHA, itemsToSettle, pairedTest } from '../../stats/paired';
import type { PairedTest } from '../../stats/paired';
import { joinEvidence, Tally } from '../../stats/tally';
import type { Evidence } from '../../stats/tally';
import type { TaskInfo } from '../schema';
import { unitsOf, valueOf, weightingOf } from '../score';
import { hasFailed } from './pairs';
import type { Pair } from './pairs';
import type { Difference, Side } from './types';

/** One metric of two runs over the same items. */
export interface Measure extends Pick<Difference, 'kind' | 'n' | 'a' | 'b'> {
  /** Items in the whole splits. */
  rows: number;
  differences: Evidence;
  /** Set where McNemar's exact test applies. */
  flips?: readonly [number, number];
}

export interface Tested {
  measure: Measure;
  test: PairedTest;
  sequential: boolean;
}

export function measureTask(info: TaskInfo, pairs: readonly Pair[], metric: Metric): Measure | undefined {
  const kind = metric.kind === 'proportion' ? 'proportion' : 'loss';
  const sign = metric.kind === 'perplexity' ? -1 : 1;
  const weighting = weightingOf(info);
  const [first, second] = [new Tally(weighting), new Tally(weighting)];
  const tally = new Tally(weighting, kind === 'proportion' ? [-1, 1] : undefined);
  const flips: [number, number] = [0, 0];
  let rightOrWrong = kind === 'proportion' && !pairs.some(hasFailed);
  let n = 0;

  for (const pair of pairs) {
    const subject = pair.a.subject ?? pair.b.subject;
    if (hasFailed(pair)) tally.addFailure(subject);
    const [a, b] = [valueOf(pair.a, metric.name), valueOf(pair.b, metric.name)];
    if (a === undefined || b === undefined) continue;
    const units = unitsOf(pair.a, metric.name);
    n += 1;
    first.add(subject, sign * a, units);
    second.add(subject, sign * b, units);
    tally.add(subject, sign * (b - a), units);
    rightOrWrong &&= units === 1 && Number.isInteger(a) && Number.isInteger(b);
    if (a !== b) flips[a > b ? 0 : 1] += 1;
  }

  const differences = tally.evidence();
  if (!differences) return undefined;
  const [a, b] = [first, second].map((side) => stratifiedMean(side.evidence()?.measured ?? []));
  const exact = rightOrWrong && differences.measured.length === 1;
  return { kind, n, a, b, rows: info.data.rows, differences, ...(exact && { flips }) };
}

/** The equally weighted mean of measures of one kind. */
export function meanOf(measures: readonly Measure[]): Measure | undefined {
  if (measures.length < 2) return measures.at(0);
  return {
    kind: measures[0].kind,
    n: sum(measures, ({ n }) => n),
    a: sum(measures, ({ a }) => a) / measures.length,
    b: sum(measures, ({ b }) => b) / measures.length,
    rows: sum(measures, ({ rows }) => rows),
    differences: joinEvidence(measures.map(({ differences }) => differences)),
  };
}

export function testMeasure(measure: Measure | undefined, sequential: boolean): Tested | undefined {
  if (!measure) return undefined;
  const { differences, kind, flips } = measure;
  const test = pairedTest(differences, { bounded: kind === 'proportion', sequential, flips });
  return test && { measure, test, sequential };
}

/** `family` holds the corrected p-value, and the number of tests that it was corrected for. */
export function describeDifference(
  label: string,
  { measure, test, sequential }: Tested,
  family = { p: test.p, size: 1 },
): Difference {
  const { kind, n, a, b, rows } = measure;
  const { value, low, high } = test;
  const figures = { label, kind, n, a, b, difference: { value, low, high }, p: family.p };
  if (family.p < ALPHA) {
    const winner: Side = value > 0 === (kind === 'proportion') ? 'b' : 'a';
    return { ...figures, winner };
  }
  const needed = itemsToSettle(test, n, ALPHA / family.size, { sequential, flips: measure.flips });
  return needed === undefined ? figures : { ...figures, moreItems: needed - n, beyondSplit: needed > rows };
}
