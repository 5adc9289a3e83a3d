import type { Recipe } from '../../core/recipe';
import type { Sample } from '../../core/sample';
import { nameOf } from '../build';
import { scoreRows } from '../export/table';
import { countOf, formatCount, formatValue } from '../format';
import type { Result, TaskResult } from '../schema';
import { marksOf } from './read';
import type { SharedRun, SharedTask } from './schema';

const CHECK_ITEMS = 20;
/** In nats: the margin within which two devices may order a pair of choices differently. */
const NEAR_TIE = { full: 0.01, reduced: 0.1 };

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
  summary: string;
  counts: Record<ItemAgreement, number>;
  tasks: TaskAgreement[];
  /** The link's scores and averages for which all items ran again. */
  scores: { label: string; same: boolean }[];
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
  // A near-tie may move a score, and so may an item that failed.
  const scores = mismatch || counts['near-tie'] + counts.unscored > 0 ? [] : checkScores(run, rerun);
  const checked = counts.same + counts['near-tie'] + scores.length > 0;
  const faultless = tasks.every(({ problem }) => problem === undefined) && scores.every(({ same }) => same);
  const verified = checked && faultless && counts.different === 0;
  return { verified, summary: mismatch ?? summarise({ counts, tasks, scores }), counts, tasks, scores };
}

/** A score is held against a re-run of as many items. */
function checkScores({ averages, tasks }: SharedRun, rerun: Result): Agreement['scores'] {
  const rows = scoreRows(rerun);
  const claims = [
    ...averages.map((average) => ({ ...average, row: rows.find(({ title }) => title === average.label) })),
    ...tasks.map((task) => ({ ...task, label: task.title, row: rows.find(({ id }) => id === task.id) })),
  ];
  return claims.flatMap(({ label, n, score, row }) => {
    if (!score || !row?.score || row.n !== n) return [];
    return [{ label, same: formatValue(score.value, row.kind) === formatValue(row.score.value, row.kind) }];
  });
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
  if (!task.items) return {};
  if (!rerun.info.data.digest?.startsWith(task.items.data)) return { problem: 'The link was made with other data.' };

  const marks = marksOf(task);
  const items = rerun.samples
    .slice(0, marks.length)
    .map((sample, position) => ({ id: sample.id, agreement: agree(sample, marks[position], margin) }));
  return {
    items,
    ...(!scoreFitsMarks(task, marks, rerun) && { problem: "The link's score is not that of its items." }),
  };
}

/** Where the score is a plain share of right answers, it can be recounted from the link alone. */
function scoreFitsMarks({ score, n }: SharedTask, marks: readonly (boolean | undefined)[], rerun: TaskResult): boolean {
  // Over a whole split, weighting subjects by their size weights all items alike.
  const isEven = rerun.info.average === 'micro' && n === rerun.info.data.rows && !marks.includes(undefined);
  const isShare = rerun.samples.every(({ subject, gold }) => (isEven || subject === undefined) && gold !== undefined);
  if (!score || !isShare) return true;
  const scored = marks.filter((mark) => mark !== undefined);
  return Math.abs(scored.filter(Boolean).length / scored.length - score.value) < 0.00051;
}

function agree(sample: Sample, mark: boolean | undefined, margin: number): ItemAgreement {
  if (mark === undefined || sample.score === null) return 'unscored';
  if (mark === (sample.score === 1)) return 'same';
  const { loglikelihoods, gold } = sample;
  if (!loglikelihoods || gold === undefined) return 'different';
  const bestOther = Math.max(...loglikelihoods.filter((_, index) => index !== gold));
  return Math.abs(loglikelihoods[gold] - bestOther) < margin ? 'near-tie' : 'different';
}

function summarise({ counts, tasks, scores }: Pick<Agreement, 'counts' | 'tasks' | 'scores'>): string {
  const checked = counts.same + counts['near-tie'] + counts.different;
  const sentences = tasks.flatMap(({ title, problem }) => (problem ? [`${title} is not verified. ${problem}`] : []));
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
