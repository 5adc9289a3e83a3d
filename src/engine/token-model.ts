export interface Sequence {
  tokens: number[];
  /** How many of the last tokens are scored. At least one token stands before them. */
  scored: number;
}

export interface SequenceScore {
  loglikelihood: number;
  greedy: boolean;
}

/** What opening a model's weights tells of it. */
export interface WeightFacts {
  readonly parameters: number;
  /** What an ONNX graph holds, whatever its file is called. */
  readonly precision?: string;
}

/** A model that knows tokens and no text. The packed and the plain path both offer it. */
export interface TokenModel {
  readonly window: number;
  readonly facts: WeightFacts;
  score(sequence: Sequence): Promise<SequenceScore>;
  /** Writes greedily, handing each token to `accept`, until that answers false. */
  generate(prompt: number[], accept: (token: number) => boolean): Promise<void>;
  cancel(reason: Error): void;
  dispose(): Promise<void>;
}

/** One way to run a model's files. */
export interface Path {
  device: 'webgpu' | 'wasm';
  /** `single` is our graph with one sequence a call, and `shipped` the ONNX file as it is. */
  graph: 'packed' | 'single' | 'shipped';
}

export interface PathOptions {
  threads: number;
  batchScale: number;
  onCall?: () => void;
}

export function notFinite(): Error {
  return new Error(
    'The model gave a value that is not a number, so there is no score. Half precision often overflows: ' +
      'choose a precision that computes in fp32, such as fp32 or q4, or check the weights.',
  );
}
