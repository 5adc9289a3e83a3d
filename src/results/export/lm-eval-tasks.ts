import { stringify } from 'yaml';
import { UserError } from '../../core/errors';
import type { Sample } from '../../core/sample';
import { countOf, printable } from '../format';
import { nativeName, NORMALISED } from '../lm-eval-names';
import type { Result, TaskResult } from '../schema';
import { jsonLines, Names, originOf, splitBySubject } from './lm-eval-parts';

/** How the harness is to read a task's documents. Naming columns keeps its template engine away from the text. */
interface Layout {
  config: Record<string, string>;
  columns(sample: Sample): object;
}

interface Converted {
  name: string;
  files: Record<string, string>;
  note?: string;
}

/**
 * Task files with the very items and prompts of a run, so that a model too large for a browser can meet them.
 * Generation needs a scorer, so it is covered only where the harness has the task itself.
 */
export function toLmEvalTasks({ tasks }: Result): Record<string, string> {
  const names = new Names();
  const outcomes = Object.entries(tasks).map(([id, task]) => ({ id, converted: convert(id, task, names) }));
  const converted = outcomes.flatMap(({ converted }) => converted ?? []);
  if (converted.length === 0) {
    throw new UserError(
      'None of these tasks can run in lm-eval: only multiple-choice tasks and its own can be exported.',
    );
  }
  const notes = outcomes.flatMap(({ id, converted }) => {
    const note = converted ? converted.note : 'left out, as lm-eval has no scorer for it or its text is confidential';
    return note ? [`${id}: ${note}.`] : [];
  });
  const readme = [
    'Run this in the folder that holds these files:',
    '',
    `    lm_eval --model hf --model_args pretrained=MODEL,dtype=float32 --include_path . --tasks ${converted.map(({ name }) => name).join(',')} --log_samples --output_path out`,
    '',
    'Then import the files under out/ into Pocket Eval to compare them with your run, item by item.',
    "The data files hold benchmark text, under each benchmark's own licence.",
    '',
    ...notes.map(printable),
  ];
  return Object.assign({ 'README.txt': `${readme.join('\n').trimEnd()}\n` }, ...converted.map(({ files }) => files));
}

function convert(id: string, task: TaskResult, names: Names): Converted | undefined {
  const samples = task.samples.filter(({ continuations }) => continuations !== undefined);
  const layout = samples.length > 0 ? chooseLayout(samples) : undefined;
  if (!layout) {
    const native = nativeName(id);
    const note = "lm-eval's own task, on the whole split; add --apply_chat_template only if yours used one";
    return native !== undefined && /^\w+$/.test(native) ? { name: native, files: {}, note } : undefined;
  }

  const name = names.take('pocket_eval', id);
  const metrics = chooseMetrics(task, layout);
  const files: Record<string, string> = {};
  const configs = splitBySubject(samples).map(([subject, group], _, { length }) => {
    const part = length === 1 ? name : names.take(name, subject);
    files[`${part}.jsonl`] = jsonLines(group.map((sample) => ({ ...originOf(id, sample), ...layout.columns(sample) })));
    return {
      task: part,
      dataset_path: 'json',
      dataset_kwargs: { data_files: { test: `${part}.jsonl` } },
      test_split: 'test',
      ...layout.config,
      metric_list: metrics.map((metric) => ({ metric })),
      metadata: { version: task.info.version },
    };
  });
  const weighted = task.info.average === 'micro';
  const group = {
    group: name,
    task: configs.map(({ task }) => task),
    aggregate_metric_list: metrics.map((metric) => ({ metric, aggregation: 'mean', weight_by_size: weighted })),
  };
  for (const config of configs) files[`${config.task}.yaml`] = stringify(config);
  if (configs.length > 1) files[`${name}.yaml`] = stringify(group);

  const lost = task.n - samples.length;
  const notes = [...task.labels, ...(lost > 0 ? [`${countOf(lost, 'item')} without a prompt left out`] : [])];
  return { name, files, note: notes.join('; ') };
}

function chooseLayout(samples: readonly Sample[]): Layout | undefined {
  // The harness normalises by a choice's length without the delimiter, as we do without the joining space.
  const spaced = samples.every(({ continuations }) => continuations?.every((text) => text.startsWith(' ')));
  const choicesOf = ({ continuations = [] }: Sample): string[] =>
    continuations.map((text) => text.slice(Number(spaced)));
  const choice = { output_type: 'multiple_choice', target_delimiter: spaced ? ' ' : '' };

  if (samples.every(({ prompt, gold }) => prompt !== undefined && gold !== undefined)) {
    return {
      config: { ...choice, doc_to_text: 'context', doc_to_choice: 'choices', doc_to_target: 'gold' },
      columns: (sample) => ({ context: sample.prompt, choices: choicesOf(sample), gold: sample.gold }),
    };
  }
  // A number in place of the text tells the harness that the choices are contexts for one continuation.
  if (samples.every(({ contexts, continuations }) => contexts && new Set(continuations).size === 1)) {
    return {
      config: { ...choice, doc_to_text: 'gold', doc_to_choice: 'contexts', doc_to_target: 'continuation' },
      columns: (sample) => ({ gold: sample.gold, contexts: sample.contexts, continuation: choicesOf(sample)[0] }),
    };
  }
  if (samples.every(({ prompt, continuations }) => prompt !== undefined && continuations?.length === 1)) {
    return {
      config: { output_type: 'loglikelihood', doc_to_text: 'context', doc_to_target: 'continuation' },
      columns: ({ prompt, continuations }) => ({ context: prompt, continuation: continuations?.[0] }),
    };
  }
  return undefined;
}

function chooseMetrics({ info }: TaskResult, { config }: Layout): string[] {
  if (config.output_type === 'loglikelihood') return ['acc', 'perplexity'];
  const normalised = info.metrics.some(({ name }) => Object.values(NORMALISED).includes(name));
  return normalised ? ['acc', NORMALISED.theirs] : ['acc'];
}
