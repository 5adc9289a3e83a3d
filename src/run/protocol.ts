import type { Result } from '../results/schema';
import type { RunRecord } from '../store/types';
import type { RunEvent } from './api';

/** What the session tells a worker beside the request, mostly about the workers that died before it. */
export interface Attempt {
  /** The run that the request names. The page reads it, as only its memory may have it. */
  previous?: RunRecord;
  /** For the run, if it cannot continue the previous one. */
  newRunId: string;
  batchScale: number;
  /** The device that the run began on, which a restart must keep. */
  device?: 'webgpu' | 'wasm';
  /** Start with one item at a time, to find the one that kills the worker. */
  alone: boolean;
  /** Items that killed a worker while alone. They are recorded as failed. */
  fatalItems: (ItemName & { detail: string })[];
}

export interface ItemName {
  task: string;
  id: string;
}

export type WorkerEvent =
  | RunEvent
  /** A sign of life, for the watchdog. */
  | { type: 'beat' }
  /** The item that now runs alone, or none. */
  | { type: 'alone'; item?: ItemName }
  /** Storage has taken the oldest batches that were sent and not yet confirmed. */
  | { type: 'saved'; batches: number };

export type Emit = (event: WorkerEvent) => void;

/** Errors lose their class between threads, so they travel as data. `lost`: another worker may do better. */
export interface Failure {
  type: 'failed' | 'lost';
  message: string;
}

export interface Scored {
  type: 'scored';
  result: Result;
}

export type Ending = { type: 'done'; run?: RunRecord; stored: boolean } | Failure;
