import { messageOf } from '../core/errors';
import type { Model } from '../core/model';
import type { PythonRunner } from '../core/python';
import type { Sample } from '../core/sample';
import type { Task, TaskContext } from '../core/task';
import { RuntimeLost, type LoadedModel } from '../engine/types';
import type { LiveItem } from './api';
import type { AwakeClock } from './clock';
import type { Attempt, Emit } from './protocol';
import { failedSample, toSample } from './samples';
import type { TaskRun, Work } from './task-run';

/** Enough to fill the engine's calls, which admit what fits and keep the rest waiting. */
const IN_FLIGHT: Record<LoadedModel['runtime']['device'], Record<Task['kind'], number>> = {
  wasm: { choice: 64, generation: 32, episode: 32 },
  webgpu: { choice: 64, generation: 64, episode: 64 },
};
/** A retry empties the batch, so failures wait for the end of their round unless this many have gathered. */
const MOST_WAITING_RETRIES = 8;

interface Flight extends Work {
  live?: LiveItem;
}

export interface PoolOptions {
  context: TaskContext & { model: LoadedModel };
  clock: AwakeClock;
  attempt: Attempt;
  emit: Emit;
  onSample(work: Work, sample: Sample): void;
}

/** The items in flight. It starts them, retries those that fail, and charges the time to their tasks. */
export class Pool {
  private readonly flights = new Set<Flight>();
  private retries: Work[] = [];
  private readonly places: Record<Task['kind'], number>;
  private itemsToRunAlone: number;
  private chargedSeconds = 0;
  private lastRun?: TaskRun;
  private wake?: () => void;
  private lost?: RuntimeLost;
  /** While set, nothing starts. */
  paused = false;

  constructor(private readonly options: PoolOptions) {
    this.places = IN_FLIGHT[options.context.model.runtime.device];
    this.itemsToRunAlone = options.attempt.alone ? this.places.choice : 0;
  }

  get inFlight(): Work[] {
    return [...this.flights];
  }

  /** The oldest item that has written something. */
  get live(): LiveItem | undefined {
    return [...this.flights].find(({ live }) => live)?.live;
  }

  capacity(run: TaskRun): number {
    return Math.ceil(this.places[run.task.kind] * this.options.attempt.batchScale);
  }

  /** Resolves once the last of the items has started, so that the next round can fill the places they free. */
  async feed(round: readonly Work[]): Promise<void> {
    for (const work of round) {
      if (this.retries.length >= MOST_WAITING_RETRIES) await this.drain();
      if (this.flights.size >= this.capacity(work.run)) await this.untilFewerThan(this.capacity(work.run));
      if (this.lost) throw this.lost;
      if (this.paused || work.run.problem !== undefined) break;
      await this.start(work);
    }
    if (this.retries.length > 0) await this.drain();
  }

  /** Waits for every item, then gives each one that failed a second try, alone. */
  async drain(): Promise<void> {
    await this.untilFewerThan(1);
    for (const work of this.retries.splice(0)) {
      if (!this.paused && work.run.problem === undefined) await this.runAlone(work);
    }
  }

  /** Drops what is in flight, and pauses. Finished samples are not touched. */
  abandon(): void {
    this.charge();
    this.paused = true;
    this.flights.clear();
    this.retries = [];
    this.options.context.model.cancel(new Error('The item was abandoned.'));
    this.wake?.();
  }

  /** The engine takes choices first come, first served, and runs generations side by side. */
  charge(): void {
    const now = this.options.clock.seconds();
    const elapsed = now - this.chargedSeconds;
    this.chargedSeconds = now;
    const [oldest] = this.flights;
    if (oldest && oldest.run.task.kind !== 'choice') {
      for (const { run } of this.flights) run.seconds += elapsed / this.flights.size;
      return;
    }
    const run = oldest?.run ?? this.lastRun;
    if (run) run.seconds += elapsed;
  }

  private async start(work: Work): Promise<void> {
    const { run, item } = work;
    const fatal = this.options.attempt.fatalItems.find(({ task, id }) => task === run.task.id && id === item.id);
    if (fatal) return this.options.onSample(work, failedSample(run.task, item, fatal.detail));
    if (this.itemsToRunAlone === 0) return void this.fly(work, false);
    this.itemsToRunAlone -= 1;
    await this.runAlone(work);
  }

  private async runAlone(work: Work): Promise<void> {
    const { emit } = this.options;
    emit({ type: 'alone', item: { task: work.run.task.id, id: work.item.id } });
    void this.fly(work, true);
    await this.untilFewerThan(1);
    emit({ type: 'alone' });
  }

  private async fly(work: Work, alone: boolean): Promise<void> {
    const { context, onSample } = this.options;
    const { run, item } = work;
    const flight: Flight = { ...work };
    const onFailure = (detail: string): void => {
      if (alone) onSample(work, failedSample(run.task, item, detail));
      else this.retries.push(work);
    };
    const python = alone ? context.python : doubtingTimeouts(context.python);
    this.charge();
    this.flights.add(flight);
    this.lastRun = run;
    try {
      const verdict = await run.task.run(item, { ...context, python, model: this.modelFor(flight) });
      if (!this.flights.has(flight)) return;
      this.charge();
      if (verdict.outcome === 'failed') onFailure(verdict.detail ?? 'The item could not be scored.');
      else onSample(work, toSample(run.task, item, verdict));
    } catch (error) {
      if (!this.flights.has(flight)) return;
      this.charge();
      if (error instanceof RuntimeLost) this.lost = error;
      else onFailure(messageOf(error));
    } finally {
      this.flights.delete(flight);
      this.wake?.();
    }
  }

  /** It shows what the item writes, and refuses an abandoned episode its next step. */
  private modelFor(flight: Flight): Model {
    const { model } = this.options.context;
    const unlessAbandoned = <T>(call: () => Promise<T>): Promise<T> =>
      this.flights.has(flight) ? call() : Promise.reject(new Error('The item was abandoned.'));
    return {
      window: model.window,
      countTokens: (text) => model.countTokens(text),
      chatPrompt: (messages) => model.chatPrompt(messages),
      loglikelihood: (requests) => unlessAbandoned(() => model.loglikelihood(requests)),
      generate: (request) => {
        const onText = (text: string): void => {
          flight.live = { task: flight.run.task.id, id: flight.item.id, prompt: request.prompt.text, text };
          request.onText?.(text);
        };
        return unlessAbandoned(() => model.generate({ ...request, onText }));
      },
    };
  }

  private async untilFewerThan(count: number): Promise<void> {
    while (this.flights.size >= count && !this.lost) await new Promise<void>((resolve) => (this.wake = resolve));
    if (this.lost) throw this.lost;
  }
}

/** A busy model may have starved the program, so only a time-out with the model idle counts against it. */
function doubtingTimeouts(python: PythonRunner): PythonRunner {
  return {
    async run(job) {
      const verdict = await python.run(job);
      if (verdict.status === 'timed-out') throw new Error(verdict.detail);
      return verdict;
    },
  };
}
