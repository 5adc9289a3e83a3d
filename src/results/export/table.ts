import type { Metric } from '../../core/task';
import { sum } from '../../stats/interval';
import { titleOf } from '../build';
import { AWAITING_HARNESS } from '../caveats';
import { formatCount, formatInterval, formatValue } from '../format';
import type { Result, Score } from '../schema';

/** One line of a table or chart of scores. Proportions run from 0 to 1, averages' too. */
export interface ScoreRow {
  id: string;
  title: string;
  isAverage: boolean;
  protocol: string;
  metric: string;
  kind: Metric['kind'];
  n: number;
  score?: Omit<Score, 'metric'>;
  labels: string[];
}

export const SCORE_COLUMNS = ['Task', 'Metric', 'n', 'Score', '95% interval', 'Chance', 'Protocol'];

export function scoreRows({ suites, suiteInfo, tasks }: Result): ScoreRow[] {
  const averages = Object.entries(suites).flatMap(([suite, figures]) =>
    Object.entries(figures).map(([key, { value, low, high, chance, ...average }]): ScoreRow => {
      return {
        id: `${suite}/${key}`,
        title: `${suiteInfo[suite].title} ${average.label}`,
        isAverage: true,
        protocol: '',
        metric: 'mean',
        kind: 'proportion',
        n: sum(average.tasks, (id) => tasks[id].n),
        score: { value: value / 100, low: low / 100, high: high / 100, chance: chance && chance / 100 },
        labels: average.labels,
      };
    }),
  );
  const taskRows = Object.entries(tasks).map(([id, { info, protocol, n, score, labels }]): ScoreRow => {
    const { name: metric, kind } = info.metrics[0];
    return { id, title: titleOf({ tasks }, id), isAverage: false, protocol, metric, kind, n, score, labels };
  });
  return [...averages, ...taskRows];
}

export function formatScore({ score, kind, labels }: ScoreRow): string {
  if (score) return formatValue(score.value, kind);
  return labels.includes(AWAITING_HARNESS) ? AWAITING_HARNESS : 'no score';
}

/** An average's labels are its tasks', which stand in full on their own rows. */
export function describeProtocol({ isAverage, protocol, labels }: ScoreRow): string {
  if (isAverage) return labels.length > 0 ? "see its tasks' labels" : '';
  return [protocol, ...labels.filter((label) => label !== AWAITING_HARNESS)].filter(Boolean).join('; ');
}

/** Under `SCORE_COLUMNS`. */
export function scoreCells(row: ScoreRow): string[] {
  const { title, metric, n, score, kind } = row;
  const interval = score ? formatInterval(score, kind) : '';
  const chance = score?.chance === undefined ? '' : formatValue(score.chance, kind);
  return [title, metric, formatCount(n), formatScore(row), interval, chance, describeProtocol(row)];
}

/** Sentences that belong under any table of the scores. */
export function footnotes({ tasks, unavailable }: Result): string[] {
  return [
    ...Object.entries(tasks).flatMap(([id, { notices }]) =>
      notices.map((text) => `${titleOf({ tasks }, id)}: ${text}`),
    ),
    ...Object.values(unavailable).map(({ title, reason }) => `${title} could not run: ${reason}`),
  ];
}

/** How the scores were made, in one sentence. */
export function provenance({ model, runtime, recipe, tasks, createdAt }: Result): string {
  const partial = Object.values(tasks).some(({ n, info }) => n < info.data.rows);
  const subset = recipe && !recipe.subset.ids ? `subsets with seed ${recipe.subset.seed}` : 'subsets';
  const facts = [
    model?.revision && `revision ${model.revision.slice(0, 7)}`,
    model?.dtype,
    runtime?.device,
    partial ? subset : 'whole splits',
    createdAt?.slice(0, 10),
  ];
  return `Pocket Eval: ${facts.filter(Boolean).join(', ')}. Accuracies are in percent.`;
}
