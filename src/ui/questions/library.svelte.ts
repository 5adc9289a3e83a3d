import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import type { SavedQuestions } from '../../../workers/questions';
import type { Suite, Task } from '../../core/task';
import { countOf } from '../../results/format';
import { taskFromOutline } from '../../suites/custom/task';

interface Schema extends DBSchema {
  sets: { key: string; value: SavedQuestions };
}

/** Undefined where storage is denied or full. */
async function withDatabase<Value>(use: (opened: IDBPDatabase<Schema>) => Promise<Value>): Promise<Value | undefined> {
  try {
    const opened = await openDB<Schema>('pocket-eval questions', 1, {
      upgrade: (created) => void created.createObjectStore('sets', { keyPath: 'outline.id' }),
    });
    return await use(opened).finally(() => opened.close());
  } catch {
    return undefined;
  }
}

/** A set as a suite of one task, which is how the set-up lists it. */
function suiteOf({ outline }: SavedQuestions): Suite {
  return {
    id: outline.id,
    title: outline.title,
    summary: `Your own ${countOf(outline.count, 'question')}`,
    citation: '',
    note: 'These questions are kept in this browser. Exported samples hold their text, and links do not.',
    tasks: [taskFromOutline(outline)],
    averages: [],
  };
}

/** The user's question sets. They are stored, so that a run of one can be resumed or grown after a reload. */
class Library {
  sets = $state.raw<SavedQuestions[]>([]);
  readonly suites = $derived(this.sets.map(suiteOf));
  readonly ownTasks = $derived(this.suites.flatMap(({ tasks }) => tasks));

  readonly #loaded = withDatabase((opened) => opened.getAll('sets')).then((stored = []) => void (this.sets = stored));

  async tasks(): Promise<Task[]> {
    await this.#loaded;
    return this.ownTasks;
  }

  /** The files that a recipe with these task ids needs. */
  async filesFor(ids: readonly string[]): Promise<File[]> {
    await this.#loaded;
    return this.sets.filter(({ outline }) => ids.includes(outline.id)).map(({ file }) => file);
  }

  async add(set: SavedQuestions): Promise<void> {
    await this.#loaded;
    this.sets = [...this.sets.filter(({ outline }) => outline.id !== set.outline.id), set];
    await withDatabase((opened) => opened.put('sets', set));
  }

  async remove(id: string): Promise<void> {
    this.sets = this.sets.filter(({ outline }) => outline.id !== id);
    await withDatabase((opened) => opened.delete('sets', id));
  }
}

export const library = new Library();
