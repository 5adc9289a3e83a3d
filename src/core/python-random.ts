const STATE_WORDS = 624;
const TWIST_OFFSET = 397;

/** Python's `random.Random(seed)`, a Mersenne Twister, for protocols that depend on its very draws. */
export class PythonRandom {
  readonly #state = new Uint32Array(STATE_WORDS);
  #position = 0;
  #spareGaussian: number | undefined;

  /** `seed` is an integer from 0 to 2^32 - 1. */
  constructor(seed: number) {
    const state = this.#state;
    const mixed = (index: number, factor: number): number => Math.imul(state[index] ^ (state[index] >>> 30), factor);
    state[0] = 19650218;
    for (let index = 1; index < STATE_WORDS; index++) state[index] = mixed(index - 1, 1812433253) + index;

    let index = 1;
    for (let step = 0; step < 2 * STATE_WORDS - 1; step++) {
      if (step < STATE_WORDS) state[index] = (state[index] ^ mixed(index - 1, 1664525)) + seed;
      else state[index] = (state[index] ^ mixed(index - 1, 1566083941)) - index;
      index++;
      if (index === STATE_WORDS) {
        state[0] = state[STATE_WORDS - 1];
        index = 1;
      }
    }
    state[0] = 0x80000000;
  }

  #nextWord(): number {
    const state = this.#state;
    const index = this.#position;
    this.#position = (index + 1) % STATE_WORDS;
    const joined = (state[index] & 0x80000000) | (state[this.#position] & 0x7fffffff);
    state[index] = state[(index + TWIST_OFFSET) % STATE_WORDS] ^ (joined >>> 1) ^ (joined & 1 ? 0x9908b0df : 0);

    let word = state[index];
    word ^= word >>> 11;
    word ^= (word << 7) & 0x9d2c5680;
    word ^= (word << 15) & 0xefc60000;
    return (word ^ (word >>> 18)) >>> 0;
  }

  /** `random()` */
  random(): number {
    return ((this.#nextWord() >>> 5) * 2 ** 26 + (this.#nextWord() >>> 6)) / 2 ** 53;
  }

  /** `randrange(limit)`, which `choice` and `shuffle` draw from. */
  below(limit: number): number {
    let value: number;
    do value = this.#nextWord() >>> Math.clz32(limit);
    while (value >= limit);
    return value;
  }

  /** `gauss(0, 1)`, which draws two values at a time. */
  gauss(): number {
    const spare = this.#spareGaussian;
    this.#spareGaussian = undefined;
    if (spare !== undefined) return spare;
    const angle = this.random() * 2 * Math.PI;
    const radius = Math.sqrt(-2 * Math.log(1 - this.random()));
    this.#spareGaussian = Math.sin(angle) * radius;
    return Math.cos(angle) * radius;
  }
}
