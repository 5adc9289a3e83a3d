import type { Subset } from '../../core/recipe';
import type { RunListener, RunRequest, ScoreRequest } from '../../run/api';
import type { RunRecord } from '../../store';

/**
 * One worker and the model in it. The model stays loaded for the next call, and another model gets a new worker.
 * Two sessions can run side by side. A failure rejects with a UserError, and the next call starts afresh.
 */
export declare class Session {
  /** Downloads, loads and checks the model and stores the tasks' items, so that `run` can start at once. */
  prepare(request: RunRequest, listener?: RunListener): Promise<void>;
  /** Resolves when the run has finished or was stopped: undefined if it was stopped before scoring began. */
  run(request: RunRequest, listener?: RunListener): Promise<RunRecord | undefined>;
  /** Grades recorded responses, with no model. */
  score(request: ScoreRequest, listener?: RunListener): Promise<RunRecord>;
  /** Ends the call in progress, keeping every finished sample. */
  stop(): void;
  /** Stops, and gives the model's memory back. */
  close(): void;
}

/** The subset that gives another model the items of this run, even if it was timed or stopped. */
export declare function sameItems(run: RunRecord): Subset;
