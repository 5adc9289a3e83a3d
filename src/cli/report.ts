import { resultToText } from '../results/export/text';
import { formatCount } from '../results/format';
import type { Result } from '../results/schema';
import type { RunEvent, Stage } from '../run/api';
import { writeWhole } from './disk';
import { print, say, showStatus } from './terminal';

const STAGES: Partial<Record<Stage, string>> = {
  building: 'Loading the model',
  checking: 'Checking the model',
  'reading-data': 'Reading the benchmarks',
};

/** Result files withhold why tasks failed. A cause waits until the run goes on, since an error that ends it names it. */
const untoldProblems: string[] = [];
const tasksWithFailures = new Set<string>();

export function showEvent(event: RunEvent): void {
  if (event.type === 'model' || event.type === 'progress') for (const line of untoldProblems.splice(0)) say(line);
  if (event.type === 'samples') {
    const { task, samples } = event.batch;
    const failed = samples.find(({ sample }) => sample.outcome === 'failed')?.sample;
    if (!failed || tasksWithFailures.has(task)) return;
    tasksWithFailures.add(task);
    say(`Item ${failed.id} of ${task} could not be scored. ${failed.detail}`);
  } else if (event.type === 'stage') {
    const stage = STAGES[event.stage];
    if (stage) showStatus(stage);
  } else if (event.type === 'model') {
    const { device, engine, adapter, threads, check } = event.runtime;
    const where = device === 'webgpu' ? `WebGPU (${adapter})` : `WASM (threads: ${threads ?? 1})`;
    for (const fallback of check.fallbacks) say(fallback);
    say(`${event.model.name} in ${event.model.dtype} on ${where}, ${engine} engine`);
  } else if (event.type === 'progress') {
    const { done, total, itemsPerSecond, secondsLeft } = event.progress;
    const pace = secondsLeft === undefined ? '' : `, ${itemsPerSecond.toFixed(1)} a second, ${clock(secondsLeft)} left`;
    showStatus('Scoring', `${formatCount(done)} of ${formatCount(total)} items${pace}`);
  } else if (event.type === 'problem') {
    untoldProblems.push(`${event.problem.task} cannot run. ${event.problem.message}`);
    const [file] = event.problem.missing;
    if (file?.url) say(`To bring ${file.url} yourself, add: --file ${file.name}=FILE`);
  } else if (event.type === 'notice') {
    say(event.message);
  }
}

function clock(seconds: number): string {
  const whole = Math.round(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, '0')}`;
}

/** Prints a result file's table, and saves the file if asked to. */
export async function report(json: string, out?: string): Promise<Result> {
  const result: Result = JSON.parse(json);
  print(resultToText(result));
  if (out) {
    await writeWhole(out, json);
    say(`Wrote ${out}`);
  }
  return result;
}
