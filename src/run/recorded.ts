import * as v from 'valibot';
import type { DataFiles, Item } from '../core/benchmark';
import { messageOf, UserError } from '../core/errors';
import type { Model } from '../core/model';
import type { PythonRunner } from '../core/python';
import { splitReasoning } from '../core/reasoning';
import { SettingsSchema } from '../core/recipe';
import type { Sample, Verdict } from '../core/sample';
import type { Task, TaskContext } from '../core/task';
import { buildResult, buildTaskResult, describeSuites } from '../results/build';
import type { Result } from '../results/schema';
import { SUITES } from '../suites';
import type { Emit } from './protocol';
import { makeReady } from './ready';
import { readRecordedLines, type RecordedLine } from './recorded-lines';
import { failedSample, toSample } from './samples';

const ITEMS_PER_READ = 512;
const PROGRESS_EVERY_MS = 250;

/** A line that does not suit its item. Unlike a failure of ours, it ends the scoring. */
class BadLine extends UserError {}

export interface RecordedOptions {
  files: DataFiles;
  python: PythonRunner;
  emit: Emit;
}

/** Grades recorded answers with the very code that grades a live model's. */
export async function scoreRecorded(task: Task, responses: File, options: RecordedOptions): Promise<Result> {
  const { python, emit } = options;
  const lines = await readRecordedLines(responses);
  const { tasks, files } = await makeReady([task], { seed: 0, ids: [...lines.keys()] }, options.files, emit);
  const [{ items, places, info }] = tasks;
  const context = { settings: v.parse(SettingsSchema, {}), python, files };

  emit({ type: 'stage', stage: 'scoring' });
  const samples: Sample[] = [];
  const startMs = performance.now();
  const elapsedSeconds = (): number => (performance.now() - startMs) / 1000;
  let nextProgressMs = startMs;
  for (let start = 0; start < places.length; start += ITEMS_PER_READ) {
    for (const item of await items.read(places.slice(start, start + ITEMS_PER_READ))) {
      const line = lines.get(item.id);
      if (line) samples.push(await grade(task, item, line, context));
      if (performance.now() < nextProgressMs) continue;
      nextProgressMs = performance.now() + PROGRESS_EVERY_MS;
      const counts = { done: samples.length, total: places.length };
      const seconds = elapsedSeconds();
      const speed = { seconds, itemsPerSecond: counts.done / seconds };
      emit({ type: 'beat' });
      emit({ type: 'progress', progress: { ...counts, ...speed, tasks: { [task.id]: counts } } });
    }
  }
  if (samples.every(({ outcome }) => outcome === 'failed')) {
    throw new UserError(`No item of ${task.title} could be scored. ${samples[0].detail}`);
  }
  const failed = samples.find(({ outcome }) => outcome === 'failed');
  if (failed) emit({ type: 'notice', message: `Item ${failed.id} could not be scored. ${failed.detail}` });
  return buildResult({
    createdAt: new Date().toISOString(),
    name: responses.name,
    suiteInfo: describeSuites(SUITES),
    tasks: { [task.id]: buildTaskResult(info, samples, elapsedSeconds()) },
  });
}

async function grade(task: Task, item: Item, line: RecordedLine, context: Omit<TaskContext, 'model'>): Promise<Sample> {
  const verdictOf = (): Promise<Verdict> =>
    task.replay
      ? task.replay(item, field(line, 'actions'), context.files)
      : task.run(item, { ...context, model: recordedModel(line) });
  try {
    return toSample(task, item, await verdictOf());
  } catch (error) {
    if (error instanceof BadLine) throw error;
    return failedSample(task, item, messageOf(error));
  }
}

function field<Name extends keyof RecordedLine>(line: RecordedLine, name: Name): NonNullable<RecordedLine[Name]> {
  const value = line[name];
  if (value !== undefined && value !== null) return value;
  throw new BadLine(`${line.place} has no "${name}", which this task is scored from. Add it, or name another task.`);
}

/** It has room for every prompt, so no task departs from its protocol to fit. */
function recordedModel(line: RecordedLine): Model {
  return {
    window: Number.MAX_SAFE_INTEGER,
    countTokens: () => 0,
    chatPrompt: () => undefined,
    async loglikelihood(requests) {
      const values = field(line, 'loglikelihoods');
      if (values.length !== requests.length || (line.greedy ?? values).length !== requests.length) {
        throw new BadLine(
          `${line.place} needs ${requests.length} log-likelihoods, one for each choice of item "${line.id}".`,
        );
      }
      return values.map((loglikelihood, index) => ({
        loglikelihood,
        truncated: false,
        get greedy() {
          return field(line, 'greedy')[index];
        },
      }));
    },
    async generate({ stop = [] }) {
      const { text, reasoning } = splitReasoning(field(line, 'response'));
      const end = Math.min(...stop.map((string) => text.indexOf(string)).filter((index) => index >= 0));
      return { text: text.slice(0, end), reasoning, finish: end < text.length ? 'stop' : 'end', changes: [] };
    },
  };
}
