import type { Sample } from '../core/sample';
import type { Metric } from '../core/task';
import { stratifiedMean } from '../stats/interval';
import { estimate, hasInterval, Tally } from '../stats/tally';
import type { Evidence, Weighting } from '../stats/tally';
import type { Score, TaskInfo, TaskResult } from './schema';

export function weightingOf({ average, data }: TaskInfo): Weighting {
  return { average, subjectSizes: data.subjectSizes };
}

export function isScored({ outcome }: Sample): boolean {
  return outcome !== 'failed' && outcome !== 'pending';
}

/** A sample's value for a metric, if it has one. */
export function valueOf(sample: Sample, metric: string): number | undefined {
  return isScored(sample) && Object.hasOwn(sample.metrics, metric) ? sample.metrics[metric] : undefined;
}

export function unitsOf({ weights }: Sample, metric: string): number {
  return weights && Object.hasOwn(weights, metric) ? weights[metric] : 1;
}

/** A task's score as its samples arrive. Adding one takes constant time, and reading takes time by subjects. */
export class RunningScore {
  /** Samples added, of every outcome. */
  n = 0;
  private pending = false;
  private readonly values: Tally;
  private readonly chances: Tally;

  constructor(
    info: TaskInfo,
    private readonly metric: Metric = info.metrics[0],
  ) {
    this.values = new Tally(weightingOf(info), metric.kind === 'proportion' ? [0, 1] : undefined);
    this.chances = new Tally(weightingOf(info));
  }

  add(sample: Sample): void {
    this.n += 1;
    if (sample.outcome === 'pending') this.pending = true;
    if (sample.outcome === 'failed') this.values.addFailure(sample.subject);

    const value = valueOf(sample, this.metric.name);
    if (value === undefined) return;
    this.values.add(sample.subject, value, unitsOf(sample, this.metric.name));
    if (sample.chance !== undefined) this.chances.add(sample.subject, sample.chance);
  }

  /** None while an item is pending: those graded so far are the ones that needed no harness, and no fair sample. */
  evidence(): Evidence | undefined {
    return this.pending ? undefined : this.values.evidence();
  }

  score(): Score | undefined {
    const evidence = this.evidence();
    const interval = evidence && estimate(evidence, this.metric.kind);
    if (!evidence || !hasInterval(interval)) return undefined;
    const chances = this.chances.evidence();
    const chance = chances && stratifiedMean(chances.measured);
    return { metric: this.metric.name, ...interval, ...(chance !== undefined && { chance }) };
  }
}

export function scoreSamples(info: TaskInfo, samples: readonly Sample[], metric?: Metric): RunningScore {
  const running = new RunningScore(info, metric);
  for (const sample of samples) running.add(sample);
  return running;
}

/** The strata behind a task's score. */
export function evidenceOf({ info, n, samples }: TaskResult): Evidence {
  const evidence = samples.length === n ? scoreSamples(info, samples).evidence() : undefined;
  if (!evidence) throw new Error(`${info.title} cannot be averaged without its samples.`);
  return evidence;
}
