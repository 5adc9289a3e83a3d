import * as v from 'valibot';
import type { Benchmark, DataFiles, Item, RemoteFile } from './benchmark';
import type { Environment } from './environment';
import type { Model } from './model';
import type { PythonRunner } from './python';
import type { Settings } from './recipe';
import type { Verdict } from './sample';

export const MetricSchema = v.object({
  name: v.string(),
  label: v.string(),
  /**
   * `proportion`: values from 0 to 1, higher is better. `loss`: any values, lower is better.
   * `perplexity`: samples hold a log-likelihood, and the score is exp(-mean).
   */
  kind: v.picklist(['proportion', 'loss', 'perplexity']),
});
export type Metric = v.InferOutput<typeof MetricSchema>;

export interface TaskContext {
  /** Its generated text streams to the page by itself. */
  model: Model;
  settings: Settings;
  python: PythonRunner;
  /** For what a task needs beyond its rows, such as a shop's catalogue. One object serves a whole run. */
  files: DataFiles;
}

/** A benchmark under one protocol. Heavy scorers are imported inside `run`, so listing tasks stays cheap. */
export interface Task<Row = unknown> {
  /** `<suite>/<name>`. */
  id: string;
  title: string;
  /** Raised by any change that can move a score, so that stored samples are not reused or compared across it. */
  version: number;
  kind: 'choice' | 'generation' | 'episode';
  /** A few words, such as "chain of thought". */
  protocol: string;
  /** Shown beside the protocol only while no sample records a change. */
  shots?: number;
  benchmark: Benchmark<Row>;
  /** The first is the headline. */
  metrics: readonly [Metric, ...Metric[]];
  /** The prompts of a subject share no prefix, so running them together would only hold the live score back. */
  promptIgnoresSubject?: boolean;
  /** How subjects are weighted: by their full size, or equally. */
  average: 'micro' | 'macro';
  /** Why the score only approximates the official one. Such a task enters no mean. */
  approximate?: string;
  /** Typical tokens read and written for an item, to estimate time before the first one has run. */
  cost: { readTokens: number; writtenTokens: number };
  /** A file that the user has to bring: its name in `DataFiles.supplied`, and words that follow "<title> needs". */
  needs?: { name: string; description: string };
  /** Files that only some items ask for, which offline use has to fetch beforehand. */
  laterFiles?: readonly RemoteFile[];
  /** Runs once before the first item, and throws a UserError if the task lacks something. Returns labels for the score. */
  prepare?(files: DataFiles): Promise<string[]>;
  run(item: Item<Row>, context: TaskContext): Promise<Verdict>;
  /** An episode's world, which a visitor can play by hand. */
  environment?(item: Item<Row>, files: DataFiles): Promise<Environment>;
  /** Grades recorded actions, for an episode. */
  replay?(item: Item<Row>, actions: readonly string[], files: DataFiles): Promise<Verdict>;
}

export interface SuiteAverage {
  /** Its key in a result, such as `AverageEnglish`. */
  name: string;
  label: string;
  tasks: readonly string[];
}

export interface PublishedColumn {
  label: string;
  /** In percent, by task id or average name. */
  scores: Readonly<Record<string, number>>;
}

export interface Suite {
  id: string;
  title: string;
  summary: string;
  citation: string;
  /** What can be compared with published figures, and what cannot. */
  note: string;
  tasks: readonly Task[];
  /** Variants that run only when named. */
  extraTasks?: readonly Task[];
  /** The first is the headline. */
  averages: readonly SuiteAverage[];
  published?: readonly PublishedColumn[];
}
