import { UserError } from '../core/errors';
import type { Sample } from '../core/sample';
import type { Result } from '../results/schema';
import { deleteStoredRun, newRunId, readRows, readStoredRun, readStoredRuns, SAMPLES_PER_PAGE, saveRun } from './runs';
import type { RunRecord, SampleBatch } from './types';

export { deleteBenchmark, listBenchmarks } from './items';
export type { RunRecord, SampleBatch } from './types';

/** What storage refused, by run id. The readers below lay it over what is stored. */
const unsaved = new Map<string, { run: RunRecord; batches: SampleBatch[] }>();

/** `batches` replace those held before. */
export function keepInMemory(run: RunRecord, batches: SampleBatch[]): RunRecord {
  const kept = { ...run, inMemory: true };
  unsaved.set(run.id, { run: kept, batches });
  return kept;
}

export function forgetInMemory(id: string): void {
  unsaved.delete(id);
}

export function samplesInMemory(id: string): SampleBatch[] {
  return unsaved.get(id)?.batches ?? [];
}

/** Newest first, with the runs that only this page's memory holds. */
export async function listRuns(): Promise<RunRecord[]> {
  const stored = (await readStoredRuns()).filter(({ id }) => !unsaved.has(id));
  return [...stored, ...[...unsaved.values()].map(({ run }) => run)].sort((a, b) => b.createdAt - a.createdAt);
}

export async function readRun(id: string): Promise<RunRecord | undefined> {
  return unsaved.get(id)?.run ?? readStoredRun(id);
}

/** A page of a task's scored samples, in the run's order. */
export async function readSamples(id: string, task: string, offset: number, count: number): Promise<Sample[]> {
  const scored = (await readRun(id))?.summary.tasks[task]?.n ?? 0;
  return readBetween(id, task, offset, Math.min(offset + count, scored));
}

async function readBetween(id: string, task: string, start: number, end: number): Promise<Sample[]> {
  if (start >= end) return [];
  const held = samplesInMemory(id).flatMap((batch) => (batch.task === task ? batch.samples : []));
  const samples: Sample[] = [];
  for (const { position, sample } of [...(await readRows(id, task, start, end)), ...held]) {
    if (position >= start && position < end) samples[position - start] = sample;
  }
  return samples.filter(Boolean);
}

/** The whole result, read in pages so that the page stays responsive. */
export async function readResult(id: string): Promise<Result> {
  const run = await readRun(id);
  if (!run) throw new UserError('This browser does not have that run. Import its result file, or run it again.');
  const tasks: Result['tasks'] = {};
  for (const [taskId, task] of Object.entries(run.summary.tasks)) {
    const samples: Sample[] = [];
    for (let start = 0; start < task.n; start += SAMPLES_PER_PAGE) {
      samples.push(...(await readBetween(id, taskId, start, Math.min(start + SAMPLES_PER_PAGE, task.n))));
    }
    if (samples.length < task.n) {
      throw new UserError(`The browser has dropped stored samples of ${taskId}. Resume the run to score them again.`);
    }
    tasks[taskId] = { ...task, samples };
  }
  return { ...run.summary, tasks };
}

/** Keeps a result that was not run here: an imported one, or one scored from recorded answers. */
export async function saveResult(result: Result): Promise<RunRecord> {
  const tasks = Object.entries(result.tasks);
  const summary = { ...result, tasks: Object.fromEntries(tasks.map(([id, task]) => [id, { ...task, samples: [] }])) };
  const now = Date.now();
  const run: RunRecord = {
    id: newRunId(),
    createdAt: now,
    updatedAt: now,
    status: 'imported',
    summary,
    keys: {},
    problems: {},
  };

  const batches: SampleBatch[] = [];
  for (const [task, { samples }] of tasks) {
    const placed = samples.map((sample, position) => ({ position, sample }));
    for (let start = 0; start < placed.length; start += SAMPLES_PER_PAGE) {
      batches.push({ task, key: '', seconds: 0, samples: placed.slice(start, start + SAMPLES_PER_PAGE) });
    }
  }
  try {
    for (const batch of batches) await saveRun(run.id, [batch]);
    await saveRun(run.id, [], run);
    return run;
  } catch {
    await deleteStoredRun(run.id).catch(() => undefined);
    return keepInMemory(run, batches);
  }
}

export async function deleteRun(id: string): Promise<void> {
  unsaved.delete(id);
  await deleteStoredRun(id);
}
