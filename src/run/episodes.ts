import { firstSource } from '../benchmarks/rows';
import { catalogueSources, webshop } from '../benchmarks/evosteer/webshop';
import type { Environment, Step } from '../core/environment';
import { UserError } from '../core/errors';
import { writePack } from '../environments/webshop/catalogue';
import { importCatalogue, type Checkpoint, type ImportProgress } from '../environments/webshop/import';
import { createDataFiles, type FileAccess } from '../files';
import { browserStore } from '../files/browser-store';
import { blobSource, remoteSource } from '../files/stream';
import { resolveTasks } from '../suites';
import { openBenchmark } from './benchmark-items';
import { withDroppedFiles } from './dropped-files';

const CHECKPOINT_KEY = 'webshop checkpoint';
const PROGRESS_EVERY_MS = 200;

export interface Position extends Step {
  admissible: string[];
}

export interface OpenedEpisode {
  title: string;
  id: string;
  /** Of all the task's items, in order. */
  ids: string[];
  maxSteps: number;
  start: Position;
}

/** What the page asks of its episodes worker: an item to play by hand, or a catalogue import. */
export class Episodes {
  #environment: Environment | undefined;

  /** Without an id, the task's first item. */
  async open(taskId: string, wantedId: string | undefined, access: FileAccess): Promise<OpenedEpisode> {
    const [task] = resolveTasks([taskId]);
    if (!task.environment) throw new UserError(`${task.title} cannot be played. Choose ALFWorld or WebShop.`);
    const files = withDroppedFiles(createDataFiles(access));
    await task.prepare?.(files);
    const items = await openBenchmark(task, 0, files);
    const ids = items.index.entries.map(({ id }) => id);
    const id = wantedId ?? ids[0];
    if (!ids.includes(id)) throw new UserError(`${task.title} has no item "${id}". Check the link.`);
    const [item] = await items.read([ids.indexOf(id)]);
    const environment = await task.environment(item, files);
    this.#environment = environment;
    const start = {
      observation: environment.reset(),
      done: false,
      reward: 0,
      admissible: environment.admissibleActions(),
    };
    return { title: task.benchmark.title, id, ids, maxSteps: environment.maxSteps, start };
  }

  step(action: string): Position {
    if (!this.#environment) throw new Error('No episode is open.');
    return { ...this.#environment.step(action), admissible: this.#environment.admissibleActions() };
  }

  reset(): void {
    this.#environment?.reset();
  }

  /** Goes on from the checkpoint that this browser holds. Files that are not in `local` are streamed. */
  async makePack(local: File[], access: FileAccess, report: (progress: ImportProgress) => void): Promise<Blob> {
    let reportedAtMs = -Infinity;
    const pack = await importCatalogue({
      goals: await firstSource(webshop.title, webshop.sources, createDataFiles(access)),
      sources: catalogueSources((file, name) => {
        const given = local.find((candidate) => candidate.name === name);
        return given ? blobSource(name, given) : remoteSource(file, access);
      }),
      seed: 0,
      checkpoint: (await browserStore.recall(CHECKPOINT_KEY)) as Checkpoint | undefined,
      saveCheckpoint: (checkpoint) => browserStore.remember(CHECKPOINT_KEY, checkpoint),
      onProgress(progress) {
        if (performance.now() - reportedAtMs < PROGRESS_EVERY_MS) return;
        reportedAtMs = performance.now();
        report(progress);
      },
    });
    const file = await writePack(pack);
    await browserStore.remember(CHECKPOINT_KEY, undefined);
    return file;
  }
}
