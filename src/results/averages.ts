import { proportionInterval, sum } from '../stats/interval';
import { joinEvidence, widen } from '../stats/tally';
import { AWAITING_HARNESS } from './caveats';
import type { Average, Result, SuiteInfo, TaskResult } from './schema';
import { evidenceOf } from './score';

type Tasks = Pick<Result, 'tasks' | 'unavailable'>;
type Definition = SuiteInfo['averages'][number];

const NOT_RUN = 'not run';

/** Why a task enters no mean, or undefined if it does. */
export function reasonLeftOut({ tasks, unavailable }: Tasks, id: string): string | undefined {
  if (!Object.hasOwn(tasks, id)) return Object.hasOwn(unavailable, id) ? unavailable[id].reason : NOT_RUN;
  const { info, outcomes, score } = tasks[id];
  if (outcomes.pending > 0) return AWAITING_HARNESS;
  if (info.approximate) return 'approximate';
  if (info.metrics[0].kind !== 'proportion') return 'not a proportion';
  return score ? undefined : 'no item was scored';
}

/** An average's label when `count` of its tasks enter it. */
export function labelAverage({ label, tasks }: Definition, count: number): string {
  return count === tasks.length ? label : `${label}: mean of ${count} of ${tasks.length}`;
}

/** Whether what there is of an average is the whole of another, as the nine English tasks of eleven are. */
export function repeatsWholeAverage({ averages }: SuiteInfo, definition: Definition, ids: readonly string[]): boolean {
  const isAllOf = ({ tasks }: Definition): boolean =>
    tasks.length === ids.length && tasks.every((id) => ids.includes(id));
  return !isAllOf(definition) && averages.some(isAllOf);
}

/** An incomplete average has a key of its own, so that a script cannot take it for the paper's. */
export function averagesOf(suite: SuiteInfo, run: Tasks): Record<string, Average> {
  const averages = suite.averages.flatMap((definition) => {
    const average = averageOf(definition, run);
    if (!average || repeatsWholeAverage(suite, definition, average.tasks)) return [];
    const key = labelAverage({ ...definition, label: definition.name }, average.tasks.length);
    return [[key, average] as const];
  });
  return Object.fromEntries(averages);
}

function averageOf(definition: Definition, run: Tasks): Average | undefined {
  const reasons = definition.tasks.map((id) => [id, reasonLeftOut(run, id)] as const);
  const ids = reasons.filter(([, reason]) => reason === undefined).map(([id]) => id);
  const missing = reasons.filter((entry): entry is [string, string] => entry[1] !== undefined);
  const attempted = reasons.filter(([, reason]) => reason !== NOT_RUN).length;
  // Someone who ran one task alone did not ask for a mean of it.
  if (ids.length === 0 || (attempted === 1 && missing.length > 0)) return undefined;

  const tasks = ids.map((id) => run.tasks[id]);
  return {
    ...meanInPercent(tasks),
    name: definition.name,
    label: labelAverage(definition, ids.length),
    tasks: ids,
    missing: Object.fromEntries(missing),
    labels: tasks.flatMap(({ info, labels }) => labels.map((label) => `${info.title}: ${label}`)),
    comparable: missing.length === 0 && tasks.every(({ comparable }) => comparable),
  };
}

function meanInPercent(tasks: readonly TaskResult[]): Pick<Average, 'value' | 'low' | 'high' | 'chance'> {
  const { value, low, high } = widen(joinEvidence(tasks.map(evidenceOf)), proportionInterval);
  // Guessing scores nothing on a task without choices.
  const chance = sum(tasks, ({ score }) => score?.chance ?? 0) / tasks.length;
  return { value: 100 * value, low: 100 * low, high: 100 * high, ...(chance > 0 && { chance: 100 * chance }) };
}
