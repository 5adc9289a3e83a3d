import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Sample } from '../../core/sample';
import { estimateMean, sum } from '../../stats/interval';
import { nameOf } from '../build';
import { nativeName } from '../lm-eval-names';
import type { Result, TaskInfo, TaskResult } from '../schema';
import { isScored, scoreSamples, unitsOf } from '../score';
import { estimate } from '../../stats/tally';
import { jsonLines, Names, originOf, splitBySubject } from './lm-eval-parts';

/** One of the harness's tasks or groups. */
interface Entry {
  name: string;
  taskId: string;
  task: TaskResult;
  samples: Sample[];
  rows: number;
  subtasks: string[];
}

const hashOf = (text: string): string => bytesToHex(sha256(utf8ToBytes(text)));

/** The files that `lm_eval --log_samples` writes, by name. It has no failed or pending items, so those are left out. */
export function toLmEvalResults(result: Result): Record<string, string> {
  const names = new Names();
  const entries = Object.entries(result.tasks).flatMap(([id, task]) =>
    task.score ? listEntries(id, task, names) : [],
  );
  const tasks = entries.filter(({ subtasks }) => subtasks.length === 0);
  const groups = entries.filter(({ subtasks }) => subtasks.length > 0);
  const byName = (list: Entry[], value: (entry: Entry) => unknown): object =>
    Object.fromEntries(list.map((entry) => [entry.name, value(entry)]));
  const date = new Date(result.createdAt ?? 0);

  const summary = {
    results: byName(entries, describeScores),
    ...(groups.length > 0 && { groups: byName(groups, describeScores) }),
    group_subtasks: byName(groups, ({ subtasks }) => subtasks),
    configs: byName(tasks, ({ name, taskId, task: { protocol, labels, notices } }) => ({
      task: name,
      metadata: { pocket_eval_task: taskId, protocol, labels, notices },
    })),
    versions: byName(entries, ({ task }) => task.info.version),
    'n-shot': byName(tasks, ({ task, samples }) =>
      samples.some(({ changes }) => changes?.length) ? undefined : task.info.shots,
    ),
    higher_is_better: byName(entries, ({ task }) =>
      Object.fromEntries(task.info.metrics.map(({ name, kind }) => [name, kind === 'proportion'])),
    ),
    'n-samples': byName(tasks, ({ rows, samples }) => ({ original: rows, effective: samples.filter(isScored).length })),
    config: {
      model: 'pocket-eval',
      model_num_parameters: result.model?.parameters,
      model_dtype: result.model?.dtype,
      model_revision: result.model?.revision,
      device: result.runtime?.device,
    },
    date: date.getTime() / 1000,
    model_source: 'pocket-eval',
    model_name: nameOf(result),
    total_evaluation_time_seconds: String(sum(Object.values(result.tasks), ({ seconds }) => seconds)),
  };

  const stamp = `${date.toJSON()?.slice(0, 23).replaceAll(':', '-')}000`;
  const sampleFiles = tasks.map(({ name, taskId, task, samples }) => {
    const lines = samples
      .filter(isScored)
      .map((sample, position) => describeSample(taskId, task.info, sample, position));
    return [`samples_${name}_${stamp}.jsonl`, jsonLines(lines)];
  });
  return { [`results_${stamp}.json`]: `${JSON.stringify(summary, null, 2)}\n`, ...Object.fromEntries(sampleFiles) };
}

function listEntries(taskId: string, task: TaskResult, names: Names): Entry[] {
  const { rows, subjectSizes } = task.info.data;
  const name = names.take(nativeName(taskId) ?? `pocket_eval_${taskId}`);
  const whole = { name, taskId, task, samples: task.samples, rows, subtasks: [] };
  if (task.samples.every(({ subject }) => subject === undefined)) return [whole];

  const subjects = splitBySubject(task.samples).map(([subject, samples]) => {
    const rows = Object.hasOwn(subjectSizes, subject) ? subjectSizes[subject] : samples.length;
    return { ...whole, name: names.take(name, subject), samples, rows };
  });
  return [{ ...whole, subtasks: subjects.map(({ name }) => name) }, ...subjects];
}

function describeScores({ name, task: { info }, samples }: Entry): object {
  const scores = info.metrics.flatMap((metric) => {
    const evidence = scoreSamples(info, samples, metric).evidence();
    if (!evidence) return [];
    const error = metric.kind === 'perplexity' ? undefined : estimateMean(evidence.measured)?.standardError;
    return [
      [`${metric.name},none`, estimate(evidence, metric.kind).value],
      [`${metric.name}_stderr,none`, error ?? 'N/A'],
    ];
  });
  return { name, alias: name, sample_len: samples.filter(isScored).length, ...Object.fromEntries(scores) };
}

function describeSample(taskId: string, info: TaskInfo, sample: Sample, position: number): object {
  const doc = { ...originOf(taskId, sample), ...(sample.changes && { pocket_eval_changes: sample.changes }) };
  const requests = describeRequests(sample);
  const target = String(sample.gold ?? sample.answers?.[0] ?? sample.continuations?.[0] ?? '');
  const metrics = info.metrics.map(({ name }) => name).filter((name) => Object.hasOwn(sample.metrics, name));
  return {
    ...Object.fromEntries(metrics.map((name) => [name, describeValue(sample, name)])),
    doc_id: /^\d{1,15}$/.test(sample.id) && sample.subject === undefined ? Number(sample.id) : position,
    doc,
    target,
    arguments: Object.fromEntries(requests.map(({ input }, index) => [`gen_args_${index}`, input])),
    resps: requests.map(({ raw }) => [raw]),
    filtered_resps: requests.map(({ filtered }) => filtered),
    filter: 'none',
    metrics,
    doc_hash: hashOf(JSON.stringify(doc, null, 2)),
    prompt_hash: hashOf(requests[0]?.input.arg_0 ?? ''),
    target_hash: hashOf(target),
  };
}

/** The harness lists a pooled metric's units, such as IFEval's instructions. */
function describeValue(sample: Sample, metric: string): number | boolean[] {
  const { instructions, metrics } = sample;
  if (!instructions || !metric.startsWith('inst_level') || unitsOf(sample, metric) !== instructions.length) {
    return metrics[metric];
  }
  return instructions.map(({ strict, loose }) => (metric.includes('loose') ? loose : strict));
}

interface Request {
  input: { arg_0: string; arg_1: unknown };
  raw: unknown;
  filtered: unknown;
}

function describeRequests({
  prompt,
  contexts,
  continuations,
  loglikelihoods,
  response,
  prediction,
  score,
}: Sample): Request[] {
  if (!continuations || !loglikelihoods) {
    if (prompt === undefined) return [];
    return [{ input: { arg_0: prompt, arg_1: {} }, raw: response ?? '', filtered: prediction ?? response ?? '' }];
  }
  return continuations.map((continuation, index) => {
    // Whether a choice is the greedy one is recorded only where it is the score, as in LAMBADA.
    const greedy = continuations.length === 1 && score === 1 ? 'True' : 'False';
    const answer = [String(loglikelihoods[index]), greedy];
    return { input: { arg_0: contexts?.[index] ?? prompt ?? '', arg_1: continuation }, raw: answer, filtered: answer };
  });
}
