import type { Subset } from '../core/recipe';
import type { Task } from '../core/task';
import { wilson } from './interval';

export interface BudgetLine {
  /** Items that it has already, and the most that it can have. */
  least: number;
  most: number;
  secondsPerItem: number;
}

/**
 * How many items each task should end with, if `seconds` more are spent. The variance of a mean of tasks goes with the
 * sum of 1/n, which is least when n goes with one over the root of an item's cost. Scores play no part, since a count
 * that depended on them would bias them. Every task gets an item, even if that overruns.
 */
export function shareBudget(lines: readonly BudgetLine[], seconds: number): number[] {
  const countsAt = (level: number): number[] =>
    lines.map(({ least, most, secondsPerItem }) =>
      Math.min(most, Math.max(least, 1, Math.floor(level / Math.sqrt(secondsPerItem)))),
    );
  const costOf = (counts: number[]): number =>
    sum(lines.map((line, index) => (counts[index] - line.least) * line.secondsPerItem));

  let affordable = 0;
  let tooHigh = Math.max(...lines.map((line) => (line.most + 1) * Math.sqrt(line.secondsPerItem)));
  for (let step = 0; step < 50; step++) {
    const level = (affordable + tooHigh) / 2;
    if (costOf(countsAt(level)) <= seconds) affordable = level;
    else tooHigh = level;
  }

  // What is left may be too little for the next slow item, and still buy quick ones.
  const counts = countsAt(affordable);
  for (const [index, { most, secondsPerItem }] of lines.entries()) {
    const spareSeconds = Math.max(0, seconds - costOf(counts));
    counts[index] = Math.min(most, counts[index] + Math.floor(spareSeconds / secondsPerItem));
  }
  return counts;
}

export interface Machine {
  parameters: number;
  device: 'webgpu' | 'wasm';
  threads?: number;
}

/** From 260 tokens a second for a 135M model on two server cores. */
const PARAMETER_TOKENS_PER_THREAD_SECOND = 1.75e10;
/** Threads past this add little, as memory becomes the limit. */
const USEFUL_THREADS = 8;
/** An assumption, not a measurement: GPUs differ a hundredfold. */
const GPU_AS_THREADS = 16;
const READ_TOKENS_PER_WRITTEN = 4;

/** A guess for before the first item has run. */
export function guessSecondsPerItem({ cost }: Pick<Task, 'cost'>, { parameters, device, threads }: Machine): number {
  const power = device === 'webgpu' ? GPU_AS_THREADS : Math.min(threads ?? 2, USEFUL_THREADS);
  const tokens = cost.readTokens + READ_TOKENS_PER_WRITTEN * cost.writtenTokens;
  return (Math.max(1, tokens) * Math.max(1, parameters)) / (PARAMETER_TOKENS_PER_THREAD_SECOND * power);
}

export interface Estimate {
  seconds: number;
  /** Half the width of the 95% interval of the tasks' mean, from 0 to 1, at its widest: for scores near one half. */
  halfWidth: number;
  tasks: Record<string, { items: number; halfWidth: number }>;
}

/** The size of a plain sample as precise as `count` items of a task, whose subjects take turns whatever their weight. */
function effectiveCount({ benchmark, average }: Task, count: number): number {
  const sizes = Object.values(benchmark.subjectSizes ?? {}).sort((a, b) => a - b);
  if (sizes.length === 0 || count <= 1) return count;
  let left = count;
  const terms = sizes.map((size, index) => {
    const items = Math.min(size, left / (sizes.length - index));
    left -= items;
    const weight = average === 'macro' ? 1 / sizes.length : size / benchmark.expectedRows;
    return weight ** 2 / items;
  });
  return 1 / sum(terms);
}

function halfWidthAt(count: number): number {
  return count > 0 ? wilson(0.5, count).high - 0.5 : 0.5;
}

/** What a run should take and give. `measured` holds seconds an item from earlier runs of this model, by task id. */
export function estimateRun(
  tasks: readonly Task[],
  subset: Partial<Subset>,
  machine: Machine,
  measured: Record<string, number> = {},
): Estimate {
  const lines = tasks.map((task) => {
    const limit = subset.ids?.length ?? subset.limits?.[task.id] ?? subset.limit ?? Infinity;
    return {
      least: 0,
      most: Math.ceil(Math.min(limit, task.benchmark.expectedRows) / (subset.shard?.count ?? 1)),
      secondsPerItem: measured[task.id] || guessSecondsPerItem(task, machine),
    };
  });
  const counts = subset.seconds === undefined ? lines.map(({ most }) => most) : shareBudget(lines, subset.seconds);
  const effective = tasks.map((task, index) => effectiveCount(task, counts[index]));
  return {
    seconds: sum(counts.map((count, index) => count * lines[index].secondsPerItem)),
    halfWidth: halfWidthAt(tasks.length ** 2 / sum(effective.map((count) => 1 / count))),
    tasks: Object.fromEntries(
      tasks.map(({ id }, index) => [id, { items: counts[index], halfWidth: halfWidthAt(effective[index]) }]),
    ),
  };
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
