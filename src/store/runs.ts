import { keysUnder, readOr, writeDespiteEviction } from './database';
import type { RunRecord, SampleBatch, StoredSample } from './types';

export const SAMPLES_PER_PAGE = 500;

/** `crypto.randomUUID` exists only on secure pages, and an intranet's may not be one. */
export function newRunId(): string {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join('');
}

export function rowsOf({ samples, seconds }: SampleBatch): StoredSample[] {
  return samples.map((entry) => ({ ...entry, seconds: seconds / samples.length }));
}

/**
 * Writes samples, and with them the record that counts them. A sample's key is its position, so writing it twice
 * leaves one. Resolves to whether the run had a record before.
 */
export function saveRun(id: string, batches: readonly SampleBatch[], run?: RunRecord): Promise<boolean> {
  return writeDespiteEviction(async (opened) => {
    const transaction = opened.transaction(['runs', 'samples'], 'readwrite');
    const runs = transaction.objectStore('runs');
    const samples = transaction.objectStore('samples');
    const before = runs.count(id);
    const writes = batches.flatMap((batch) =>
      rowsOf(batch).map((row) => samples.put(row, [id, batch.task, row.position])),
    );
    const recordWrite = run && runs.put({ run, sampleKeys: Object.values(run.keys) });
    // Left to itself, the commit would wait for this thread, which a model call may hold for seconds.
    transaction.commit();
    const [count] = await Promise.all([before, recordWrite, transaction.done, ...writes]);
    return count > 0;
  });
}

export async function readStoredRun(id: string): Promise<RunRecord | undefined> {
  return (await readOr(undefined, (opened) => opened.get('runs', id)))?.run;
}

export async function readStoredRuns(): Promise<RunRecord[]> {
  return (await readOr([], (opened) => opened.getAll('runs'))).map(({ run }) => run);
}

export async function readRunsWithKey(sampleKey: string): Promise<RunRecord[]> {
  return (await readOr([], (opened) => opened.getAllFromIndex('runs', 'bySampleKey', sampleKey))).map(({ run }) => run);
}

/** Those of a task's samples whose position is at least `start` and under `end`. */
export function readRows(id: string, task: string, start: number, end: number): Promise<StoredSample[]> {
  const range = IDBKeyRange.bound([id, task, start], [id, task, end], false, true);
  return readOr([], (opened) => opened.getAll('samples', range));
}

/** All of a task's samples, those past the finished start too, a page at a time. */
export async function* streamRows(id: string, task: string): AsyncGenerator<StoredSample[]> {
  for (let start = 0; ;) {
    const range = IDBKeyRange.bound([id, task, start], [id, task, Infinity]);
    const rows = await readOr([], (opened) => opened.getAll('samples', range, SAMPLES_PER_PAGE));
    if (rows.length === 0) return;
    yield rows;
    start = rows[rows.length - 1].position + 1;
  }
}

export function deleteStoredRun(id: string): Promise<void> {
  return readOr(undefined, async (opened) => {
    const transaction = opened.transaction(['runs', 'samples'], 'readwrite');
    await Promise.all([
      transaction.objectStore('runs').delete(id),
      transaction.objectStore('samples').delete(keysUnder(id)),
      transaction.done,
    ]);
  });
}
