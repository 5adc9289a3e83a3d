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

/** The places in the benchmark's order that a subset takes, in that order. Shards deal them out in turn. */
export function selectPlaces(taskId: string, index: BenchmarkIndex, subset: Subset): number[] {
  const { ids, limit, limits, shard } = subset;
  const all = ids ? placesOfIds(taskId, index, ids) : index.entries.map((_, place) => place);
  const start = all.slice(0, limits?.[taskId] ?? limit);
  return shard ? start.filter((_, position) => position % shard.count === shard.index - 1) : start;
}

function placesOfIds(taskId: string, { entries }: BenchmarkIndex, ids: readonly string[]): number[] {
  const placeById = new Map(entries.map(({ id }, place) => [id, place]));
  const places = [...new Set(ids)].map((id) => {
    const place = placeById.get(id);
    if (place !== undefined) return place;
    throw new UserError(`${taskId} has no item with the id "${id}". Its ids look like "${entries[0].id}".`);
  });
  return places.sort((a, b) => a - b);
}
