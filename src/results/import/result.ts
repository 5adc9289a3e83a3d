import * as v from 'valibot';
import { UserError } from '../../core/errors';
import type { Sample } from '../../core/sample';
import { sum } from '../../stats/interval';
import { buildResult, buildTaskResult } from '../build';
import { formatCount } from '../format';
import { RESULT_FORMAT, RESULT_VERSION, ResultSchema } from '../schema';
import type { Result, TaskInfo } from '../schema';
import { isScored, unitsOf, valueOf } from '../score';

const MAX_TASKS = 1000;
export const MAX_METRICS = 32;
/** Far beyond any loss or weight, and small enough that sums of squares stay finite. */
const MAX_MAGNITUDE = 1e30;

const HeaderSchema = v.object({ format: v.literal(RESULT_FORMAT), version: v.unknown() });

export function isOurResult(json: unknown): json is v.InferOutput<typeof HeaderSchema> {
  return v.is(HeaderSchema, json);
}

/** Checks a parsed result file. Its scores are computed again from its samples, so the two cannot disagree. */
export function checkResult(json: unknown, fileName: string): Result {
  if (isOurResult(json) && typeof json.version === 'number' && json.version > RESULT_VERSION) {
    throw new UserError(`${fileName} has format version ${json.version}. Update Pocket Eval to open it.`);
  }
  const parsed = v.safeParse(ResultSchema, json, { abortEarly: true });
  if (!parsed.success) throw invalid(fileName, describeIssue(parsed.issues[0]));

  const { tasks, suiteInfo } = parsed.output;
  const averages = Object.values(suiteInfo).flatMap((suite) => suite.averages);
  if (
    Math.max(
      Object.keys(tasks).length,
      sum(averages, ({ tasks }) => tasks.length),
    ) > MAX_TASKS
  ) {
    throw invalid(fileName, `it or its averages list more than ${formatCount(MAX_TASKS)} tasks`);
  }
  const rebuilt = Object.entries(tasks).map(([id, { info, samples, seconds }]) => {
    const fault = findFault(info, samples);
    if (fault) throw invalid(fileName, `in ${id}, ${fault}`);
    return [id, buildTaskResult(info, samples, seconds)] as const;
  });
  return buildResult({ ...parsed.output, tasks: Object.fromEntries(rebuilt) });
}

/** Without the value itself, which may be megabytes of anyone's text. */
export function describeIssue(issue: v.BaseIssue<unknown>): string {
  const place = v.getDotPath(issue)?.slice(0, 200) ?? 'its content';
  return issue.input === undefined ? `${place} is missing` : `${place} is not a valid ${issue.expected ?? issue.type}`;
}

function invalid(fileName: string, fault: string): UserError {
  return new UserError(`${fileName} is not a valid result: ${fault}. Export it again from where it was made.`);
}

/** What the schema cannot say, and the statistics rely on. */
export function findFault({ metrics }: TaskInfo, samples: readonly Sample[]): string | undefined {
  if (metrics.length > MAX_METRICS) return `there are more than ${MAX_METRICS} metrics`;
  const ids = new Set<string>();
  for (const sample of samples) {
    if (ids.has(sample.id)) return `item ${sample.id} appears twice`;
    ids.add(sample.id);
    if (isScored(sample) && valueOf(sample, metrics[0].name) !== sample.score) {
      return `the score of item ${sample.id} is not its ${metrics[0].name}`;
    }
    if (!within(sample.chance ?? 0, 0, 1)) return `the chance of item ${sample.id} is out of range`;
    for (const { name, kind } of metrics) {
      const value = valueOf(sample, name) ?? 0;
      const units = unitsOf(sample, name);
      const valid = kind === 'proportion' ? within(value, 0, 1) : within(value, -MAX_MAGNITUDE, MAX_MAGNITUDE);
      if (!valid || !(units === 0 || within(units, 1 / MAX_MAGNITUDE, MAX_MAGNITUDE))) {
        return `the ${name} of item ${sample.id} is out of range`;
      }
    }
  }
  return undefined;
}

function within(value: number, least: number, most: number): boolean {
  return value >= least && value <= most;
}
