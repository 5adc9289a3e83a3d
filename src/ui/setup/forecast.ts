import { estimateRun, type Estimate } from '../../stats/budget';
import type { RunRecord } from '../../store';
import type { ChosenModel } from './chosen-model.svelte';
import type { plan as Plan } from './plan.svelte';

export interface Forecast extends Estimate {
  items: number;
  /** Whether every pace in it was measured on this device. */
  measured: boolean;
}

/** Seconds an item by task id, from this model's earlier runs here. Newer runs count over older ones. */
function paceOf(
  { source, precision }: ChosenModel,
  device: string,
  runs: readonly RunRecord[],
): Record<string, number> {
  const alike = runs.filter(
    ({ status, summary: { recipe, model, runtime } }) =>
      status !== 'imported' &&
      recipe?.model.source.id === source.id &&
      runtime?.device === device &&
      (!precision || model?.dtype === precision.dtype),
  );
  const tasks = alike.toReversed().flatMap(({ summary }) => Object.entries(summary.tasks));
  const timed = tasks.filter(([, { n, seconds }]) => n > 0 && seconds > 0);
  return Object.fromEntries(timed.map(([id, { n, seconds }]) => [id, seconds / n]));
}

/** The first model's items and interval, and the time that all the models take on those items. */
export function forecast(plan: typeof Plan, runs: readonly RunRecord[], threads: number): Forecast | undefined {
  const { models, tasks, device } = plan;
  let subset = plan.subset;
  let total: Forecast | undefined;
  for (const model of models) {
    const { parameters } = model;
    if (!parameters) return undefined;
    const pace = paceOf(model, device, runs);
    const estimate = estimateRun(tasks, subset, { parameters, device, threads }, pace);
    const limits = Object.fromEntries(Object.entries(estimate.tasks).map(([id, { items }]) => [id, items]));
    subset = { seed: subset.seed, limits };
    total = {
      ...estimate,
      items: Object.values(limits).reduce((sum, items) => sum + items, 0),
      seconds: estimate.seconds + (total?.seconds ?? 0),
      measured: (total?.measured ?? true) && tasks.every(({ id }) => id in pace),
    };
  }
  return total;
}
