import type { Sample } from '../../core/sample';

/** One model's answers. Quick items finish first, so only an unbroken start of the order is counted. */
export class Lane {
  answered = $state(0);
  right = $state(0);
  /** Items that failed on our side, which count neither way. */
  failed = $state(0);

  readonly #samples: Sample[] = [];

  constructor(readonly name: string) {}

  add(position: number, sample: Sample): void {
    this.#samples[position] = sample;
    for (let next = this.#samples[this.answered]; next; next = this.#samples[this.answered]) {
      this.answered += 1;
      if (next.score === null) this.failed += 1;
      else this.right += next.score;
    }
  }

  at(position: number): Sample | undefined {
    return position < this.answered ? this.#samples[position] : undefined;
  }
}

/** Short names for a hall, which still tell the two apart. */
export function laneNames(models: readonly { name: string; dtype?: string }[]): string[] {
  const short = models.map(({ name }) => name.replace(/^.*\//, ''));
  const choices = [
    short,
    models.map(({ name }) => name),
    models.map(({ dtype = 'fp32' }, side) => `${short[side]} (${dtype})`),
  ];
  return choices.find(([a, b]) => a !== b) ?? short.map((name, side) => `${name} (${side + 1})`);
}
