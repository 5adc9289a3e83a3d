import { messageOf } from '../../core/errors';
import type { Recipe } from '../../core/recipe';
import type { RunListener, RunRequest } from '../../run/api';
import { access } from '../live/access.svelte';
import { RunView } from '../live/run-view.svelte';
import { library } from '../questions/library.svelte';
import { Session } from '../session';
import { laneNames } from './lane.svelte';
import { Race } from './race.svelte';

/** More than this slows a small model down. */
const MOST_THREADS = 8;

/** Two models, each loaded in a worker of its own with half of the cores. Close them when done. */
export class Contestants {
  loaded = $state(false);
  error = $state<string>();
  readonly names: string[];
  readonly views = [new RunView(), new RunView()];
  /** The model that is being loaded. */
  loading = $state(0);

  readonly #sessions = [new Session(), new Session()];
  #requests: RunRequest[] = [];
  #closed = false;

  constructor(
    private readonly recipes: readonly Recipe[],
    readonly title: string,
    readonly seconds: number,
  ) {
    this.names = laneNames(recipes.map(({ model }) => ({ name: model.source.id, dtype: model.dtype })));
  }

  /** One after the other, since loading takes twice the memory of running. */
  async load(): Promise<void> {
    const threads = Math.min(MOST_THREADS, Math.max(1, Math.floor(navigator.hardwareConcurrency / 2)));
    this.error = undefined;
    try {
      await access.ready;
      const taskFiles = await library.filesFor(this.recipes[0].tasks);
      this.#requests = this.recipes.map((recipe) => ({
        ...access.inputs,
        recipe: { ...recipe, subset: { seed: recipe.subset.seed, seconds: this.seconds } },
        taskFiles,
        threads,
        fresh: true,
      }));
      for (const [side, session] of this.#sessions.entries()) {
        if (this.#closed) return;
        this.loading = side;
        await session.prepare(this.#requests[side], this.views[side].listener);
      }
      this.loaded = true;
    } catch (thrown) {
      this.error = `${this.names[this.loading]}: ${messageOf(thrown)}`;
    }
  }

  /** The models stay loaded afterwards, for another. */
  race(): Race {
    const race = new Race(this.names, this.title, this.seconds);
    race.start({ onFinish: () => this.#sessions.forEach((session) => session.stop()) });
    const runs = this.#sessions.map(async (session, side) => {
      const lane = race.lanes[side];
      const listener: RunListener = (event) => {
        if (event.type !== 'samples') return;
        for (const { position, sample } of event.batch.samples) lane.add(position, sample);
      };
      try {
        return await session.run(this.#requests[side], listener);
      } catch (thrown) {
        race.error = `${lane.name}: ${messageOf(thrown)}`;
        return undefined;
      }
    });
    void Promise.all(runs).then((records) => (race.runIds = records.flatMap((record) => record?.id ?? [])));
    return race;
  }

  close(): void {
    this.#closed = true;
    for (const session of this.#sessions) session.close();
  }
}
