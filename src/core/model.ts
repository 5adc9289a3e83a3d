import * as v from 'valibot';

export const PROMPT_CUT = 'prompt cut to fit the window';

export interface LikelihoodRequest {
  context: string;
  continuation: string;
  /** Score only the continuation's last token, encoded alone, as some lettered protocols do. */
  lastTokenOnly?: boolean;
}

export interface Likelihood {
  /** The sum of the continuation's token log-probabilities. */
  loglikelihood: number;
  /** Whether greedy decoding would have written the continuation. */
  greedy: boolean;
  /** Whether the start of the context was cut to fit the window. */
  truncated: boolean;
}

export interface Message {
  role: 'system' | 'user' | 'assistant';
  content: string;
}

export interface Prompt {
  text: string;
  /** What had to change for a chat template to take the messages. */
  changes?: string[];
}

export type ChatPrompt = Required<Prompt>;

export interface GenerationRequest {
  prompt: Prompt;
  maxNewTokens: number;
  /** Cut the prompt to leave room for all of `maxNewTokens`, as lm-eval does, unless that would leave no prompt. */
  reserveCap?: boolean;
  stop?: readonly string[];
  /** Called with all the text so far, reasoning included. */
  onText?: (text: string) => void;
}

export interface Generation {
  /** Cut before the first stop string, and without reasoning. */
  text: string;
  /** What stood inside `<think>`. If the tag never closed, `text` is empty. */
  reasoning?: string;
  finish: 'end' | 'stop' | 'length';
  /** Departures forced by the window: a cut prompt or a lower token cap. */
  changes: string[];
}

/** Calls may overlap freely: the engine batches whatever is waiting, and computes shared prefixes once. */
export interface Model {
  /** The most tokens that the model can read at once. */
  readonly window: number;
  /** Without special tokens. */
  countTokens(text: string): number;
  /** The messages in the model's own chat template, or undefined if it has none. */
  chatPrompt(messages: readonly Message[]): ChatPrompt | undefined;
  loglikelihood(requests: readonly LikelihoodRequest[]): Promise<Likelihood[]>;
  /** Greedy. */
  generate(request: GenerationRequest): Promise<Generation>;
}

export const ModelInfoSchema = v.object({
  name: v.string(),
  revision: v.optional(v.string()),
  /** A training step, where the folder is a checkpoint. */
  step: v.optional(v.number()),
  format: v.picklist(['safetensors', 'onnx']),
  dtype: v.string(),
  architecture: v.string(),
  parameters: v.number(),
  window: v.number(),
  /** Whether every text starts with a beginning-of-sequence token. It never gets two. */
  addsBos: v.boolean(),
  /** The SHA-256 of every file that was read, by its path in the model's folder. */
  files: v.record(v.string(), v.string()),
});

/** What really ran. */
export const RuntimeInfoSchema = v.object({
  device: v.picklist(['webgpu', 'wasm']),
  engine: v.picklist(['packed', 'plain']),
  adapter: v.optional(v.string()),
  threads: v.optional(v.number()),
  versions: v.record(v.string(), v.string()),
  check: v.object({
    /** The largest gap between two ways of scoring the probe, in nats. */
    largestGap: v.number(),
    comparisons: v.array(v.string()),
    /** One sentence for each path that was tried first and given up. */
    fallbacks: v.array(v.string()),
  }),
});

export type ModelInfo = v.InferOutput<typeof ModelInfoSchema>;
export type RuntimeInfo = v.InferOutput<typeof RuntimeInfoSchema>;
