import { UserError } from '../core/errors';
import type { Subset } from '../core/recipe';
import type { BenchmarkIndex } from '../store/types';

export function checkSubset({ shard, seconds }: Subset): void {
  if (!shard) return;
  if (shard.index > shard.count) {
    throw new UserError(`There is no shard ${shard.index} of ${shard.count}. Count from 1 to ${shard.count}.`);
  }
  if (seconds !== undefined) {
    throw new UserError('Timed shards would end at different items and could not be merged. Give an item count.');
  }
}

/**
 * The places in the benchmark's order that a subset takes, in that order. Shards deal them out in turn.
 * `inRun` holds the benchmarks of all the run's tasks, since a listed id need only be in one of them.
 */
export function selectPlaces(taskId: string, index: BenchmarkIndex, subset: Subset, inRun: BenchmarkIndex[]): number[] {
  const { ids, limit, limits, shard } = subset;
  const all = ids ? placesOfIds(taskId, index, ids, inRun) : index.entries.map((_, place) => place);
  const start = all.slice(0, limits?.[taskId] ?? limit);
  return shard ? start.filter((_, position) => position % shard.count === shard.index - 1) : start;
}

function placesOfIds(taskId: string, { entries }: BenchmarkIndex, ids: string[], inRun: BenchmarkIndex[]): number[] {
  const wanted = new Set(ids);
  const known = new Set(inRun.flatMap((index) => index.entries.map(({ id }) => id)));
  const places = entries.flatMap(({ id }, place) => (wanted.has(id) ? place : []));
  const unknown = ids.find((id) => !known.has(id));
  if (unknown === undefined && places.length > 0) return places;
  throw new UserError(
    `${taskId} has no item with the id "${unknown ?? ids[0] ?? ''}". Its ids look like "${entries[0].id}".`,
  );
}
