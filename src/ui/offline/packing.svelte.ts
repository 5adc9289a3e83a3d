import { messageOf } from '../../core/errors';
import type { Recipe } from '../../core/recipe';
import { resolveTasks } from '../../suites';
import { access } from '../live/access.svelte';
import { RunView } from '../live/run-view.svelte';
import { library } from '../questions/library.svelte';
import { Session } from '../session';
import { keepApp } from './app-files';
import { fetchAndProve, fetchLaterFiles } from './proof';
import { readReadyModels, saveReadyModels, type ReadyModel } from './readiness';

type Step = { of: 'app'; share: number } | { of: 'model'; name: string; proving: boolean; view: RunView };

/** Makes recipes ready for offline. It goes on while other screens are shown. */
class Packing {
  step = $state.raw<Step>();
  error = $state<string>();
  /** Undefined while storage is being looked at. */
  ready = $state.raw<ReadyModel[]>();
  /** Whether the browser has promised not to clear its storage by itself. */
  persistent = $state(false);

  #stopper?: AbortController;

  async refresh(): Promise<void> {
    this.ready = undefined;
    this.persistent = (await navigator.storage?.persisted().catch(() => false)) ?? false;
    this.ready = await readReadyModels();
  }

  async start(recipes: readonly Recipe[]): Promise<void> {
    const { signal } = (this.#stopper = new AbortController());
    const session = new Session();
    signal.addEventListener('abort', () => session.stop());
    this.error = undefined;
    this.step = { of: 'app', share: 0 };
    // Not awaited, as Firefox asks the user, who may never answer.
    navigator.storage?.persist().then(
      (granted) => (this.persistent = granted),
      () => undefined,
    );
    try {
      await access.ready;
      await keepApp(signal, (share) => (this.step = { of: 'app', share }));
      for (const recipe of recipes) await this.#pack(recipe, session, signal);
    } catch (thrown) {
      if (!signal.aborted) this.error = messageOf(thrown);
    }
    session.close();
    await this.refresh();
    this.step = undefined;
  }

  stop(): void {
    this.#stopper?.abort();
  }

  async #pack(recipe: Recipe, session: Session, signal: AbortSignal): Promise<void> {
    const { inputs, mirror } = access;
    const view = new RunView();
    const step = { of: 'model', name: recipe.model.source.id, proving: false, view } as const;
    this.step = step;

    const lacking = await fetchLaterFiles(resolveTasks(recipe.tasks, await library.tasks()), inputs, signal);
    const request = { ...inputs, recipe, taskFiles: await library.filesFor(recipe.tasks) };
    const onFetched = (): void => void (this.step = { ...step, proving: true });
    const proof = await fetchAndProve(session, request, { listener: view.listener, onFetched, signal });
    const others = (await readReadyModels()).filter((model) => JSON.stringify(model.recipe) !== JSON.stringify(recipe));
    await saveReadyModels([
      { ...proof, leftOut: [...proof.leftOut, ...lacking], recipe, mirror, provedAt: Date.now() },
      ...others,
    ]);
  }
}

export const packing = new Packing();
