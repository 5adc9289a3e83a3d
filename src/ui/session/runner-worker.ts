import { expose, wrap, type Remote } from 'comlink';
import type { PythonRunner } from '../../core/python';
import type { Emit, Failure, WorkerEvent } from '../../run/protocol';
import type { Runner } from '../../run/runner';

/** Seconds of silence after which a worker counts as stuck. Building a large model is one long step. */
const SILENCE_SECONDS = 120;
const BEAT_MS = 1000;

let python: Promise<PythonRunner> | undefined;

/** A worker with a runner in it, and a watchdog over it. */
export class RunnerWorker {
  private readonly worker = new Worker(new URL('../../../workers/runner.ts', import.meta.url), { type: 'module' });
  private readonly pythonChannel = new MessageChannel();
  private readonly runner = wrap<Runner>(this.worker);
  private onEvent?: Emit;
  private onDeath?: (failure: Failure) => void;
  private silentSeconds = 0;
  private programsRunning = 0;
  ended = false;

  /** `patience` multiplies the watchdog's limit. */
  constructor(private readonly patience: number) {
    expose({ run: (job) => this.runPython(job) } satisfies PythonRunner, this.pythonChannel.port1);
    this.worker.postMessage(undefined, [this.pythonChannel.port2]);
    this.worker.addEventListener('message', ({ data: { event } }: MessageEvent<{ event?: WorkerEvent }>) => {
      if (!event || this.ended) return;
      // Progress comes from a timer, which goes on while the GPU hangs.
      if (event.type !== 'progress') this.silentSeconds = 0;
      this.onEvent?.(event);
    });
    this.worker.addEventListener('error', (event) => {
      event.preventDefault();
      this.end(event.message ? `The worker crashed (${event.message}).` : 'The worker could not start.');
    });
  }

  /** Resolves to a failure of type `lost` if the worker ends first. */
  async call<Value>(method: (runner: Remote<Runner>) => Promise<Value>, onEvent: Emit): Promise<Value | Failure> {
    this.onEvent = onEvent;
    this.silentSeconds = 0;
    // Counting beats, not reading a clock, leaves out the time asleep.
    const watchdog = setInterval(() => this.watch(), BEAT_MS);
    try {
      return await Promise.race([method(this.runner), new Promise<Failure>((resolve) => (this.onDeath = resolve))]);
    } finally {
      clearInterval(watchdog);
      this.onEvent = this.onDeath = undefined;
    }
  }

  stop(): void {
    void this.runner.stop();
  }

  end(message = 'The worker was ended.'): void {
    this.ended = true;
    this.worker.terminate();
    this.pythonChannel.port1.close();
    this.onDeath?.({ type: 'lost', message });
  }

  private watch(): void {
    // Python has time limits of its own.
    if (this.programsRunning === 0) this.silentSeconds += BEAT_MS / 1000;
    const limit = SILENCE_SECONDS * this.patience;
    if (this.silentSeconds >= limit) this.end(`The model gave no answer for ${limit} seconds.`);
  }

  private runPython: PythonRunner['run'] = async (job) => {
    this.programsRunning += 1;
    try {
      python ??= import('../../python').then(({ createPythonRunner }) => createPythonRunner());
      return await (await python).run(job);
    } finally {
      this.programsRunning -= 1;
      this.silentSeconds = 0;
    }
  };
}
