import { messageOf } from '../../core/errors';
import type { ModelChoice, Recipe } from '../../core/recipe';
import { sameItems } from '../../results/subsets';
import type { RunInputs } from '../../run/api';
import type { RunRecord } from '../../store';
import { Decision } from '../decide/decision.svelte';
import { library } from '../questions/library.svelte';
import { goTo, router } from '../router.svelte';
import { Session } from '../session';
import { access } from './access.svelte';
import { RunView } from './run-view.svelte';

export interface Job {
  recipe: Recipe;
  /** A stored run to resume or grow. */
  runId?: string;
  /** Models that follow, on the items that the first one got. */
  queued?: ModelChoice[];
}

export interface Turn {
  model: ModelChoice;
  view: RunView;
}

/** The one job that this page runs. It goes on while other screens are shown. */
class LiveRun {
  turns = $state.raw<Turn[]>([]);
  current = $state.raw<Turn>();
  /** Why a model has no result, by its place in the queue. */
  errors = $state<Record<number, string>>({});
  stopping = $state(false);
  /** Set if the job is two models until decided. */
  decision = $state.raw<Decision>();

  readonly #session = new Session();
  #job?: Job;

  async start(job: Job): Promise<void> {
    goTo('live');
    if (router.running) return;
    router.running = true;
    this.#job = job;
    this.stopping = false;
    this.errors = {};
    this.turns = [job.recipe.model, ...(job.queued ?? [])].map((model) => ({ model, view: new RunView() }));

    this.current = this.turns[0];
    this.decision = job.recipe.subset.untilDecided && this.turns.length === 2 ? new Decision(this.turns) : undefined;
    await access.ready;
    const inputs = { ...access.inputs, taskFiles: await library.filesFor(job.recipe.tasks) };
    const runs = await (this.decision ? this.#decide(this.decision, job, inputs) : this.#runTurns(job, inputs));
    router.running = false;
    const failed = Object.keys(this.errors).length > 0;
    const watched = router.route.screen === 'live';
    router.failedUnseen = failed && !watched;
    if (failed || !watched) return;
    if (runs.length === 0) goTo('new');
    else if (runs.length === 1) goTo('result', runs[0].id);
    else if (runs.length === 2) goTo('compare', runs[0].id, runs[1].id);
    else goTo('runs');
  }

  /** Goes on from what was scored before the failure. */
  retry(): void {
    if (this.#job) void this.start({ ...this.#job, runId: this.turns[0].view.record?.id ?? this.#job.runId });
  }

  stop(): void {
    this.stopping = true;
    this.#session.stop();
    this.decision?.stop();
  }

  viewOf(runId: string): RunView | undefined {
    return this.turns.find(({ view }) => view.record?.id === runId)?.view;
  }

  async #decide(decision: Decision, { recipe }: Job, inputs: RunInputs): Promise<RunRecord[]> {
    // An earlier job's model would be a third in memory.
    this.#session.close();
    await decision.run(recipe, inputs).catch((thrown: unknown) => (this.errors[decision.place] = messageOf(thrown)));
    return this.turns.flatMap(({ view }) => view.record ?? []);
  }

  async #runTurns({ recipe, runId }: Job, inputs: RunInputs): Promise<RunRecord[]> {
    const runs: RunRecord[] = [];
    for (const [place, turn] of this.turns.entries()) {
      if (this.stopping) break;
      this.current = turn;
      const subset = runs.length > 0 ? sameItems(runs[0].summary) : recipe.subset;
      const request = { ...inputs, recipe: { ...recipe, model: turn.model, subset } };
      try {
        const run = await this.#session.run({ ...request, ...(place === 0 && { runId }) }, turn.view.listener);
        if (run) runs.push((turn.view.record = run));
      } catch (thrown) {
        // One bad checkpoint should not cost the rest of the queue.
        this.errors[place] = messageOf(thrown);
      }
    }
    return runs;
  }
}

export const liveRun = new LiveRun();
