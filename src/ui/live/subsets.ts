import type { Subset } from '../../core/recipe';
import type { Result } from '../../results/schema';

type Scored = Pick<Result, 'recipe' | 'tasks'>;

/** What chooses the items, apart from how many. */
function withoutAmount({ recipe }: Scored): Subset {
  const { limit: _limit, limits: _limits, seconds: _seconds, ...rest } = recipe?.subset ?? { seed: 0 };
  return rest;
}

/** How many items of a task the run would have with this many times its own. */
export function grownCount({ recipe, tasks }: Scored, id: string, factor: number): number {
  const { index = 1, count = 1 } = recipe?.subset.shard ?? {};
  const { n, info } = tasks[id];
  return Math.min(Math.ceil((info.data.rows - index + 1) / count), Math.max(1, n) * factor);
}

export function withMoreItems(run: Scored, factor: number): Subset {
  const subset = withoutAmount(run);
  // A limit counts places in the whole order, of which a shard takes one in `count`.
  const limitOf = (id: string): number => Math.max(1, grownCount(run, id, factor)) * (subset.shard?.count ?? 1);
  const limits = Object.fromEntries(Object.keys(run.tasks).map((id) => [id, limitOf(id)]));
  // A task that could not run before gets as many items as the smallest of the others, or all if they get all.
  return factor === Infinity ? subset : { ...subset, limits, limit: Math.min(...Object.values(limits)) };
}

export function withSeconds(run: Scored, seconds: number): Subset {
  return { ...withoutAmount(run), seconds };
}

/** For the tasks that a finished run lacks. A timed run has no time left for them, so it goes on by item counts. */
export function withMissingTasks(run: Scored): Subset | undefined {
  return run.recipe?.subset.seconds === undefined ? run.recipe?.subset : withMoreItems(run, 1);
}
