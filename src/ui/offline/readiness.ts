import type { ModelChoice, Recipe } from '../../core/recipe';
import { listCachedFiles } from '../../files';
import { listBenchmarks } from '../../store';
import { readNote, writeNote } from './app-cache';
import { missingAppFiles, storageRefused } from './app-files';
import type { Proof } from './proof';

/** One model that was made ready. Files are stored under the address that they came from, so the mirror counts. */
export interface ReadyModel extends Proof {
  /** Its tasks are those that were asked for. */
  recipe: Recipe;
  mirror: string;
  provedAt: number;
}

interface OfflineNote {
  version: 1;
  models: ReadyModel[];
  /** The keys of the files and benchmarks that were stored at the last proof. */
  stored: string[];
}

async function storedKeys(): Promise<string[]> {
  const files = (await listCachedFiles()).flatMap((group) => group.files).filter(({ sha256 }) => sha256);
  return [...files, ...(await listBenchmarks())].map(({ key }) => key);
}

/** What is ready now. Once anything that a proof may have used is gone, nothing is. */
export async function readReadyModels(): Promise<ReadyModel[]> {
  try {
    const note = await readNote<OfflineNote>('offline');
    if (!note || (await missingAppFiles()).length > 0) return [];
    const stored = new Set(await storedKeys());
    return note.stored.every((key) => stored.has(key)) ? note.models : [];
  } catch {
    return [];
  }
}

export async function saveReadyModels(models: ReadyModel[]): Promise<void> {
  try {
    await writeNote('offline', { version: 1, models, stored: await storedKeys() } satisfies OfflineNote);
  } catch {
    throw storageRefused();
  }
}

/** The set-up pins a revision only once it has looked the model up. */
function isSameModel(proved: ModelChoice, wanted: ModelChoice): boolean {
  const revision = wanted.source.kind === 'hub' && wanted.source.revision;
  const keyOf = ({ source, dtype, tokenizer, base }: ModelChoice): string =>
    JSON.stringify([source.id, revision && source.kind === 'hub' && source.revision, dtype, tokenizer, base]);
  return keyOf(proved) === keyOf(wanted);
}

export function findReady(models: readonly ReadyModel[], wanted: Recipe, mirror: string): ReadyModel | undefined {
  return models.find(
    ({ recipe, tasks, ...ready }) =>
      ready.mirror === mirror &&
      isSameModel(recipe.model, wanted.model) &&
      recipe.settings.engine === wanted.settings.engine &&
      wanted.tasks.every((id) => recipe.tasks.includes(id) || tasks.includes(id)),
  );
}
