import type { Remote } from 'comlink';
import type { Links, Results, Shareable } from '../../workers/results';
import type { Comparison } from '../results/compare';
import type { Flip } from '../results/compare/flips';
import type { ExportFormat } from '../results/export';
import type { SharedRun } from '../results/link/schema';
import type { Agreement } from '../results/link/verify';
import { keepInMemory, readRun, samplesInMemory } from '../store';
import { WorkerClient } from './worker-client';

export type { Links, Shareable };

/** Whatever reads all of a run's samples happens in a worker, which ends with the job and so frees them. */
async function withRuns<Value>(
  ids: readonly string[],
  work: (results: Remote<Results>) => Promise<Value>,
): Promise<Value> {
  const worker = new Worker(new URL('../../workers/results.ts', import.meta.url), { type: 'module' });
  const client = new WorkerClient<Results>(worker);
  try {
    return await client.call(async (results) => {
      for (const run of await Promise.all(ids.map(readRun))) {
        if (run?.inMemory) await results.hold({ run, batches: samplesInMemory(run.id) });
      }
      return work(results);
    });
  } finally {
    client.end();
  }
}

export function compareRuns(ids: readonly string[]): Promise<Comparison> {
  return withRuns(ids, (results) => results.compare(ids));
}

export function compareRunsWithFlips(ids: readonly string[]): Promise<{ comparison: Comparison; flips: Flip[] }> {
  return withRuns(ids, async (results) => {
    const comparison = await results.compare(ids);
    const flips: Flip[] = [];
    for (let some = await results.takeFlips(); some.length > 0; some = await results.takeFlips()) flips.push(...some);
    return { comparison, flips };
  });
}

export function exportRun(id: string, format: ExportFormat): Promise<File> {
  return withRuns([id], (results) => results.export(id, format));
}

export async function importRuns(files: File[]): Promise<void> {
  const unstored = await withRuns([], (results) => results.import(files));
  for (const { run, batches } of unstored) keepInMemory(run, batches);
}

export function makeLinks(shareable: Shareable, address: string): Promise<Links> {
  return withRuns('runIds' in shareable ? shareable.runIds : [], (results) => results.link(shareable, address));
}

/** Sets a stored run beside what a link says of the same recipe. */
export function findAgreement(claim: SharedRun, id: string): Promise<Agreement> {
  return withRuns([id], (results) => results.agreement(claim, id));
}
