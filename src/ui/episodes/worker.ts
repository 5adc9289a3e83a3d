import { wrap, type Remote } from 'comlink';
import { UserError } from '../../core/errors';
import type { Episodes } from '../../run/episodes';

/** Environments and the catalogue import run here, off the page's thread. Whoever makes one closes it. */
export class EpisodesWorker {
  readonly #worker = new Worker(new URL('../../../workers/episodes.ts', import.meta.url), { type: 'module' });
  readonly #episodes = wrap<Episodes>(this.#worker);
  readonly #crash = new Promise<UserError>((resolve) => {
    const message = 'The worker could not start, or crashed. Check the connection and reload the page.';
    this.#worker.addEventListener('error', () => resolve(new UserError(message)));
  });

  call<Value>(method: (episodes: Remote<Episodes>) => Promise<Value>): Promise<Value> {
    return Promise.race([method(this.#episodes), this.#crash.then((error) => Promise.reject(error))]);
  }

  /** A call in progress never settles. */
  close(): void {
    this.#worker.terminate();
  }
}
