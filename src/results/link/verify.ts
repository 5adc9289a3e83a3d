import type { Recipe } from '../../core/recipe';
import type { Sample } from '../../core/sample';
import { isOwnTask } from '../../suites/custom/id';
import { nameOf } from '../build';
import { countOf, formatCount } from '../format';
import type { Result, TaskResult } from '../schema';
import { checkClaims, type ScoreAgreement } from './claims';
import { marksOf } from './read';
import { ROUNDING } from './rounding';
import type { SharedRun, SharedTask } from './schema';

const CHECK_ITEMS = 20;
/** In nats: the margin within which two devices may order a pair of choices differently. */
const NEAR_TIE = { full: 0.01, reduced: 0.1 };
/** Items may fail on one device alone. A larger share of them could be a way to leave wrong answers out. */
const MOST_FAILED_SHARE = 0.01;

export type ItemAgreement = 'same' | 'near-tie' | 'different' | 'unscored';

export interface TaskAgreement {
  id: string;
  title: string;
  items: { id: string; agreement: ItemAgreement }[];
  /** Why the task could not be checked. */
  problem?: string;
}

export interface Agreement {
  /** Something was checked, and nothing differed. */
  verified: boolean;
  /** Whether it was the link's whole recipe that ran again. */
  whole: boolean;
  summary: string;
  counts: Record<ItemAgreement, number>;
  tasks: TaskAgreement[];
  /** The link's scores and averages for which all items ran again. */
  scores: ScoreAgreement[];
}

/**
 * The link's recipe cut to its first 20 items, dealt out over the tasks. Undefined if the link has no items to check
 * them against. For the full run, use `run.recipe`.
 */
export function checkRecipe({ recipe, tasks }: SharedRun): Recipe | undefined {
  const checkable = tasks.filter((task) => marksOf(task).length > 0);
  if (!recipe || checkable.length === 0) return undefined;
  const counts = new Map<string, number>();
  let left = CHECK_ITEMS;
  for (let turn = 0; turn < CHECK_ITEMS; turn++) {
    for (const { id, n } of checkable) {
      if (turn < n && left-- > 0) counts.set(id, turn + 1);
    }
  }
  const shards = recipe.subset.shard?.count ?? 1;
  const limits = Object.fromEntries([...counts].map(([id, count]) => [id, count * shards]));
  return { ...recipe, tasks: [...counts.keys()], subset: { ...recipe.subset, limits } };
}

/** Sets a re-run beside a link, on the tasks that the re-run was asked for. */
export function agreementWith(run: SharedRun, rerun: Result): Agreement {
  const mismatch = findMismatch(run, rerun);
  const margin = /16|int8|q8|quantized/.test(run.dtype ?? '') ? NEAR_TIE.reduced : NEAR_TIE.full;
  const tasks = run.tasks.flatMap((task): TaskAgreement[] => {
    const { id, title } = task;
    if (Object.hasOwn(rerun.unavailable, id)) return [{ id, title, items: [], problem: rerun.unavailable[id].reason }];
    if (!Object.hasOwn(rerun.tasks, id)) return [];
    if (mismatch) return [{ id, title, items: [], problem: mismatch }];
    return [{ id, title, items: [], ...checkTask(task, rerun.tasks[id], margin) }];
  });

  const counts = { same: 0, 'near-tie': 0, different: 0, unscored: 0 };
  for (const { agreement } of tasks.flatMap(({ items }) => items)) counts[agreement] += 1;
  const whole = isWhole(run, rerun);
  const movable = new Map(Object.entries(rerun.tasks).map(([id, task]) => [id, movableIn(run, id, task, margin)]));
  const claims = mismatch ? { scores: [], unmatched: [] } : checkClaims(run, rerun, { movable, margin });
  const { scores } = claims;
  const unmatched = whole ? claims.unmatched : [];

  const checked = counts.same + counts['near-tie'] + scores.length > 0;
  const faultless = tasks.every(({ problem }) => problem === undefined) && scores.every(({ same }) => same);
  const verified = checked && faultless && counts.different === 0 && unmatched.length === 0;
  const summary = mismatch ?? summarise({ counts, tasks, scores }, unmatched);
  return { verified, whole, summary, counts, tasks, scores };
}

function isWhole({ recipe, tasks }: SharedRun, rerun: Result): boolean {
  const extentOf = (of?: Recipe): string => JSON.stringify([of?.tasks, of?.subset.limit, of?.subset.limits]);
  const ranAgain = ({ id, n }: SharedTask): boolean => Object.hasOwn(rerun.tasks, id) && rerun.tasks[id].n >= n;
  return extentOf(recipe) === extentOf(rerun.recipe) || tasks.every(ranAgain);
}

/** Near-ties, unless the link's bit agrees, and the few items that only one of the runs could score. */
function movableIn({ tasks }: SharedRun, id: string, { samples }: TaskResult, margin: number): Set<number> {
  const task = tasks.find((each) => each.id === id);
  const marks = task ? marksOf(task) : [];
  const ties = positionsIn(samples, (sample, at) => marks[at] !== (sample.score === 1) && isNearTie(sample, margin));
  const failed = scoredByOne(samples, marks);
  return new Set([...ties, ...(failed.length <= MOST_FAILED_SHARE * samples.length ? failed : [])]);
}

/** An item without a bit is taken as one that the link scored. */
function scoredByOne(samples: readonly Sample[], marks: readonly (boolean | undefined)[]): number[] {
  return positionsIn(samples, ({ score }, at) => (score === null) !== (at < marks.length && marks[at] === undefined));
}

function positionsIn(samples: readonly Sample[], holds: (sample: Sample, position: number) => boolean): number[] {
  return samples.flatMap((sample, position) => (holds(sample, position) ? position : []));
}

function findMismatch({ name, recipe, dtype }: SharedRun, rerun: Result): string | undefined {
  const identify = ({ model, subset, settings }: Recipe): string =>
    JSON.stringify([model.source.id, subset.seed, subset.ids, subset.shard, settings.maxNewTokens, settings.thinking]);
  if (!recipe || !rerun.recipe || identify(recipe) !== identify(rerun.recipe))
    return 'The runs have different recipes.';
  if (recipe.model.source.kind === 'hub' && name !== nameOf(rerun)) {
    return `The link is headed ${name}, but its recipe runs ${nameOf(rerun)}.`;
  }
  if (dtype !== rerun.model?.dtype) return `The link ran at ${dtype}, and this run at ${rerun.model?.dtype}.`;
  return undefined;
}

function checkTask(task: SharedTask, rerun: TaskResult, margin: number): Partial<TaskAgreement> {
  if (task.version !== rerun.info.version) return { problem: 'Its protocol has changed since the link was made.' };
  if (!isDescribedAs(task, rerun)) return { problem: `The link describes another task than ${task.id}.` };
  if (!task.items) return {};
  if (!rerun.info.data.digest?.startsWith(task.items.data)) return { problem: 'The link was made with other data.' };

  const marks = marksOf(task);
  const items = rerun.samples
    .slice(0, marks.length)
    .map((sample, position) => ({ id: sample.id, agreement: agree(sample, marks[position], margin) }));
  if (!scoreFitsMarks(task, marks, rerun)) return { items, problem: "The link's score is not that of its items." };

  const disputed = scoredByOne(rerun.samples.slice(0, marks.length), marks).length;
  // A short check sees only the first of the items that the link leaves out.
  const suspected = rerun.n < task.n && disputed > 0 ? Math.max(disputed, task.items.unscored.length) : disputed;
  if (suspected <= MOST_FAILED_SHARE * task.n) return { items };
  return { items, problem: `Only one of the two runs has a score for ${countOf(disputed, 'item')}.` };
}

function isDescribedAs({ id, title, metric, kind, n, protocol }: SharedTask, rerun: TaskResult): boolean {
  const { info } = rerun;
  // Own questions are titled by their file's name, and the protocol's wording depends on which items ran.
  const isTitled = title === info.title || isOwnTask(id);
  const isPosed = n === rerun.n ? protocol === rerun.protocol : protocol.endsWith(info.protocol);
  return isTitled && isPosed && metric === info.metrics[0].name && kind === info.metrics[0].kind;
}

/** Where the score is a plain share of right answers, it can be recounted from the link alone. */
function scoreFitsMarks({ score, n }: SharedTask, marks: readonly (boolean | undefined)[], rerun: TaskResult): boolean {
  // Over a whole split, weighting subjects by their size weights all items alike.
  const isEven = rerun.info.average === 'micro' && n === rerun.info.data.rows && !marks.includes(undefined);
  const isShare = rerun.samples.every(({ subject, gold }) => (isEven || subject === undefined) && gold !== undefined);
  if (!score || !isShare) return true;
  const scored = marks.filter((mark) => mark !== undefined);
  return Math.abs(scored.filter(Boolean).length / scored.length - score.value) < ROUNDING.proportion;
}

function agree(sample: Sample, mark: boolean | undefined, margin: number): ItemAgreement {
  if (mark === undefined || sample.score === null) return 'unscored';
  if (mark === (sample.score === 1)) return 'same';
  return isNearTie(sample, margin) ? 'near-tie' : 'different';
}

function isNearTie({ loglikelihoods, gold }: Sample, margin: number): boolean {
  if (!loglikelihoods || gold === undefined) return false;
  const bestOther = Math.max(...loglikelihoods.filter((_, index) => index !== gold));
  return Math.abs(loglikelihoods[gold] - bestOther) < margin;
}

function summarise(
  { counts, tasks, scores }: Pick<Agreement, 'counts' | 'tasks' | 'scores'>,
  unmatched: string[],
): string {
  const checked = counts.same + counts['near-tie'] + counts.different;
  const sentences = tasks.flatMap(({ title, problem }) => (problem ? [`${title} is not verified. ${problem}`] : []));
  if (unmatched.length > 0) sentences.push(`This run has no score on as many items for ${unmatched.join(', ')}.`);
  if (scores.length > 0) {
    const same = scores.filter((score) => score.same).length;
    sentences.unshift(`${same} of ${countOf(scores.length, 'score')} came out the same.`);
  }
  if (checked > 0) {
    const ties = counts['near-tie'] > 0 ? `, counting ${countOf(counts['near-tie'], 'near-tie')}` : '';
    sentences.unshift(`${formatCount(checked - counts.different)} of ${countOf(checked, 'item')} agree${ties}.`);
  }
  return sentences.join(' ') || 'Nothing could be checked.';
}
