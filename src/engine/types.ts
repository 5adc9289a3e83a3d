import type { Model, ModelInfo, RuntimeInfo } from '../core/model';
import type { Settings } from '../core/recipe';

/** Remembers checks that passed, by a key that names the model, adapter, browser and runtime version. */
export interface CheckMemory {
  get(key: string): Promise<RuntimeInfo['check'] | undefined>;
  set(key: string, check: RuntimeInfo['check']): Promise<void>;
}

export interface LoadOptions {
  settings: Settings;
  /** WASM threads; one a core by default. */
  threads?: number;
  /** Shrinks every batch, from 1 downwards, for a restart after memory ran out. */
  batchScale?: number;
  checks?: CheckMemory;
  onStage?: (stage: 'building' | 'checking') => void;
  /** Called after every model call, so that a watchdog can tell slow from stuck. */
  onCall?: () => void;
}

export interface LoadedModel extends Model {
  readonly info: ModelInfo;
  readonly runtime: RuntimeInfo;
  /** Rejects every waiting call with this reason. The model stays usable. */
  cancel(reason: Error): void;
  /** WASM memory never shrinks, so only ending the worker gives it all back. */
  dispose(): Promise<void>;
}

/** The runtime cannot go on (a lost GPU, memory that ran out): retrying in this worker is useless. */
export class RuntimeLost extends Error {
  override name = 'RuntimeLost';
}
