import * as v from 'valibot';
import { firstMmluRow, MMLU_SIZES } from '../../benchmarks/mmlu-subjects';
import { UserError } from '../../core/errors';
import type { Sample } from '../../core/sample';
import type { Metric, Task } from '../../core/task';
import { SUITES, TASKS } from '../../suites';
import { BITS_PER_BYTE, bitsPerByte } from '../../suites/choice';
import { buildResult, buildTaskResult, describeSuites, describeTask } from '../build';
import { nativeName, NORMALISED } from '../lm-eval-names';
import { lastNameOfPath } from '../publishable';
import type { Result, TaskInfo, TaskResult } from '../schema';
import { parsePythonJson, readExchange, readLines, readMetrics } from './lm-eval-line';
import type { Line } from './lm-eval-line';
import { findFault, MAX_METRICS } from './result';

export interface TextFile {
  name: string;
  text: string;
}

const SummarySchema = v.object({
  results: v.object({}),
  model_name: v.optional(v.string()),
  'n-shot': v.optional(v.record(v.string(), v.nullable(v.pipe(v.number(), v.integer(), v.minValue(0)))), {}),
  'n-samples': v.optional(
    v.record(v.string(), v.object({ original: v.pipe(v.number(), v.integer(), v.minValue(0)) })),
    {},
  ),
});
type Summary = v.InferOutput<typeof SummarySchema>;

/** The samples of one of our tasks, which the harness may have written to a file a subject. */
interface Gathered {
  task?: Task;
  /** The harness's name for the first of them. */
  name: string;
  samples: Sample[];
}

/** One run of the harness: its samples files, and its results file if that is to hand, for the model's name. */
export function importLmEval(sampleFiles: readonly TextFile[], summaryFile?: TextFile): Result {
  const summary = summaryFile && readSummary(summaryFile);
  const gathered = new Map<string, Gathered>();
  for (const file of sampleFiles) {
    const lines = readLines(file.text, file.name);
    const name = file.name.replace(/^(.*[/\\])?(samples_)?/, '').replace(/(_\d{4}-\d\d-\d\dT.*)?\.jsonl$/i, '');
    const { id, task, subject } = identify(name, lines[0]);
    const entry = gathered.get(id) ?? { task, name, samples: [] };
    gathered.set(id, entry);
    for (const line of lines) entry.samples.push(readSample(line, name, subject));
  }
  const tasks = [...gathered].map(([id, entry]) => [id, buildTask(id, entry, summary)] as const);
  return buildResult({
    name: lastNameOfPath(summary?.model_name ?? '') || 'lm-eval run',
    suiteInfo: describeSuites(SUITES),
    tasks: Object.fromEntries(tasks),
  });
}

function readSummary({ name, text }: TextFile): Summary {
  const parsed = v.safeParse(SummarySchema, parsePythonJson(text, name), { abortEarly: true });
  if (parsed.success) return parsed.output;
  throw new UserError(`${name} is not a results file of lm-eval. Import its samples files without it.`);
}

function identify(name: string, { doc }: Line): { id: string; task?: Task; subject?: string } {
  if (doc.pocket_eval_task) {
    return { id: doc.pocket_eval_task, task: TASKS.find(({ id }) => id === doc.pocket_eval_task) };
  }
  const whole = TASKS.find(({ id }) => nativeName(id) === name);
  if (whole) return { id: whole.id, task: whole };

  const [, group, subject] = /^(mmlu|bbh_cot_fewshot)_(.+)$/.exec(name) ?? [];
  // The harness has many other tasks whose names start like MMLU's subjects, such as `mmlu_pro_law`.
  const isSubject = group === 'mmlu' ? Object.hasOwn(MMLU_SIZES, subject) : group !== undefined;
  const task = isSubject ? TASKS.find(({ id }) => nativeName(id) === group) : undefined;
  return task ? { id: task.id, task, subject } : { id: `lm-eval/${name}` };
}

/** The headline is not known until all of a task's samples are read, so the score is filled in later. */
function readSample(line: Line, name: string, fileSubject?: string): Sample {
  const { doc } = line;
  const subject = doc.pocket_eval_subject ?? fileSubject;
  const { metrics, weights } = readMetrics(line);
  return {
    id: idOf(line, name, fileSubject),
    ...(subject !== undefined && { subject }),
    outcome: 'answered',
    score: null,
    metrics,
    ...(Object.keys(weights).length > 0 && { weights }),
    ...(doc.pocket_eval_changes && { changes: doc.pocket_eval_changes }),
    ...readExchange(line),
  };
}

function idOf({ doc, doc_id: row }: Line, name: string, subject?: string): string {
  if (doc.pocket_eval_id) return doc.pocket_eval_id;
  if (subject) return name === `mmlu_${subject}` ? String(firstMmluRow(subject) + row) : `${subject}/${row}`;
  return String(name === 'ifeval' && typeof doc.key === 'number' ? doc.key : row);
}

function buildTask(id: string, { task, name, samples: unscored }: Gathered, summary?: Summary): TaskResult {
  for (const sample of unscored) addOurMetrics(sample, task);
  const recorded = (metric: string): boolean => unscored.every(({ metrics }) => Object.hasOwn(metrics, metric));
  const described = task
    ? describeTask(task, { rows: task.benchmark.expectedRows, subjectSizes: task.benchmark.subjectSizes ?? {} })
    : describeUnknown(name, unscored, summary);
  const [headline, ...others] = described.metrics;
  if (!recorded(headline.name)) {
    throw new UserError(
      `Not every sample of ${name} has a value for ${headline.name}. Run lm-eval without --predict_only.`,
    );
  }

  // The harness takes any number of shots under one name, and only its results file says how many.
  const isOurExport = name.startsWith('pocket_eval_');
  const shots = isOurExport ? described.shots : (summary?.['n-shot'][name] ?? undefined);
  const info: TaskInfo = { ...described, shots, metrics: [headline, ...others.filter(({ name }) => recorded(name))] };
  const samples = unscored.map((sample) => ({ ...sample, score: sample.metrics[headline.name] }));
  const fault = findFault(info, samples);
  if (fault) throw new UserError(`In the samples of ${id}, ${fault}. Import the files of one run at a time.`);
  return buildTaskResult(info, samples, 0);
}

function addOurMetrics({ metrics, prompt, contexts, continuations, loglikelihoods, gold }: Sample, task?: Task): void {
  if (task?.metrics.some(({ name }) => name === NORMALISED.ours) && Object.hasOwn(metrics, NORMALISED.theirs)) {
    metrics[NORMALISED.ours] = metrics[NORMALISED.theirs];
    Reflect.deleteProperty(metrics, NORMALISED.theirs);
  }
  const right = continuations?.length === 1 ? 0 : gold;
  if (right === undefined || !continuations || !loglikelihoods) return;
  const request = { context: contexts?.[right] ?? prompt ?? '', continuation: continuations[right] };
  const bits = bitsPerByte(request, loglikelihoods[right]);
  if (Number.isFinite(bits)) metrics[BITS_PER_BYTE.name] = bits;
}

/** A task that we do not have, from what its samples show. */
function describeUnknown(name: string, samples: readonly Sample[], summary?: Summary): TaskInfo {
  const candidates = Object.keys(samples[0].metrics).slice(0, MAX_METRICS);
  const found = candidates.flatMap((metric): Metric[] => {
    if (metric === BITS_PER_BYTE.name) return [BITS_PER_BYTE];
    if (metric === 'perplexity') return [{ name: metric, label: metric, kind: 'perplexity' }];
    const isShare = samples.every(({ metrics }) => metrics[metric] >= 0 && metrics[metric] <= 1);
    return isShare ? [{ name: metric, label: metric, kind: 'proportion' }] : [];
  });
  const headline = found.find(({ kind }) => kind === 'proportion') ?? found.at(0);
  if (!headline)
    throw new UserError(`The samples of ${name} have no score for each item. Import the other tasks without it.`);

  const isOurExport = name.startsWith('pocket_eval_');
  const rows = (isOurExport ? undefined : summary?.['n-samples'][name]?.original) ?? samples.length;
  return {
    title: name,
    version: 1,
    kind: samples[0].continuations ? 'choice' : 'generation',
    protocol: 'as lm-eval ran it',
    metrics: [headline, ...found.filter((metric) => metric !== headline)],
    average: 'micro',
    labels: [],
    benchmark: {
      id: name,
      split: 'as lm-eval ran it',
      expectedRows: rows,
      licence: 'not recorded',
      citation: '',
      ...(/gpqa/i.test(name) && { confidential: true }),
    },
    data: { rows, subjectSizes: {} },
  };
}
