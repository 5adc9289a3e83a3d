import type { Subset } from '../core/recipe';
import { readRunsWithKey, rowsOf, streamRows } from '../store/runs';
import type { RunRecord, SampleBatch, StoredSample } from '../store/types';
import type { RunRequest } from './api';
import type { Emit } from './protocol';
import type { TaskRun } from './task-run';

/**
 * The stored run that a request goes on with, if it can do so without losing or mixing anything.
 * Otherwise the request becomes a new run, and the stored one stays as it is.
 */
export function runToContinue(
  previous: RunRecord | undefined,
  subset: Subset,
  runs: readonly TaskRun[],
  emit: Emit,
): RunRecord | undefined {
  const before = previous?.summary.recipe?.subset;
  if (!previous || !before || previous.status === 'imported') return undefined;
  const byId = new Map(runs.map((run) => [run.task.id, run]));
  if (Object.entries(previous.keys).some(([id, key]) => byId.has(id) && byId.get(id)?.key !== key)) {
    const message =
      "The model's files, the device, the settings or the data are not those of the earlier run, so this is a new one.";
    emit({ type: 'notice', message });
    return undefined;
  }
  const orderOf = ({ seed, ids, shard }: Subset): string => JSON.stringify([seed, ids, shard?.index, shard?.count]);
  const keepsAll = Object.entries(previous.summary.tasks).every(([id, { n }]) => n <= (byId.get(id)?.size ?? -1));
  return keepsAll && orderOf(before) === orderOf(subset) ? previous : undefined;
}

/** Puts a task's earlier samples in place. Those from outside the run's own storage go to `adopt`. */
export async function loadEarlier(
  run: TaskRun,
  request: RunRequest,
  continuedId: string | undefined,
  adopt: (batch: SampleBatch) => void,
): Promise<void> {
  const task = run.task.id;
  const positions = run.positionsById();
  const seen = new Set<number>();

  function take(rows: readonly StoredSample[]): SampleBatch {
    const batch: SampleBatch = { task, key: run.key, seconds: 0, samples: [] };
    for (const { sample, seconds } of rows) {
      const position = positions.get(sample.id);
      if (position === undefined) continue;
      seen.add(position);
      // What failed on our side gets another try.
      if (sample.outcome === 'failed' || !run.add(position, sample)) continue;
      batch.samples.push({ position, sample });
      batch.seconds += seconds;
    }
    run.seconds += batch.seconds;
    return batch;
  }
  function borrow(rows: readonly StoredSample[]): void {
    const batch = take(rows);
    if (batch.samples.length > 0) adopt(batch);
  }

  if (continuedId !== undefined) for await (const rows of streamRows(continuedId, task)) take(rows);
  borrow((request.earlier ?? []).filter((batch) => batch.task === task && batch.key === run.key).flatMap(rowsOf));
  while (seen.has(run.scoredBefore)) run.scoredBefore += 1;

  // A timed run promises its time on this model now, so other runs' items and seconds stay out of it.
  if (request.fresh || request.recipe.subset.seconds !== undefined || run.finished === run.size) return;
  const scoredIn = ({ summary }: RunRecord): number => summary.tasks[task]?.n ?? 0;
  const others = (await readRunsWithKey(run.key)).filter(({ id }) => id !== continuedId);
  const [fullest] = others.sort((a, b) => scoredIn(b) - scoredIn(a));
  if (fullest) for await (const rows of streamRows(fullest.id, task)) borrow(rows);
}
