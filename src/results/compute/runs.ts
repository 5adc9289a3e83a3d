import type { Result } from '../schema';
import type { ComputePoint, Costs } from './point';

type Figure = Pick<ComputePoint, 'task' | 'score' | 'low' | 'high'> & { labels: readonly string[] };

const inPercent = (share: number | undefined): number | undefined => (share === undefined ? undefined : 100 * share);

/** Proportions only, since a frontier takes higher to be better. */
function taskFigures({ tasks }: Result): Figure[] {
  return Object.entries(tasks).flatMap(([id, { score, metrics, info, labels }]) => {
    const shown = info.metrics.filter(({ name, kind }) => score && kind === 'proportion' && name in metrics);
    return shown.map(({ name }) => {
      const { value, low, high } = metrics[name];
      const task = [id, name !== score?.metric && name, info.version > 1 && `version ${info.version}`];
      return {
        task: task.filter(Boolean).join(', '),
        score: 100 * value,
        low: inPercent(low),
        high: inPercent(high),
        labels,
      };
    });
  });
}

/** A partial average is left out: two of them may be means of different tasks. */
function averageFigures({ suites }: Result): Figure[] {
  return Object.entries(suites).flatMap(([id, averages]) =>
    Object.values(averages)
      .filter(({ missing }) => Object.keys(missing).length === 0)
      .map(({ label, value, low, high, labels }) => ({ task: `${id}, ${label}`, score: value, low, high, labels })),
  );
}

/** A point for each of a run's scores, in percent. A score's labels, such as a lower token cap, join its name. */
export function pointsOfRun(name: string, result: Result, costs: Costs): ComputePoint[] {
  return [...taskFigures(result), ...averageFigures(result)].map(({ labels, ...figure }) => ({
    name: labels.length > 0 ? `${name} (${labels.join('; ')})` : name,
    ...costs,
    ...figure,
  }));
}
