import type { Feeds } from '../graph/contract';

/** A packed graph on one device, with the pools of keys and values, which never leave that device. */
export interface Session {
  /** Key counts are padded to a multiple of this. */
  readonly keyAlignment: number;
  /** Grows the pools, keeping what they hold. */
  reserve(slots: number): void;
  /** Returns the graph's `SCORES`. */
  run(feeds: Feeds): Promise<Float32Array>;
  dispose(): Promise<void>;
}
