import { UserError } from '../../core/errors';
import { holm } from '../../stats/paired';
import { labelAverage, reasonLeftOut, repeatsWholeAverage } from '../averages';
import { nameOf, titleOf } from '../build';
import type { Result, TaskInfo } from '../schema';
import { valueOf } from '../score';
import { describeDifference, meanOf, measureTask, testMeasure } from './difference';
import type { Measure, Tested } from './difference';
import { obstacleTo, pairTask } from './pairs';
import type { Pair } from './pairs';
import type { Comparison, Difference, Side, TaskDifference } from './types';
import { writeVerdict } from './verdict';

export type { Comparison, Difference, Side, TaskDifference } from './types';

const BITS_PER_BYTE = 'bits_per_byte';

interface SharedTask {
  id: string;
  title: string;
  info: TaskInfo;
  pairs: Pair[];
  headline: Tested;
  entersMeans: boolean;
}

interface Group {
  label: string;
  tasks: SharedTask[];
}

/**
 * Compares two runs item by item. A `sequential` verdict holds however often it was looked at, and is the default if
 * either run was made to stop at one. Throws a UserError if the runs share nothing.
 */
export function compareResults(a: Result, b: Result, { sequential = [a, b].some(ranUntilDecided) } = {}): Comparison {
  const names = distinctNames(a, b);
  const { shared, warnings, protocolsDiffer } = findSharedTasks(a, b, names, sequential);
  if (shared.length === 0) {
    const advice = 'Run both on the same tasks with the same seed.';
    throw new UserError([`${names.a} and ${names.b} have nothing to compare.`, ...warnings, advice].join(' '));
  }

  const adjusted = holm(shared.map(({ headline }) => headline.test.p));
  const tasks = shared.map((task, index): TaskDifference => ({
    id: task.id,
    ...describeDifference(task.title, task.headline, { p: adjusted[index], size: shared.length }),
    flipped: findFlips(task),
  }));

  const compareMean = (label: string, measures: Measure[]): Difference[] => {
    const tested = testMeasure(meanOf(measures), sequential);
    return tested ? [describeDifference(label, tested)] : [];
  };
  const groups = groupTasks(a, shared);
  const averages = groups.flatMap(({ label, tasks }) =>
    compareMean(
      label,
      tasks.map(({ headline }) => headline.measure),
    ),
  );
  const sizes = groups.map(({ tasks }) => tasks.length);
  const lead = Math.max(0, sizes.indexOf(Math.max(...sizes)));
  const { id: _id, flipped: _flipped, ...firstTask } = tasks[0];
  const headline = averages.at(lead) ?? firstTask;
  const leadTasks = groups.at(lead)?.tasks ?? [shared[0]];
  const bitsPerByte = compareMean('Bits per byte', leadTasks.flatMap(measureBitsPerByte)).at(0);

  const grounds = { names, headline, ...(bitsPerByte && { bitsPerByte }), protocolsDiffer };
  return { verdict: writeVerdict(grounds), ...grounds, averages, tasks, sequential, warnings };
}

function ranUntilDecided({ recipe }: Result): boolean {
  return recipe?.subset.untilDecided === true;
}

/** Adds to the names the first thing that tells the runs apart. */
function distinctNames(a: Result, b: Result): Record<Side, string> {
  if (nameOf(a) !== nameOf(b)) return { a: nameOf(a), b: nameOf(b) };
  const traits: ((result: Result) => string | undefined)[] = [
    ({ model }) => model?.dtype,
    ({ model }) => (model?.step === undefined ? undefined : `step ${model.step}`),
    ({ model }) => model?.revision?.slice(0, 7),
    ({ runtime }) => runtime?.device,
    ({ runtime }) => runtime?.engine,
  ];
  const trait = traits.find((of) => of(a) !== undefined && of(b) !== undefined && of(a) !== of(b));
  return { a: `${nameOf(a)} (${trait?.(a) ?? 'A'})`, b: `${nameOf(b)} (${trait?.(b) ?? 'B'})` };
}

function findSharedTasks(
  a: Result,
  b: Result,
  names: Record<Side, string>,
  sequential: boolean,
): { shared: SharedTask[] } & Pick<Comparison, 'warnings' | 'protocolsDiffer'> {
  const shared: SharedTask[] = [];
  const differences: string[] = [];
  const remarks = [...noteUnshared(a, b, names.a), ...noteUnshared(b, a, names.b)];

  for (const [id, task] of Object.entries(a.tasks)) {
    if (!Object.hasOwn(b.tasks, id)) continue;
    // An import may not know the subjects' full sizes.
    const { info } = task.info.data.digest === undefined ? b.tasks[id] : task;
    const title = titleOf(a, id);
    const obstacle = obstacleTo(task, b.tasks[id]);
    if (obstacle) {
      remarks.push(`${title} is left out: ${obstacle}.`);
      continue;
    }
    const { pairs, protocolDifferences, remarks: taskRemarks } = pairTask(task, b.tasks[id], names);
    if (taskRemarks.length > 0) remarks.push(`${title}: ${taskRemarks.join('; ')}.`);
    const headline = testMeasure(measureTask(info, pairs, info.metrics[0]), sequential);
    if (!headline) {
      remarks.push(`${title} is left out: the runs share too few scored items.`);
      continue;
    }
    if (protocolDifferences.length > 0) {
      differences.push(`The protocols of ${title} differ: ${protocolDifferences.join('; ')}.`);
    }
    for (const side of ['a', 'b'] as const) {
      const { notices } = { a, b }[side].tasks[id];
      remarks.push(...notices.map((notice) => `${title}, ${names[side]}: ${notice}`));
    }
    const entersMeans = reasonLeftOut(a, id) === undefined && reasonLeftOut(b, id) === undefined;
    shared.push({ id, title, info, pairs, headline, entersMeans });
  }

  const thinking = [a, b].map(({ recipe }) => recipe?.settings.thinking);
  if (thinking.includes(true) && thinking.includes(false) && shared.some(({ info }) => info.kind !== 'choice')) {
    differences.push(`The protocols differ: only ${thinking[0] ? names.a : names.b} was allowed to think.`);
  }
  return { shared, warnings: [...differences, ...remarks], protocolsDiffer: differences.length > 0 };
}

function noteUnshared(own: Result, other: Result, name: string): string[] {
  const ids = Object.keys(own.tasks).filter((id) => !Object.hasOwn(other.tasks, id));
  return ids.length > 0 ? [`Only ${name} has ${ids.join(', ')}.`] : [];
}

/** The suites' averages over what is shared. Tasks of no average get a plain mean. */
function groupTasks({ suiteInfo }: Result, shared: readonly SharedTask[]): Group[] {
  const eligible = shared.filter(({ entersMeans }) => entersMeans);
  const groups = Object.values(suiteInfo).flatMap((suite) =>
    suite.averages.flatMap((average) => {
      const tasks = eligible.filter(({ id }) => average.tasks.includes(id));
      const label = `${suite.title} ${labelAverage(average, tasks.length)}`;
      const ids = tasks.map(({ id }) => id);
      return tasks.length > 1 && !repeatsWholeAverage(suite, average, ids) ? [{ label, tasks }] : [];
    }),
  );
  if (groups.length > 0 || eligible.length < 2) return groups;
  return [{ label: `Mean of ${eligible.length} tasks`, tasks: eligible }];
}

function measureBitsPerByte({ info, pairs }: SharedTask): Measure | [] {
  const metric = info.metrics.slice(1).find(({ name }) => name === BITS_PER_BYTE);
  return (metric && measureTask(info, pairs, metric)) ?? [];
}

function findFlips({ info, pairs }: SharedTask): TaskDifference['flipped'] {
  const flipped: TaskDifference['flipped'] = { a: [], b: [] };
  const { name, kind } = info.metrics[0];
  if (kind !== 'proportion') return flipped;
  for (const pair of pairs) {
    const [a, b] = [valueOf(pair.a, name), valueOf(pair.b, name)];
    if (a !== undefined && b !== undefined && a !== b) flipped[a > b ? 'a' : 'b'].push(pair.a.id);
  }
  return flipped;
}
