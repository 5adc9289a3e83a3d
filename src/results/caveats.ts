import type { Sample } from '../core/sample';
import { countOf, formatCount } from './format';
import type { TaskInfo, TaskResult } from './schema';
import { isScored } from './score';

type Outcomes = TaskResult['outcomes'];
type Caveats = Pick<TaskResult, 'protocol' | 'labels' | 'notices' | 'comparable'>;

export const AWAITING_HARNESS = 'awaiting the harness';
const MOST_CHANGE_LABELS = 5;

/** How many samples record each departure from the protocol, commonest first. */
export function countChanges(samples: readonly Sample[]): [change: string, count: number][] {
  const counts = new Map<string, number>();
  for (const sample of samples) {
    for (const change of new Set(sample.changes)) counts.set(change, (counts.get(change) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1]);
}

/** Everything that has to be said beside a score. */
export function caveatsOf(info: TaskInfo, samples: readonly Sample[], outcomes: Outcomes): Caveats {
  const changes = countChanges(samples);
  const rowsAsExpected = info.data.rows === info.benchmark.expectedRows;
  const subjectLabels = labelMissingSubjects(info, samples);
  const shots = info.shots !== undefined && changes.length === 0 ? `${info.shots}-shot` : '';

  const labels = [...subjectLabels, ...info.labels, ...labelChanges(changes, samples.length)];
  if (info.approximate) labels.unshift('approximate');
  if (outcomes.pending > 0) labels.unshift(AWAITING_HARNESS);
  if (!rowsAsExpected) {
    labels.push(`data has ${countOf(info.data.rows, 'row')}, not ${formatCount(info.benchmark.expectedRows)}`);
  }
  if (outcomes.failed > 0) labels.push(`${countOf(outcomes.failed, 'item')} failed`);

  const scored = samples.filter(isScored);
  const mostlyChanged = scored.filter(({ changes }) => changes?.length).length > scored.length / 2;
  const notices = [info.approximate, noticeTies(scored), noticeNoAnswers(info, scored), noticeFailures(outcomes)];
  return {
    protocol: [shots, info.protocol].filter(Boolean).join(', '),
    labels,
    notices: notices.filter((notice) => notice !== undefined),
    comparable:
      rowsAsExpected && !info.approximate && subjectLabels.length === 0 && outcomes.pending === 0 && !mostlyChanged,
  };
}

function labelMissingSubjects({ data }: TaskInfo, samples: readonly Sample[]): string[] {
  const subjects = Object.keys(data.subjectSizes);
  const seen = new Set(samples.filter(({ outcome }) => outcome !== 'failed').map(({ subject }) => subject));
  seen.delete(undefined);
  // Part of a split, imported, does not say which subjects it lacks.
  if (subjects.length === 0 && seen.size > 0 && samples.length < data.rows) {
    return [`mean of the ${countOf(seen.size, 'subject')} given`];
  }
  const present = subjects.filter((subject) => seen.has(subject)).length;
  return present > 0 && present < subjects.length ? [`mean of ${present} of ${subjects.length} subjects`] : [];
}

function labelChanges(changes: readonly [string, number][], n: number): string[] {
  const labels = changes
    .slice(0, MOST_CHANGE_LABELS)
    .map(([change, count]) => (count === n ? change : `${change} (${formatCount(count)} of ${countOf(n, 'item')})`));
  const others = changes.length - labels.length;
  return others > 0 ? [...labels, countOf(others, 'other change')] : labels;
}

/**
 * A model with constant logits gives every token the same log-probability. Its choices then tie
 * whenever they have as many tokens as each other, as letters always do.
 */
function noticeTies(samples: readonly Sample[]): string | undefined {
  const choices = samples.map(({ loglikelihoods = [] }) => loglikelihoods).filter(({ length }) => length > 1);
  const tied = choices.filter((values) => values.every((value) => Math.abs(value - values[0]) < 1e-6)).length;
  // A few items repeat an option, and those tie for any model.
  if (tied === 0 || tied < Math.max(choices.length / 10, Math.min(3, choices.length))) return undefined;
  return (
    `All choices tie on ${formatCount(tied)} of ${countOf(choices.length, 'item')}, where the first one wins. ` +
    'The model may be giving constant output, so do not trust this score.'
  );
}

function noticeNoAnswers({ kind }: TaskInfo, samples: readonly Sample[]): string | undefined {
  // An episode that runs out of steps has still made its moves.
  const unanswered = samples.filter(({ outcome, response }) =>
    kind === 'episode' ? outcome === 'unparsed' : outcome !== 'answered' || response?.trim() === '',
  );
  if (unanswered.length <= samples.length / 2) return undefined;
  return (
    `Most replies (${formatCount(unanswered.length)} of ${formatCount(samples.length)}) were empty, unparsed or cut short, ` +
    'so this score says more about following the format than about knowing the answers.'
  );
}

function noticeFailures({ failed }: Outcomes): string | undefined {
  if (failed === 0) return undefined;
  return `${countOf(failed, 'item')} could not be scored. Such items are not counted as wrong: the interval covers both outcomes.`;
}
