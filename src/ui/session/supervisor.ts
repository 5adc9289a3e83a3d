import { UserError } from '../../core/errors';
import type { RunListener, RunRequest, Stage } from '../../run/api';
import type { Attempt, ItemName, WorkerEvent } from '../../run/protocol';
import { forgetInMemory, keepInMemory, samplesInMemory, type RunRecord, type SampleBatch } from '../../store';
import { newRunId, saveRun } from '../../store/runs';

const SMALLEST_BATCH_SCALE = 1 / 16;
/** Restarts with no new sample between them: after the first number items run alone, after the second we give up. */
const RESTARTS_BEFORE_ALONE = 2;
const MOST_FRUITLESS_RESTARTS = 4;

/** Follows one call through as many workers as it takes, and holds what must outlive each of them. */
export class Supervisor {
  readonly attempt: Attempt;
  stage?: Stage;
  /** The latest record that a worker sent. */
  run?: RunRecord;
  private threads?: number;
  /** Sent by the present worker and not yet stored, oldest first; and what earlier workers left so. */
  private unconfirmed: SampleBatch[] = [];
  private orphaned: SampleBatch[];
  private runningAlone?: ItemName;
  private fruitlessRestarts = 0;
  private readonly notices = new Set<string>();
  private readonly shownByKey = new Map<string, Set<number>>();

  constructor(
    private readonly original: RunRequest,
    start: Pick<Attempt, 'previous' | 'newRunId' | 'batchScale'>,
    private readonly listener?: RunListener,
  ) {
    this.attempt = { ...start, alone: false, fatalItems: [] };
    this.orphaned = start.previous ? samplesInMemory(start.previous.id) : [];
    this.threads = original.threads;
  }

  get request(): RunRequest {
    return { ...this.original, threads: this.threads, earlier: [...(this.original.earlier ?? []), ...this.orphaned] };
  }

  /** A slow machine may look stuck, so each worker that got nowhere doubles the watchdog's limit. */
  get patience(): number {
    return 2 ** this.fruitlessRestarts;
  }

  hear(event: WorkerEvent): void {
    switch (event.type) {
      case 'beat':
        return;
      case 'alone':
        this.runningAlone = event.item;
        return;
      case 'saved':
        this.unconfirmed.splice(0, event.batches);
        return;
      case 'samples':
        return this.hearSamples(event.batch);
      case 'notice':
        if (this.notices.has(event.message)) return;
        this.notices.add(event.message);
        break;
      case 'stage':
        this.stage = event.stage;
        // By now the worker has taken over, and sent again, all that storage lacked.
        if (event.stage === 'scoring') this.orphaned = [];
        break;
      case 'model':
        this.attempt.device = event.runtime.device;
        break;
      case 'scores':
        this.run = event.run;
        break;
    }
    this.listener?.(event);
  }

  /** Decides how the next worker should differ from the one that was lost, or throws if none should start. */
  planRestart(cause: string): void {
    this.fruitlessRestarts += 1;
    const starting = this.stage !== 'scoring';
    if (this.fruitlessRestarts > (starting ? RESTARTS_BEFORE_ALONE : MOST_FRUITLESS_RESTARTS)) {
      const kept = this.run ? 'Finished samples are kept: resume the run later, or try' : 'Try';
      throw new UserError(`${cause} Restarting did not help. ${kept} a smaller model or precision.`);
    }
    const { attempt } = this;
    const changes = [];
    if (attempt.batchScale > SMALLEST_BATCH_SCALE) changes.push('with smaller batches');
    attempt.batchScale = Math.max(SMALLEST_BATCH_SCALE, attempt.batchScale / 2);
    // Some browsers hang as WebAssembly's threads start. A model's first start is in its check.
    if ((this.stage === 'building' || this.stage === 'checking') && this.threads !== 1) {
      this.threads = 1;
      changes.push('on one thread');
    }
    if (attempt.alone && this.runningAlone) attempt.fatalItems.push({ ...this.runningAlone, detail: cause });
    attempt.alone = this.fruitlessRestarts >= RESTARTS_BEFORE_ALONE;
    if (this.run) Object.assign(attempt, { previous: this.run, newRunId: newRunId() });
    this.orphaned = [...this.orphaned, ...this.unconfirmed.splice(0)];
    this.stage = this.runningAlone = undefined;
    const how = changes.length > 0 ? ` ${changes.join(', ')}` : '';
    this.listener?.({ type: 'notice', message: `${cause} Starting again${how}; finished samples are kept.` });
  }

  /** The run as the page should show it. What the workers left unstored goes to storage now, or else to memory. */
  async settle(stored: boolean): Promise<RunRecord | undefined> {
    const { run } = this;
    if (!run) return undefined;
    const unsaved = [...this.orphaned, ...this.unconfirmed].filter(({ task, key }) => run.keys[task] === key);
    try {
      for (const batch of unsaved) await saveRun(run.id, [batch]);
      if (!stored || unsaved.length > 0) await saveRun(run.id, [], run);
    } catch {
      return keepInMemory(run, unsaved);
    }
    forgetInMemory(run.id);
    return run;
  }

  /** A new worker sends again what the last one had not stored, and the listener should see each sample once. */
  private hearSamples(batch: SampleBatch): void {
    this.unconfirmed.push(batch);
    const shown = this.shownByKey.get(batch.key) ?? new Set();
    this.shownByKey.set(batch.key, shown);
    const samples = batch.samples.filter(({ position }) => !shown.has(position));
    for (const { position } of samples) shown.add(position);
    if (samples.some(({ sample }) => sample.outcome !== 'failed')) this.fruitlessRestarts = 0;
    if (samples.length > 0) this.listener?.({ type: 'samples', batch: { ...batch, samples } });
  }
}
