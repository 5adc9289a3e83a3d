import type { Recipe } from '../../core/recipe';
import type { Comparison } from '../../results/compare';
import type { RunInputs } from '../../run/api';
import type { RunRecord } from '../../store';
import type { Point } from '../charts/types';
import type { Turn } from '../live/live-run.svelte';
import { compareRuns } from '../results-worker';
import { Session } from '../session';

/** Items a task. The sequential test decides nothing on fewer. */
const FIRST_ROUND = 20;
/** Rounds lengthen, so that looks stay cheap beside scoring. */
const GROWTH = 1.25;

const nextLimit = (limit: number): number => Math.max(limit + FIRST_ROUND / 2, Math.ceil(limit * GROWTH));

/** Two models take the same items in rounds, until one wins or the items run out. */
export class Decision {
  comparison = $state.raw<Comparison>();
  /** B minus A, against the number of items. */
  history = $state.raw<Point[]>([]);
  /** The model that is working now. */
  place = $state(0);

  /** One each, so that neither model is loaded twice. */
  readonly #sessions = [new Session(), new Session()];
  #stopped = false;

  constructor(readonly turns: readonly Turn[]) {}

  /** Each turn's view has its run afterwards, even if this throws. */
  async run(recipe: Recipe, inputs: RunInputs): Promise<void> {
    try {
      for (let limit = FIRST_ROUND; ; limit = nextLimit(limit)) {
        const runs = await this.#round({ ...recipe, subset: { ...recipe.subset, limit } }, inputs);
        if (!runs) return;
        const comparison = (this.comparison = await compareRuns(runs.map(({ id }) => id)));
        const { n, difference, winner } = comparison.headline;
        this.history = [...this.history, { x: n, ...difference }];
        const hasMore = Object.values(runs[0].summary.tasks).some(({ info }) => limit < info.data.rows);
        if (winner || !hasMore) return;
      }
    } finally {
      for (const session of this.#sessions) session.close();
    }
  }

  stop(): void {
    this.#stopped = true;
    for (const session of this.#sessions) session.stop();
  }

  /** Undefined if it was stopped. */
  async #round(recipe: Recipe, inputs: RunInputs): Promise<RunRecord[] | undefined> {
    const runs: RunRecord[] = [];
    for (const [place, { model, view }] of this.turns.entries()) {
      if (this.#stopped) return undefined;
      this.place = place;
      const request = { ...inputs, recipe: { ...recipe, model }, runId: view.record?.id };
      const run = await this.#sessions[place].run(request, view.listener);
      if (!run) return undefined;
      runs.push((view.record = run));
    }
    return runs;
  }
}
