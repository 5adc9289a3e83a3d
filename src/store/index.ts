import type { Sample } from '../core/sample';
import type { Result } from '../results/schema';
import type { RunRecord } from './types';

export type { RunRecord, SampleBatch } from './types';

/** Newest first, with the runs that only this page's memory holds. */
export declare function listRuns(): Promise<RunRecord[]>;
export declare function readRun(id: string): Promise<RunRecord | undefined>;
/** A page of a task's scored samples, in the run's order. */
export declare function readSamples(id: string, task: string, offset: number, count: number): Promise<Sample[]>;
/** The whole result, read in pages so that the page stays responsive. */
export declare function readResult(id: string): Promise<Result>;
/** Keeps an imported result as a run. */
export declare function saveResult(result: Result): Promise<RunRecord>;
export declare function deleteRun(id: string): Promise<void>;
/** The benchmarks whose items are stored, for a storage panel. */
export declare function listBenchmarks(): Promise<{ key: string; title: string; rows: number }[]>;
export declare function deleteBenchmark(key: string): Promise<void>;
