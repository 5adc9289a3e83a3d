/** SWE-bench is graded in Docker, so patches go out to its harness and verdicts come back. */

import * as v from 'valibot';
import { UserError } from '../core/errors';
import type { Sample } from '../core/sample';
import { buildResult, buildTaskResult, nameOf } from './build';
import type { Result, TaskResult } from './schema';

export const SWE_BENCH = 'evosteer/swe-bench-verified';
export const HARNESS_COMMAND = 'swebench eval verified -p predictions.jsonl --run-id pocket-eval';

/** A report on all 500 instances is far under 1 MB. */
const MAX_REPORT_BYTES = 20_000_000;
/** Starts each label that an import adds, so that the next import can replace them. */
const LABEL = 'harness report: ';

const Ids = v.optional(v.array(v.string()), []);
const ReportSchema = v.object({
  submitted_ids: v.array(v.string()),
  resolved_ids: v.array(v.string()),
  unresolved_ids: Ids,
  empty_patch_ids: Ids,
  error_ids: Ids,
});
export type Report = v.InferOutput<typeof ReportSchema>;

export interface ReportCounts {
  /** The result's items. The others count only these, whatever else the report covers. */
  items: number;
  submitted: number;
  /** Submitted, and given any verdict. */
  graded: number;
  resolved: number;
}

function taskOf(result: Result): TaskResult {
  if (!Object.hasOwn(result.tasks, SWE_BENCH)) {
    throw new UserError(`This result has no SWE-bench patches. Run the task ${SWE_BENCH} first.`);
  }
  return result.tasks[SWE_BENCH];
}

/** The harness's predictions file. Items that failed on our side have no reply, and are left out. */
export function toPredictions(result: Result): string {
  // The harness builds folder names from this.
  const model_name_or_path = nameOf(result).replace(/[^\w./-]+|\.{2,}/g, '-');
  const written = taskOf(result).samples.filter(({ outcome }) => outcome !== 'failed');
  const lines = written.map(({ id, prediction = '' }) => ({
    instance_id: id,
    model_name_or_path,
    model_patch: prediction,
  }));
  return lines.map((line) => `${JSON.stringify(line)}\n`).join('');
}

export async function readReport(file: File): Promise<Report> {
  const advice = 'Choose the file named <model>.<run id>.json that the harness writes when it ends.';
  if (file.size > MAX_REPORT_BYTES) throw new UserError(`${file.name} is too large to be a report. ${advice}`);
  const report = v.safeParse(v.pipe(v.string(), v.parseJson(), ReportSchema), await file.text());
  if (report.success) return report.output;
  throw new UserError(`${file.name} is not a SWE-bench report, as it has no submitted_ids and resolved_ids. ${advice}`);
}

/** As on SWE-bench's leaderboard, an instance that the report does not list as resolved is not resolved. */
export function applyReport(result: Result, report: Report): { result: Result; counts: ReportCounts } {
  const task = taskOf(result);
  const verdicts = verdictsOf(report);
  const resolved = new Set(report.resolved_ids);
  const submitted = new Set([...report.submitted_ids, ...verdicts.keys()]);
  const count = (ids: { has(id: string): boolean }): number => task.samples.filter(({ id }) => ids.has(id)).length;
  const counts = { items: task.n, submitted: count(submitted), graded: count(verdicts), resolved: count(resolved) };
  if (counts.submitted === 0) {
    throw new UserError(
      "The report covers none of this run's instances. Give the harness this run's predictions file.",
    );
  }

  const samples = task.samples.map((sample): Sample => {
    if (sample.outcome === 'failed' && !verdicts.has(sample.id)) return sample;
    const score = Number(resolved.has(sample.id));
    const missing = submitted.has(sample.id) ? 'The harness did not run it.' : 'It was not submitted to the harness.';
    const outcome = sample.prediction === '' && score === 0 ? 'unparsed' : 'answered';
    const detail = verdicts.has(sample.id) ? verdicts.get(sample.id) : missing;
    return { ...sample, outcome, score, metrics: { resolved: score }, detail };
  });

  const labels = task.info.labels.filter((label) => !label.startsWith(LABEL));
  labels.push(`${LABEL}${counts.submitted} of ${counts.items} submitted`);
  if (counts.graded < counts.submitted) labels.push(`${LABEL}only ${counts.graded} graded`);
  if (samples.some(({ prediction, score }) => prediction === '' && score === 1)) {
    labels.push(`${LABEL}not of this run's patches`);
  }
  const graded = buildTaskResult({ ...task.info, labels }, samples, task.seconds);
  return { result: buildResult({ ...result, tasks: { ...result.tasks, [SWE_BENCH]: graded } }), counts };
}

/** Each graded instance, with why it is not resolved. */
function verdictsOf(report: Report): Map<string, string | undefined> {
  const said = (ids: string[], reason?: string): [string, string | undefined][] => ids.map((id) => [id, reason]);
  return new Map([
    ...said(report.empty_patch_ids, 'The patch was empty.'),
    ...said(report.error_ids, 'The harness reported an error, most often a patch that does not apply.'),
    ...said(report.unresolved_ids, 'The tests did not pass with the patch.'),
    ...said(report.resolved_ids),
  ]);
}

export function describeCounts({ items, submitted, graded, resolved }: ReportCounts): string {
  return `Resolved ${resolved} of ${items}. The report has ${submitted} of them submitted and ${graded} graded.`;
}
