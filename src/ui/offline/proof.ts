import { messageOf, UserError } from '../../core/errors';
import type { Recipe } from '../../core/recipe';
import type { Task } from '../../core/task';
import { createDataFiles, type FileAccess } from '../../files';
import type { RunListener, RunRequest } from '../../run/api';
import { deleteRun } from '../../store';
import type { Session } from '../session';
import { storageRefused } from './app-files';

const PROOF_TOKENS = 8;

export interface Proof {
  /** The tasks that ran. */
  tasks: string[];
  /** Why each of the others did not. */
  leftOut: string[];
}

/**
 * Fetches all that a request needs, then scores one item of each task in a new worker.
 * That worker has only storage to go on, so any download of its own shows that storage refused something.
 */
export async function fetchAndProve(
  session: Session,
  request: RunRequest,
  { listener, onFetched, signal }: { listener: RunListener; onFetched: () => void; signal: AbortSignal },
): Promise<Proof> {
  const { subset, settings } = request.recipe;
  const recipe: Recipe = {
    ...request.recipe,
    subset: { seed: subset.seed, limit: 1 },
    settings: { ...settings, maxNewTokens: PROOF_TOKENS },
  };
  signal.throwIfAborted();
  await session.prepare({ ...request, recipe }, listener);
  session.close();
  signal.throwIfAborted();
  onFetched();

  let downloadedAgain = false;
  const run = await session.run({ ...request, recipe, fresh: true }, (event) => {
    downloadedAgain ||= event.type === 'download';
    listener(event);
  });
  if (run) await deleteRun(run.id).catch(() => undefined);
  signal.throwIfAborted();
  if (!run) throw new UserError('The short run scored nothing. Try again.');
  if (downloadedAgain || run.inMemory) throw storageRefused();

  const { tasks, unavailable } = run.summary;
  const ran = Object.entries(tasks).filter(([, { n, outcomes }]) => n > outcomes.failed);
  const titleOf = (id: string): string => unavailable[id]?.title ?? tasks[id]?.info.title ?? id;
  const reasons = { ...run.problems };
  for (const [id, { reason }] of Object.entries(unavailable)) reasons[id] = reason;
  return {
    tasks: ran.map(([id]) => id),
    leftOut: Object.entries(reasons).map(([id, reason]) => `${titleOf(id)}: ${reason}`),
  };
}

/** The files that a short run may not happen to ask for. Resolves to why any could not be had. */
export async function fetchLaterFiles(tasks: Task[], access: FileAccess, signal: AbortSignal): Promise<string[]> {
  let refused = false;
  const files = createDataFiles(access, { signal, onNotStored: () => (refused = true) });
  const reasons: string[] = [];
  for (const { title, laterFiles = [] } of tasks) {
    await Promise.all(laterFiles.map(files.read)).catch((error: unknown) => {
      reasons.push(`${title} lacks a file that some items need. ${messageOf(error)}`);
    });
  }
  if (refused) throw storageRefused();
  return reasons;
}
