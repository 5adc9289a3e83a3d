import { proxy } from 'comlink';
import { messageOf, UserError } from '../../core/errors';
import { catalogueSources } from '../../benchmarks/evosteer/webshop';
import type { ImportProgress } from '../../environments/webshop/import';
import { access } from '../live/access.svelte';
import { storePack } from './stored-pack';
import { EpisodesWorker } from './worker';

export const SOURCE_NAMES = Object.values(catalogueSources((_file, name) => name));

export async function usePack(pack: File): Promise<void> {
  access.supply('webshop', pack);
  await storePack(pack);
}

export async function forgetPack(): Promise<void> {
  const { webshop, ...others } = access.supplied;
  access.supplied = others;
  await storePack(undefined);
}

/** One for the page, so that an import goes on while other screens are shown. */
class CatalogueImport {
  progress = $state.raw<ImportProgress>();
  error = $state<string>();
  #worker = $state.raw<EpisodesWorker>();

  get running(): boolean {
    return this.#worker !== undefined;
  }

  async start(local: File[]): Promise<void> {
    const worker = new EpisodesWorker();
    this.#worker = worker;
    this.error = undefined;
    try {
      const stranger = local.find(({ name }) => !SOURCE_NAMES.includes(name));
      if (stranger) throw new UserError(`${stranger.name} is none of ${SOURCE_NAMES.join(', ')}. Choose those files.`);
      const report = proxy((progress: ImportProgress) => void (this.progress = progress));
      const pack = await worker.call((episodes) => episodes.makePack(local, access.hub, report));
      await usePack(new File([pack], 'webshop-pack.json.gz'));
    } catch (thrown) {
      this.error = messageOf(thrown);
    }
    this.stop();
  }

  stop(): void {
    this.#worker?.close();
    this.#worker = this.progress = undefined;
  }
}

export const catalogueImport = new CatalogueImport();
