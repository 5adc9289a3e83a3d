import type { Metric } from '../../core/task';
import { countOf, formatInterval, formatMetric } from '../../results/format';
import type { Average, Result, TaskResult } from '../../results/schema';
import type { Estimate, IntervalRow } from '../charts/types';

/** One figure of a result: a suite's average or a task's metric. Proportions run from 0 to 1. */
export interface Measure {
  /** The same in every result that has this figure. */
  key: string;
  label: string;
  kind: Metric['kind'];
  estimate: Estimate;
  chance?: number;
  n: number;
  labels: string[];
}

export function averageMeasure(result: Result, suiteId: string, average: Average): Measure {
  const { value, low, high, chance, tasks, label, labels } = average;
  return {
    key: `${suiteId}: ${tasks.join()}`,
    label,
    kind: 'proportion',
    estimate: { value: value / 100, low: low / 100, high: high / 100 },
    chance: chance && chance / 100,
    n: tasks.reduce((total, id) => total + (result.tasks[id]?.n ?? 0), 0),
    labels,
  };
}

/** The headline first. Empty while the task has no score. */
export function taskMeasures(id: string, { info, metrics, score, n, labels }: TaskResult): Measure[] {
  if (!score) return [];
  return info.metrics
    .filter(({ name }) => name in metrics)
    .map(({ name, label, kind }) => ({
      key: `${id}: ${name}`,
      label: `${info.title} · ${label}`,
      kind,
      estimate: metrics[name],
      chance: kind === 'proportion' ? score.chance : undefined,
      n,
      labels,
    }));
}

/** The first is the one to show where there is room for only one. */
export function measuresOf(result: Result): Measure[] {
  const averages = Object.entries(result.suites).flatMap(([suiteId, figures]) =>
    Object.values(figures).map((average) => averageMeasure(result, suiteId, average)),
  );
  return [...averages, ...Object.entries(result.tasks).flatMap(([id, task]) => taskMeasures(id, task))];
}

export function rowOf({ key, label, kind, estimate, chance, n }: Measure): IntervalRow {
  return {
    key,
    label,
    note: countOf(n, 'item'),
    estimate,
    chance,
    figure: formatMetric(estimate.value, kind),
    detail: formatInterval(estimate, kind),
  };
}

/** What the interval says about guessing, if the measure has a chance level. */
export function againstChance({ estimate: { value, low = value, high = value }, chance }: Measure): string | undefined {
  if (!chance) return undefined;
  if (low > chance) return 'Better than guessing: the whole interval lies above chance.';
  if (high < chance) return 'Worse than guessing: the whole interval lies below chance.';
  return 'These items cannot tell this score from guessing: the interval includes chance.';
}

/** Items or scoring seconds, over all of a result's tasks. */
export function totalOf({ tasks }: Result, field: 'n' | 'seconds'): number {
  return Object.values(tasks).reduce((total, task) => total + task[field], 0);
}
