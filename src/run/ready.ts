import type { DataFiles } from '../core/benchmark';
import { messageOf, UserError } from '../core/errors';
import type { Subset } from '../core/recipe';
import type { Task } from '../core/task';
import { describeTask } from '../results/build';
import type { Result } from '../results/schema';
import type { MissingFile } from './api';
import { openBenchmark } from './benchmark-items';
import { notingMissing, withDroppedFiles } from './dropped-files';
import type { Emit } from './protocol';
import { selectPlaces } from './selection';
import type { ReadyTask } from './task-run';

export interface ReadyTasks {
  tasks: ReadyTask[];
  unavailable: Result['unavailable'];
  /** The files that the unavailable tasks lacked, by task id. */
  missing: Record<string, MissingFile[]>;
  /** What the tasks were prepared with, and must run with. */
  files: DataFiles;
}

/** Gets every task's data. A task that cannot have it is set aside and named; if none can, that is an error. */
export async function makeReady(tasks: Task[], subset: Subset, source: DataFiles, emit: Emit): Promise<ReadyTasks> {
  const reachable = withDroppedFiles(source);
  const missingItems = tasks.map((): MissingFile[] => []);
  const benchmarks = await Promise.allSettled(
    tasks.map((task, index) => openBenchmark(task, subset.seed, notingMissing(reachable, missingItems[index]))),
  );

  const indexes = benchmarks.flatMap((opened) => (opened.status === 'fulfilled' ? opened.value.index : []));
  const missingExtras: MissingFile[] = [];
  const ready: ReadyTasks = { tasks: [], unavailable: {}, missing: {}, files: notingMissing(reachable, missingExtras) };
  for (const [index, task] of tasks.entries()) {
    const benchmark = benchmarks[index];
    missingExtras.length = 0;
    try {
      if (benchmark.status === 'rejected') throw benchmark.reason;
      const items = benchmark.value;
      const places = selectPlaces(task.id, items.index, subset, indexes);
      const labels = await task.prepare?.(ready.files);
      ready.tasks.push({ task, items, places, info: describeTask(task, items.index.data, labels) });
    } catch (error) {
      const missing = benchmark.status === 'rejected' ? missingItems[index] : [...missingExtras];
      ready.unavailable[task.id] = { title: task.title, reason: messageOf(error) };
      ready.missing[task.id] = missing;
      emit({ type: 'problem', problem: { task: task.id, message: messageOf(error), missing } });
    }
  }
  if (ready.tasks.length === 0) throw noTaskRan(Object.values(ready.unavailable));
  return ready;
}

export function noTaskRan(problems: readonly { title: string; reason: string }[]): UserError {
  const [{ title, reason }] = problems;
  if (problems.length === 1) return new UserError(reason);
  return new UserError(`None of the ${problems.length} tasks could run. The first, ${title}: ${reason}`);
}
