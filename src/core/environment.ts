export interface Step {
  observation: string;
  done: boolean;
  /** From 0 to 1, and 0 until the episode is done. Success is a reward of 1. */
  reward: number;
}

/** One episode's world. An action that it does not understand changes nothing. */
export interface Environment {
  /** Steps after which the episode counts as lost. Whoever plays it does the counting. */
  readonly maxSteps: number;
  /** Starts again, and returns the first observation. */
  reset(): string;
  step(action: string): Step;
  /** Every action that can be listed. Free text, such as a search, is not among them. */
  admissibleActions(): string[];
}
