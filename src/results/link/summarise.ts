import type { Recipe } from '../../core/recipe';
import type { Metric } from '../../core/task';
import { nameOf } from '../build';
import type { Comparison, Difference } from '../compare/types';
import { scoreRows } from '../export/table';
import { formatValue } from '../format';
import { publishable } from '../publishable';
import type { Result, TaskResult } from '../schema';
import { isScored } from '../score';
import { toBase64Url } from './payload';
import type { SharedComparison, SharedRun, SharedScore, SharedTask } from './schema';

const DIGEST_CHARACTERS = 6;

export function summariseRun(original: Result): SharedRun {
  const result = publishable(original);
  const averages = scoreRows(result).flatMap(({ isAverage, title, n, score, labels }) =>
    isAverage && score ? [{ label: title, n, score: roundScore(score, 'proportion'), labels }] : [],
  );
  return {
    name: nameOf(result),
    recipe: result.recipe && pinRecipe(result.recipe, result),
    dtype: result.model?.dtype,
    device: result.runtime?.device,
    averages,
    tasks: Object.entries(result.tasks).map(([id, task]) => summariseTask(id, task)),
    unavailable: Object.values(result.unavailable).map(({ title }) => title),
  };
}

/** Fixes what the recipe left open: the revision, and which items a timed or stopped run reached. */
function pinRecipe(recipe: Recipe, { model, tasks }: Result): Recipe {
  const { source } = recipe.model;
  const { seconds: _seconds, limit, limits: _limits, ...subset } = recipe.subset;
  const shards = subset.shard?.count ?? 1;
  const entries = Object.entries(tasks);
  const asPlanned = entries.every(([, { n, info }]) => n * shards === Math.min(limit ?? Infinity, info.data.rows));
  // A limit is at least 1, so a task that never started gets one item, which nothing is checked against.
  const limits = Object.fromEntries(entries.map(([id, { n }]) => [id, Math.max(1, n * shards)]));
  // Without it, a task that could not run would be given its whole split.
  const largest = Math.max(1, ...Object.values(limits));
  return {
    ...recipe,
    model: {
      ...recipe.model,
      source: source.kind === 'hub' ? { ...source, revision: model?.revision ?? source.revision } : source,
    },
    subset: asPlanned ? { ...subset, limit } : { ...subset, limit: largest, limits },
    // The reader's device need not be the author's.
    settings: { ...recipe.settings, device: 'auto' },
  };
}

function summariseTask(id: string, task: TaskResult): SharedTask {
  const { info, protocol, n, score, labels, notices } = task;
  const { name: metric, kind } = info.metrics[0];
  const items = kind === 'proportion' ? packItems(task) : undefined;
  const { title, version } = info;
  return {
    id,
    title,
    protocol,
    metric,
    kind,
    version,
    n,
    score: score && roundScore(score, kind),
    labels,
    notices,
    items,
  };
}

function packItems({ samples, info }: TaskResult): SharedTask['items'] {
  const bytes = new Uint8Array(Math.ceil(samples.length / 8));
  const unscored: number[] = [];
  for (const [position, sample] of samples.entries()) {
    if (!isScored(sample)) unscored.push(position);
    else if (sample.score === 1) bytes[position >> 3] |= 1 << (position & 7);
  }
  return { data: (info.data.digest ?? '').slice(0, DIGEST_CHARACTERS), bits: toBase64Url(bytes), unscored };
}

export function summariseComparison(comparison: Comparison): SharedComparison {
  const { names, headline, averages, bitsPerByte, tasks, protocolsDiffer, sequential, warnings } = comparison;
  return {
    names,
    headline: roundDifference(headline),
    averages: averages.map(roundDifference),
    bitsPerByte: bitsPerByte && roundDifference(bitsPerByte),
    tasks: tasks.map(roundDifference),
    protocolsDiffer,
    sequential,
    warnings,
  };
}

function roundDifference(row: Difference): Difference {
  const { label, kind, n, p, moreItems, beyondSplit, winner } = row;
  const [a, b, difference] = [round(row.a, kind), round(row.b, kind), roundScore(row.difference, kind)];
  return { label, kind, n, a, b, difference, p: Number(p.toFixed(3)), moreItems, beyondSplit, winner };
}

function roundScore({ value, low, high, chance }: SharedScore, kind: Metric['kind']): SharedScore {
  return {
    value: round(value, kind),
    low: round(low, kind),
    high: round(high, kind),
    chance: chance && round(chance, kind),
  };
}

/** To exactly the digits that are shown, since rounding twice could change the last of them. */
function round(value: number, kind: Metric['kind']): number {
  const shown = Number(`${formatValue(value, kind)}${kind === 'proportion' ? 'e-2' : ''}`);
  return Number.isFinite(shown) ? shown : value;
}
