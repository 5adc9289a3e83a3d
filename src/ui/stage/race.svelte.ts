import type { Sample } from '../../core/sample';
import { Lane } from './lane.svelte';

const TICK_MS = 100;

/** Two models on the same questions against one clock, live or replayed. */
export class Race {
  elapsedSeconds = $state(0);
  /** Set once no more answers will come. A model that scored nothing has no run. */
  runIds = $state.raw<string[]>();
  error = $state<string>();
  readonly lanes: Lane[];

  #clock?: ReturnType<typeof setInterval>;
  #onFinish?: () => void;

  /** `recordedAt` marks a replay. */
  constructor(
    names: readonly string[],
    readonly title: string,
    readonly seconds: number,
    readonly recordedAt?: number,
  ) {
    this.lanes = names.map((name) => new Lane(name));
  }

  get secondsLeft(): number {
    return Math.max(0, this.seconds - this.elapsedSeconds);
  }

  /** Each model's sample of a question, once both have answered it. */
  pairAt(position: number): Sample[] | undefined {
    const [a, b] = this.lanes.map((lane) => lane.at(position));
    return a && b && [a, b];
  }

  /** `onFinish` is called if the race is ended before its time. */
  start({ onTick, onFinish }: { onTick?: () => void; onFinish: () => void }): void {
    const startMs = performance.now();
    this.#onFinish = onFinish;
    this.#clock = setInterval(() => {
      this.elapsedSeconds = (performance.now() - startMs) / 1000;
      onTick?.();
      if (this.secondsLeft === 0) clearInterval(this.#clock);
    }, TICK_MS);
  }

  finish(): void {
    clearInterval(this.#clock);
    if (this.secondsLeft > 0) this.#onFinish?.();
    this.elapsedSeconds = this.seconds;
  }
}
