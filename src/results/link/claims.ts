import type { Sample } from '../../core/sample';
import { buildResult, buildTaskResult } from '../build';
import { scoreRows, type ScoreRow } from '../export/table';
import type { Result } from '../schema';
import { ROUNDING } from './rounding';
import type { SharedRun, SharedScore } from './schema';

export interface ScoreAgreement {
  label: string;
  n: number;
  same: boolean;
  /** How far near-ties and failed items could have moved it. */
  slack: number;
}

export interface Leeway {
  /** By task id, the positions of the items that an honest author may have scored otherwise. */
  movable: ReadonlyMap<string, ReadonlySet<number>>;
  /** In nats. */
  margin: number;
}

/** Holds every score of a link against a re-run. `unmatched` names those that the re-run has no counterpart of. */
export function checkClaims(
  run: SharedRun,
  rerun: Result,
  { movable, margin }: Leeway,
): { scores: ScoreAgreement[]; unmatched: string[] } {
  const alike = onLinkedTasks(run, rerun);
  const [found, least, most] = [alike, moved(alike, movable, 0), moved(alike, movable, 1)].map(scoreRows);
  const claims = [
    ...run.averages.map((claim) => ({ ...claim, fits: (row: ScoreRow) => row.isAverage && row.title === claim.label })),
    ...run.tasks.map((claim) => ({ ...claim, label: claim.title, fits: (row: ScoreRow) => row.id === claim.id })),
  ];

  const scores: ScoreAgreement[] = [];
  const unmatched: string[] = [];
  for (const { label, n, score, fits } of claims) {
    const row = found.find(fits);
    if (row?.n !== n || Boolean(score) !== Boolean(row.score)) unmatched.push(label);
    else if (score && row.score) {
      const { value } = row.score;
      const drift = { proportion: 0, loss: margin, perplexity: margin * value }[row.kind];
      const [from, to] = [least, most].map((rows) => rows.find(fits)?.score?.value ?? value);
      const range = { from: Math.min(from, value - drift), to: Math.max(to, value + drift) };
      const same = isWithin(score, row.score, range, ROUNDING[row.kind]);
      scores.push({ label, n, same, slack: range.to - range.from });
    }
  }
  return { scores, unmatched };
}

function isWithin(
  claimed: SharedScore,
  found: SharedScore,
  { from, to }: { from: number; to: number },
  rounding: number,
): boolean {
  // An interval's ends move with its score, and also as its width changes.
  const isNear = (field: keyof SharedScore): boolean =>
    Math.abs((claimed[field] ?? 0) - (found[field] ?? 0)) <= 2 * (to - from) + rounding;
  const inRange = claimed.value >= from - rounding && claimed.value <= to + rounding;
  return inRange && isNear('low') && isNear('high') && isNear('chance');
}

/** The reader may have a benchmark that the author lacked or never reached, which the link's averages leave out. */
function onLinkedTasks({ tasks, unavailable }: SharedRun, rerun: Result): Result {
  const isLinked = (id: string, title: string): boolean =>
    tasks.length > 0 ? tasks.some((task) => task.id === id) : !unavailable.includes(title);
  const linked = Object.entries(rerun.tasks).filter(([id, { info }]) => isLinked(id, info.title));
  const others = Object.entries(rerun.tasks).map(([id, { info }]) => [id, { title: info.title, reason: '' }]);
  return buildResult({
    ...rerun,
    tasks: Object.fromEntries(linked),
    unavailable: { ...rerun.unavailable, ...Object.fromEntries(others) },
  });
}

/** The result, had every movable item got this score. */
function moved(result: Result, movable: Leeway['movable'], score: 0 | 1): Result {
  const tasks = Object.entries(result.tasks).map(([id, task]) => {
    const [{ name, kind }] = task.info.metrics;
    const positions = movable.get(id);
    if (kind !== 'proportion' || !positions?.size) return [id, task];
    const samples = task.samples.map((sample, position): Sample =>
      positions.has(position) ? { ...sample, outcome: 'answered', score, metrics: { [name]: score } } : sample,
    );
    return [id, buildTaskResult(task.info, samples, task.seconds)];
  });
  return buildResult({ ...result, tasks: Object.fromEntries(tasks) });
}
