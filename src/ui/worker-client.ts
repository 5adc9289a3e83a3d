import { wrap, type Remote } from 'comlink';
import { UserError } from '../core/errors';

/** A Comlink worker whose calls fail, and do not hang, if it cannot start or crashes. Its owner must `end` it. */
export class WorkerClient<Api> {
  private readonly crashed: Promise<never>;
  private readonly api: Remote<Api>;

  constructor(private readonly worker: Worker) {
    this.api = wrap<Api>(worker);
    this.crashed = new Promise((_, reject) => {
      worker.onerror = () => reject(new UserError('The work stopped. Check the connection and reload the page.'));
    });
  }

  call<Value>(work: (api: Remote<Api>) => Promise<Value>): Promise<Value> {
    return Promise.race([work(this.api), this.crashed]);
  }

  end(): void {
    this.worker.terminate();
  }
}
