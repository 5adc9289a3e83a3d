import * as v from 'valibot';
import { UserError } from '../../core/errors';
import type { Sample } from '../../core/sample';
import { parseJson } from './json';
import { describeIssue } from './result';

const optionalText = v.nullish(v.string());

const LineSchema = v.looseObject({
  doc_id: v.pipe(v.number(), v.integer()),
  doc: v.object({
    key: v.optional(v.unknown()),
    pocket_eval_task: optionalText,
    pocket_eval_id: optionalText,
    pocket_eval_subject: optionalText,
    pocket_eval_changes: v.optional(v.array(v.string())),
  }),
  target: v.unknown(),
  arguments: v.record(v.string(), v.object({ arg_0: v.string(), arg_1: v.optional(v.unknown()) })),
  resps: v.array(v.array(v.unknown())),
  filtered_resps: v.array(v.unknown()),
  filter: v.optional(v.string(), 'none'),
  /** Older versions of the harness do not list them. */
  metrics: v.optional(v.array(v.string())),
});

export type Line = v.InferOutput<typeof LineSchema>;

/** The lines of a samples file. It repeats each item for every filter, and the first is the task's main one. */
export function readLines(text: string, fileName: string): Line[] {
  const lines = text.split('\n').flatMap((line, index) => {
    if (line.trim() === '') return [];
    const place = `Line ${index + 1} of ${fileName}`;
    const parsed = v.safeParse(LineSchema, parsePythonJson(line, place), { abortEarly: true });
    if (parsed.success) return [parsed.output];
    throw new UserError(
      `${place} is not an lm-eval sample: ${describeIssue(parsed.issues[0])}. Give the files that --log_samples writes.`,
    );
  });
  if (lines.length === 0) throw new UserError(`${fileName} is empty. Give the files that --log_samples writes.`);
  return lines.filter(({ filter }) => filter === lines[0].filter);
}

/** Python writes NaN and Infinity, which JSON lacks. */
export function parsePythonJson(text: string, what: string): unknown {
  if (!/NaN|Infinity/.test(text)) return parseJson(text, what);
  let inString = false;
  const mended = text.replace(/\\.|"|NaN|-?Infinity/g, (token) => {
    if (token === '"') inString = !inString;
    return inString || token === '"' ? token : 'null';
  });
  return parseJson(mended, what);
}

/** Each metric's value. A list of verdicts, such as IFEval's instructions, is their mean with their count as its weight. */
export function readMetrics(line: Line): Required<Pick<Sample, 'metrics' | 'weights'>> {
  const names = line.metrics ?? Object.keys(line).filter((key) => !Object.hasOwn(LineSchema.entries, key));
  const metrics: [string, number][] = [];
  const weights: [string, number][] = [];
  for (const name of names) {
    const value = line[name];
    if (typeof value === 'boolean' || Number.isFinite(value)) metrics.push([name, Number(value)]);
    if (Array.isArray(value) && value.length > 0 && value.every((verdict) => typeof verdict === 'boolean')) {
      metrics.push([name, value.filter(Boolean).length / value.length]);
      weights.push([name, value.length]);
    }
  }
  return { metrics: Object.fromEntries(metrics), weights: Object.fromEntries(weights) };
}

const asText = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));

/** What was asked and answered. */
export function readExchange(line: Line): Partial<Sample> {
  const requests = Object.values(line.arguments);
  if (requests.length === 0) return {};
  const target = asText(line.target);
  if (typeof requests[0].arg_1 !== 'string') {
    const [response, prediction] = [line.resps[0]?.[0], line.filtered_resps[0]].map(asText);
    // The harness's word for a reply from which its pattern took nothing.
    const outcome = prediction === '[invalid]' ? 'unparsed' : 'answered';
    return { outcome, prompt: requests[0].arg_0, response, prediction, answers: [target] };
  }

  const contexts = requests.map(({ arg_0 }) => arg_0);
  const continuations = requests.map(({ arg_1 }) => asText(arg_1));
  const loglikelihoods = line.filtered_resps.map((answer) => Number(Array.isArray(answer) ? asText(answer[0]) : NaN));
  const complete = loglikelihoods.length === requests.length && loglikelihoods.every(Number.isFinite);
  const gold = complete && requests.length > 1 ? findGold(target, continuations, loglikelihoods, line.acc) : undefined;
  return {
    ...(new Set(contexts).size === 1 ? { prompt: contexts[0] } : { contexts }),
    continuations,
    ...(complete && { loglikelihoods }),
    ...(gold !== undefined && { gold }),
    chance: requests.length > 1 ? 1 / requests.length : 0,
  };
}

/** A target is an index in some tasks and text in others, so each reading is held against the recorded accuracy. */
function findGold(
  target: string,
  choices: readonly string[],
  values: readonly number[],
  acc: unknown,
): number | undefined {
  if (typeof acc !== 'number') return undefined;
  const picked = values.reduce((best, value, index) => (value > values[best] ? index : best), 0);
  if (acc === 1) return picked;
  if (choices.length === 2) return 1 - picked;
  const readings = [
    /^\d+$/.test(target) ? Number(target) : -1,
    choices.findIndex((text) => text.trim() === target.trim()),
  ];
  return readings.find((index) => index >= 0 && index < choices.length && index !== picked);
}
