import type { Sample } from '../core/sample';
import type { DataInfo, Result } from '../results/schema';

/** Finished samples of one task. */
export interface SampleBatch {
  task: string;
  /** A digest of everything that can change a sample: weights, precision, device, settings, data and protocol. */
  key: string;
  /** The scoring time that they took. */
  seconds: number;
  /** `position` is the item's place in the run's order for this task, from 0. */
  samples: { position: number; sample: Sample }[];
}

/** A file that could not be had. Running again with it in `supplied` under this `name` uses it. */
export interface MissingFile {
  name: string;
  url?: string;
}

export interface RunRecord {
  id: string;
  /** Milliseconds since 1970. */
  createdAt: number;
  updatedAt: number;
  /** `unfinished` runs can be resumed: they were stopped, cut off, or are still going in some tab. */
  status: 'unfinished' | 'finished' | 'imported';
  /** The result with every task's `samples` left empty. */
  summary: Result;
  /** Each task's sample key. */
  keys: Record<string, string>;
  /** Why a task has no score, by task id. */
  problems: Record<string, string>;
  /** The files that those tasks lacked, by task id. */
  missing?: Record<string, MissingFile[]>;
  /** Storage refused it, so it lasts only as long as this page. */
  inMemory?: boolean;
}

export interface StoredSample {
  position: number;
  sample: Sample;
  /** Its share of its batch's time. */
  seconds: number;
}

/** All that planning needs of a benchmark, without its rows. */
export interface BenchmarkIndex {
  key: string;
  title: string;
  data: DataInfo;
  /** In the benchmark's order. */
  entries: { id: string; subject?: string }[];
  /** The names of the user's files that the rows were read from. */
  supplied: string[];
}
