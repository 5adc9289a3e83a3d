import type { Subset } from '../core/recipe';
import type { Result } from './schema';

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

/** A limit counts places in the whole order, of which a shard takes one in `count`. */
function limitsFor(run: Scored, ids: readonly string[], factor: number): Record<string, number> {
  const { count = 1 } = run.recipe?.subset.shard ?? {};
  return Object.fromEntries(ids.map((id) => [id, Math.max(1, grownCount(run, id, factor)) * count]));
}

/** The subset that gives another model the items of this run, even if it was timed or stopped. */
export function sameItems(run: Scored): Subset {
  const { seconds, ...subset } = run.recipe?.subset ?? { seed: 0 };
  const scored = Object.keys(run.tasks).filter((id) => run.tasks[id].n > 0);
  const limits = limitsFor(run, scored, 1);
  // A timed run says nothing of a task that it never reached, which must not then run whole.
  const others =
    seconds !== undefined && subset.limit === undefined ? { limit: Math.min(...Object.values(limits), 100) } : {};
  return { ...subset, ...others, limits: { ...subset.limits, ...limits } };
}

export function withMoreItems(run: Scored, factor: number): Subset {
  const subset = withoutAmount(run);
  const limits = limitsFor(run, Object.keys(run.tasks), factor);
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
