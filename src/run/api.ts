import type { ModelInfo, RuntimeInfo } from '../core/model';
import type { Recipe } from '../core/recipe';
import type { FileAccess } from '../files';
import type { MissingFile, RunRecord, SampleBatch } from '../store/types';

/** What a run needs that is private to this machine, and so stays out of the recipe. */
export interface RunInputs extends FileAccess {
  /** The user's own questions. The recipe names each by its task id or its file name. */
  taskFiles?: File[];
}

export interface RunRequest extends RunInputs {
  recipe: Recipe;
  /** A stored run to resume, or to grow if the recipe now asks for more. Its seconds count towards `subset.seconds`. */
  runId?: string;
  /** Samples from outside the database, such as a journal's. Those of other weights or settings are ignored. */
  earlier?: SampleBatch[];
  /** Score every item again, though another stored run has it: for a race, or to verify a link. */
  fresh?: boolean;
  /** WASM threads, for sessions that share the cores. One a core by default. */
  threads?: number;
}

export interface ScoreRequest extends RunInputs {
  task: string;
  /** JSON lines of `id` with `response`, `loglikelihoods` or `actions`. */
  responses: File;
}

export type Stage = 'downloading' | 'building' | 'checking' | 'reading-data' | 'scoring';

export interface Download {
  /** The file that is coming in now. */
  name: string;
  /** Of all files so far. */
  loadedBytes: number;
  totalBytes?: number;
}

export interface LiveItem {
  task: string;
  id: string;
  prompt: string;
  /** All that the model has written so far, reasoning included. */
  text: string;
}

export interface Progress {
  /** Items finished, earlier ones included. */
  done: number;
  /** For a timed run, a forecast. */
  total: number;
  tasks: Record<string, { done: number; total: number }>;
  /** Scoring time so far, awake. */
  seconds: number;
  itemsPerSecond: number;
  /** Unknown until something has finished. */
  secondsLeft?: number;
}

/** A task that cannot run. The others go on. */
export interface TaskProblem {
  task: string;
  message: string;
  missing: MissingFile[];
}

export type { MissingFile };

/** Events of one type come at most a few times a second. */
export type RunEvent =
  | { type: 'stage'; stage: Stage }
  | { type: 'download'; download: Download }
  | { type: 'model'; model: ModelInfo; runtime: RuntimeInfo }
  /** The oldest generation or episode in flight. */
  | { type: 'live'; item: LiveItem }
  /** Newly finished samples, none sent twice. A journal is these batches, one a line. */
  | { type: 'samples'; batch: SampleBatch }
  | { type: 'progress'; progress: Progress }
  /** The running scores are in `run.summary`. */
  | { type: 'scores'; run: RunRecord }
  | { type: 'problem'; problem: TaskProblem }
  /** A sentence for the user: a restart, storage that is full. */
  | { type: 'notice'; message: string };

export type RunListener = (event: RunEvent) => void;
