import { UserError } from '../../core/errors';
import type { RunListener, RunRequest, ScoreRequest } from '../../run/api';
import type { Ending, Failure, Scored, WorkerEvent } from '../../run/protocol';
import { readRun, saveResult, type RunRecord } from '../../store';
import { newRunId } from '../../store/runs';
import { withRunLock, withWakeLock } from './locks';
import { RunnerWorker } from './runner-worker';
import { Supervisor } from './supervisor';

/** How long a worker gets to finish its model call and store its samples after a stop. */
const STOP_GRACE_MS = 10_000;

/**
 * One worker and the model in it. The model stays loaded for the next call, and another model gets a new worker.
 * Two sessions can run side by side. A failure rejects with a UserError, and the next call starts afresh.
 */
export class Session {
  private worker?: RunnerWorker;
  /** What the worker's model was loaded from. */
  private loadedFrom: unknown[] = [];
  private batchScale = 1;
  private call?: { stopped: boolean; supervisor?: Supervisor; stopTimer?: ReturnType<typeof setTimeout> };
  private lastCall: Promise<unknown> = Promise.resolve();
  private stops = 0;

  /** Downloads, loads and checks the model and stores the tasks' items, so that `run` can start at once. */
  async prepare(request: RunRequest, listener?: RunListener): Promise<void> {
    await this.inTurn(() => this.supervise('prepare', request, newRunId(), listener));
  }

  /** Resolves when the run has finished or was stopped: undefined if it was stopped before any item had finished. */
  run(request: RunRequest, listener?: RunListener): Promise<RunRecord | undefined> {
    const id = newRunId();
    return this.inTurn(() =>
      withRunLock(request.runId, () => withRunLock(id, () => this.supervise('run', request, id, listener))),
    );
  }

  /** Grades recorded responses, with no model. */
  score(request: ScoreRequest, listener?: RunListener): Promise<RunRecord> {
    const hear = (event: WorkerEvent): void => {
      if (event.type !== 'beat' && event.type !== 'alone' && event.type !== 'saved') listener?.(event);
    };
    return this.inTurn(async () => {
      const ending = this.call?.stopped
        ? undefined
        : await this.workerFor(1).call<Scored | Failure>((runner) => runner.score(request), hear);
      if (ending?.type === 'scored') return saveResult(ending.result);
      throw new UserError(!ending || this.call?.stopped ? 'Scoring was stopped.' : ending.message);
    });
  }

  /** Ends the call in progress and those that wait for it, keeping every finished sample. */
  stop(): void {
    this.stops += 1;
    const { call, worker } = this;
    if (!call || call.stopped) return;
    call.stopped = true;
    if (call.supervisor?.stage !== 'scoring') return worker?.end();
    worker?.stop();
    call.stopTimer = setTimeout(() => worker?.end(), STOP_GRACE_MS);
  }

  /** Stops, and gives the model's memory back. */
  close(): void {
    this.stop();
    this.lastCall = this.lastCall.then(() => this.worker?.end());
  }

  private inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    const stopsBefore = this.stops;
    const result = this.lastCall.then(async () => {
      const call: Session['call'] = (this.call = { stopped: this.stops !== stopsBefore });
      try {
        return await withWakeLock(work);
      } finally {
        clearTimeout(call.stopTimer);
        this.call = undefined;
      }
    });
    this.lastCall = result.catch(() => undefined);
    return result;
  }

  private async supervise(
    method: 'prepare' | 'run',
    request: RunRequest,
    id: string,
    listener?: RunListener,
  ): Promise<RunRecord | undefined> {
    this.keepWorkerOnlyFor(request);
    const previous = request.runId === undefined ? undefined : await readRun(request.runId).catch(() => undefined);
    const supervisor = new Supervisor(request, { previous, newRunId: id, batchScale: this.batchScale }, listener);
    if (this.call) this.call.supervisor = supervisor;

    try {
      while (!this.call?.stopped) {
        const ending = await this.workerFor(supervisor.patience).call<Ending>(
          (runner) => runner[method](supervisor.request, supervisor.attempt),
          (event) => supervisor.hear(event),
        );
        if (ending.type === 'done') return await supervisor.settle(ending.stored);
        // A failed load can leave the runtime unable to load anything else.
        this.worker?.end();
        if (ending.type === 'failed') throw new UserError(ending.message);
        if (!this.call?.stopped) supervisor.planRestart(ending.message);
        this.batchScale = supervisor.attempt.batchScale;
      }
      return await supervisor.settle(true);
    } catch (error) {
      await supervisor.settle(true);
      throw error;
    }
  }

  private workerFor(patience: number): RunnerWorker {
    if (!this.worker || this.worker.ended) this.worker = new RunnerWorker(patience);
    return this.worker;
  }

  /** WebAssembly's memory never shrinks, so only a new worker gives the last model's back. */
  private keepWorkerOnlyFor({ recipe, threads, folders = [] }: RunRequest): void {
    const { maxNewTokens: _notLoaded, ...settings } = recipe.settings ?? {};
    // A folder that is picked again may hold new weights under the same name, and then has new blobs.
    const from = [
      JSON.stringify([recipe.model, settings, threads]),
      ...folders.flatMap(({ files }) => Object.values(files)),
    ];
    if (from.length === this.loadedFrom.length && from.every((part, index) => part === this.loadedFrom[index])) return;
    this.worker?.end();
    this.loadedFrom = from;
    this.batchScale = 1;
  }
}
