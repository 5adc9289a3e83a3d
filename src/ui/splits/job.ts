import { wrap, type Remote } from 'comlink';
import { onDestroy } from 'svelte';
import type { Splits } from '../../../workers/splits';
import { UserError } from '../../core/errors';
import type { FileAccess } from '../../files';
import { Attempt } from '../attempt.svelte';
import { access } from '../live/access.svelte';

/** Work on splits, in a worker of its own, which ends with the work or with the component that made the job. */
export class Job extends Attempt {
  #worker?: Worker;

  constructor() {
    super();
    onDestroy(() => this.#worker?.terminate());
  }

  /** It replaces any work that is still going on. */
  start(work: (splits: Remote<Splits>, files: FileAccess) => Promise<void>): Promise<void> {
    this.#worker?.terminate();
    const worker = new Worker(new URL('../../../workers/splits.ts', import.meta.url), { type: 'module' });
    this.#worker = worker;
    const crashed = new Promise<never>((_, reject) => {
      worker.onerror = () => reject(new UserError('The check stopped. Reload the page and try again.'));
    });
    const files = { ...access.hub, supplied: access.supplied };
    return this.run(() => Promise.race([work(wrap<Splits>(worker), files), crashed]).finally(() => worker.terminate()));
  }
}
