import { firstSource } from '../benchmarks/rows';
import type { Benchmark, DataFiles, Item } from '../core/benchmark';
import { UserError } from '../core/errors';
import type { Task } from '../core/task';
import { groupBySubject, seededOrder } from '../stats/order';
import { readBenchmarkIndex, readItems, saveBenchmark } from '../store/items';
import type { BenchmarkIndex } from '../store/types';
import { digestOf } from './digest';

export interface BenchmarkItems {
  index: BenchmarkIndex;
  /** The items at these places in the benchmark's order. */
  read(places: readonly number[]): Promise<Item[]>;
}

interface Imported {
  index: BenchmarkIndex;
  items: Item[];
}

/** A benchmark in its order: from storage if it is there, and from memory if storage will not take it. */
export async function openBenchmark(task: Task, seed: number, files: DataFiles): Promise<BenchmarkItems> {
  const { benchmark } = task;
  const key = `${benchmark.id} v${task.version} ${benchmark.order === 'file' ? 'file order' : `seed ${seed}`}`;
  let inMemory: Item[] | undefined;

  const importAndStore = async (): Promise<Imported> => {
    const imported = await importBenchmark(key, benchmark, seed, files);
    await saveBenchmark(imported.index, imported.items).catch(() => (inMemory = imported.items));
    return imported;
  };

  const stored = await readBenchmarkIndex(key).catch(() => undefined);
  const index = stored && isCurrent(stored, benchmark, files) ? stored : (await importAndStore()).index;

  async function read(places: readonly number[]): Promise<Item[]> {
    const held = inMemory;
    if (held) return places.map((place) => held[place]);
    const items = await readItems(key, places).catch(() => undefined);
    if (items) return items;

    // The browser evicted them during the run.
    const imported = await importAndStore();
    if (imported.index.data.digest !== index.data.digest) {
      throw new UserError(`The data of ${benchmark.title} changed during the run. Run it again.`);
    }
    return places.map((place) => imported.items[place]);
  }
  return { index, read };
}

/** A file that the user brings again may have changed, and a better source may be in reach by now. */
function isCurrent(index: BenchmarkIndex, benchmark: Benchmark, files: DataFiles): boolean {
  if (index.supplied.length > 0) return index.supplied.every((name) => !files.supplied(name));
  return index.data.rows === benchmark.expectedRows;
}

async function importBenchmark(key: string, benchmark: Benchmark, seed: number, files: DataFiles): Promise<Imported> {
  const supplied = new Set<string>();
  const watched: DataFiles = {
    ...files,
    supplied(name) {
      const file = files.supplied(name);
      if (file) supplied.add(name);
      return file;
    },
  };
  const { sources, title } = benchmark;
  const rows = sources.length === 1 ? await sources[0](watched) : await firstSource(title, sources, watched);
  if (rows.length === 0) throw new UserError(`${title} has no items. Check its file.`);
  const ids = new Set<string>();
  for (const { id } of rows) {
    if (ids.has(id)) throw new UserError(`${title} has two items with the id "${id}". Give each its own.`);
    ids.add(id);
  }

  const items = benchmark.order === 'file' ? rows : seededOrder(rows, seed);
  const hasSubjects = rows.some(({ subject }) => subject !== undefined);
  const subjects = hasSubjects ? [...groupBySubject(rows, ({ subject }) => subject)] : [];
  const data = {
    digest: digestOf(rows.map(({ id, subject, row }) => [id, subject, row])),
    rows: rows.length,
    subjectSizes: Object.fromEntries(subjects.map(([subject, group]) => [subject, group.length])),
  };
  const entries = items.map(({ id, subject }) => ({ id, ...(subject !== undefined && { subject }) }));
  return { index: { key, title, data, entries, supplied: [...supplied] }, items };
}
