import type { Interval } from '../../stats/interval';

export type Side = 'a' | 'b';

/** One figure of two runs, on the items that they share. Proportions run from 0 to 1, averages' too. */
export interface Difference {
  label: string;
  /** A perplexity is compared as the loss that is its logarithm. */
  kind: 'proportion' | 'loss';
  n: number;
  a: number;
  b: number;
  /** `b` minus `a`, with its 95% interval. */
  difference: Interval;
  /** For a task, corrected for the number of tasks. */
  p: number;
  /** The better run, if `p` is under 0.05. */
  winner?: Side;
  /** With no winner: about how many more items would settle a difference of this size. Absent if there is none. */
  moreItems?: number;
  /** Whether `moreItems` is more than the benchmarks have left. */
  beyondSplit?: boolean;
}

export interface TaskDifference extends Difference {
  id: string;
  /** The shared items on which each run did better. Empty for a loss. */
  flipped: Record<Side, string[]>;
}

export interface Comparison {
  /** Never the same. */
  names: Record<Side, string>;
  verdict: string;
  /** What the verdict is about. */
  headline: Difference;
  averages: Difference[];
  /** Over the headline's tasks that have it. */
  bitsPerByte?: Difference;
  tasks: TaskDifference[];
  /** Whether some compared task was not posed alike in both runs. `warnings` says how. */
  protocolsDiffer: boolean;
  /** Whether the intervals and p-values stay valid under repeated looks. */
  sequential: boolean;
  /** Sentences on what differs between the runs, and on what was left out. */
  warnings: string[];
}
