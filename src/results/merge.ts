import { UserError } from '../core/errors';
import type { Recipe } from '../core/recipe';
import type { Sample } from '../core/sample';
import { sum } from '../stats/interval';
import { buildResult, buildTaskResult } from './build';
import type { Result, TaskResult } from './schema';

export interface NamedResult {
  /** For messages, such as its file's name. */
  name: string;
  result: Result;
}

interface Shard extends NamedResult {
  recipe: Recipe;
  index: number;
  count: number;
}

/** What must be the same in every shard, by the words for it. */
const SAME_IN_ALL: Record<string, (shard: Shard) => unknown> = {
  'numbers of shards': ({ count }) => count,
  'model files': ({ result }) => Object.entries(result.model?.files ?? {}).sort(),
  precisions: ({ result }) => result.model?.dtype,
  tasks: ({ result }) => [...Object.keys(result.tasks), ...Object.keys(result.unavailable)].sort(),
  subsets: ({ recipe: { subset } }) => [subset.seed, subset.limit, subset.limits, subset.ids],
  settings: ({ recipe: { settings } }) => [settings.maxNewTokens, settings.thinking, settings.date],
  devices: ({ result }) => result.runtime?.device,
  engines: ({ result }) => result.runtime?.engine,
};

/** The result that one machine would have given. Throws a UserError unless these are all the shards of one run. */
export function mergeResults(parts: readonly NamedResult[]): Result {
  const shards = parts.map(asShard).sort((a, b) => a.index - b.index);
  if (shards.length === 0) throw new UserError('There is nothing to merge. Give the result file of every shard.');
  for (const [what, of] of Object.entries(SAME_IN_ALL)) requireSame(shards, what, of);
  requireEachOnce(shards);

  const [{ result: first, recipe }] = shards;
  const ids = new Set(shards.flatMap(({ result }) => Object.keys(result.tasks)));
  const tasks = [...ids].map((id) => [id, mergeTask(shards, id)] as const);
  const { shard: _shard, ...subset } = recipe.subset;
  return buildResult({ ...first, recipe: { ...recipe, subset }, tasks: Object.fromEntries(tasks) });
}

function asShard({ name, result }: NamedResult): Shard {
  const { recipe } = result;
  if (!recipe?.subset.shard) {
    throw new UserError(`${name} is not a shard. Only runs made with --shard, such as --shard 2/8, can be merged.`);
  }
  return { name, result, recipe, ...recipe.subset.shard };
}

function requireSame(shards: readonly Shard[], what: string, of: (shard: Shard) => unknown): void {
  const expected = JSON.stringify(of(shards[0]));
  const odd = shards.find((shard) => JSON.stringify(of(shard)) !== expected);
  if (!odd) return;
  throw new UserError(
    `${shards[0].name} and ${odd.name} have different ${what}, so they are not parts of one run. ` +
      'Run every shard with the same options but for --shard.',
  );
}

function requireEachOnce(shards: readonly Shard[]): void {
  const { count } = shards[0];
  for (const [position, { name, index }] of shards.entries()) {
    if (index > count) throw new UserError(`${name} says that it is shard ${index}/${count}, which cannot be.`);
    const previous = shards[position - 1];
    if (previous?.index === index) {
      throw new UserError(`${previous.name} and ${name} are both shard ${index}/${count}. Give each shard once.`);
    }
  }
  if (shards.length === count) return;

  const present = new Set(shards.map(({ index }) => index));
  const missing: string[] = [];
  for (let index = 1; index <= count && missing.length < 10; index++) {
    if (!present.has(index)) missing.push(`${index}/${count}`);
  }
  const more = count - shards.length > missing.length ? ' and more' : '';
  throw new UserError(`Missing shards: ${missing.join(', ')}${more}. Run them with --shard, and merge again.`);
}

function mergeTask(shards: readonly Shard[], id: string): TaskResult {
  const lacking = shards.find(({ result }) => !Object.hasOwn(result.tasks, id));
  if (lacking) {
    const { reason } = lacking.result.unavailable[id];
    throw new UserError(`${id} could not run in ${lacking.name}: ${reason} Run that shard again, then merge.`);
  }
  requireSame(shards, `versions of ${id}`, ({ result }) => result.tasks[id].info.version);
  requireSame(shards, `data for ${id}`, ({ result }) => {
    const { data, labels } = result.tasks[id].info;
    return [data.digest, data.rows, labels];
  });

  const tasks = shards.map(({ result }) => result.tasks[id]);
  const samples = interleave(tasks.map(({ samples }) => samples));
  if (samples.length < expectedCount(shards[0].recipe, id, tasks)) {
    const { name } = shards[samples.length % shards.length];
    throw new UserError(`${name} stopped before it finished ${id}. Finish it with --resume, and merge again.`);
  }
  if (new Set(samples.map((sample) => sample.id)).size < samples.length) {
    throw new UserError(`The shards hold some items of ${id} twice. Run them again with one version of Pocket Eval.`);
  }
  return buildTaskResult(
    tasks[0].info,
    samples,
    sum(tasks, ({ seconds }) => seconds),
  );
}

/** Shards take turns along the order. This ends at the first turn that a shard misses. */
function interleave(shards: readonly Sample[][]): Sample[] {
  const samples: Sample[] = [];
  for (let turn = 0; ; turn++) {
    for (const shard of shards) {
      if (turn >= shard.length) return samples;
      samples.push(shard[turn]);
    }
  }
}

function expectedCount({ subset }: Recipe, id: string, tasks: readonly TaskResult[]): number {
  // Some of the ids may be those of the run's other tasks, so only uneven shards can be noticed.
  if (subset.ids) return sum(tasks, ({ n }) => n);
  return Math.min(subset.limits?.[id] ?? subset.limit ?? Infinity, tasks[0].info.data.rows);
}
