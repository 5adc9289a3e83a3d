import type { Sample } from '../../core/sample';
import type { Race } from './race.svelte';

/** Where the speaker is in a race: which question shows, whether its answer does, and what the room guessed. */
export class Show {
  position = $state(0);
  ended = $state(false);
  /** The option that the room chose, by position. */
  guesses = $state<Record<number, number>>({});
  /** How many questions have had their answer shown. */
  #answersShown = $state(0);

  constructor(readonly race: Race) {}

  get pair(): Sample[] | undefined {
    return this.race.pairAt(this.position);
  }

  get revealed(): boolean {
    return this.position < this.#answersShown;
  }

  /** Right answers on the questions that the room guessed: the room's, then each model's. */
  get tally(): { guessed: number; right: number[] } {
    const right = [0, 0, 0];
    const guessed = Object.entries(this.guesses).filter(([position]) => Number(position) < this.#answersShown);
    for (const [position, guess] of guessed) {
      const pair = this.race.pairAt(Number(position)) ?? [];
      right[0] += Number(pair.some(({ gold }) => gold === guess));
      for (const [side, { score }] of pair.entries()) right[side + 1] += score ?? 0;
    }
    return { guessed: guessed.length, right };
  }

  guess(option: number): void {
    const offered = this.pair?.some(({ continuations = [] }) => option < continuations.length);
    if (offered && !this.revealed && !this.ended) this.guesses[this.position] = option;
  }

  /** A question that is showing when time runs out still gets its answer. */
  forward(): void {
    const { race } = this;
    if (this.ended) return;
    if (this.pair && !this.revealed) this.#answersShown = this.position + 1;
    else if (this.position + 1 < this.#answersShown) this.position += 1;
    else if (race.secondsLeft === 0 || race.error || this.#isLastQuestion()) this.end();
    else if (this.pair) this.position += 1;
  }

  back(): void {
    if (this.ended) this.ended = false;
    else this.position = Math.max(0, this.position - 1);
  }

  end(): void {
    this.ended = true;
    this.race.finish();
  }

  #isLastQuestion(): boolean {
    const { runIds, lanes } = this.race;
    return runIds !== undefined && lanes.some(({ answered }) => answered <= this.position + 1);
  }
}
