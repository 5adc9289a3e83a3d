import type { Item } from '../core/benchmark';
import { database, keysUnder, readOr } from './database';
import type { BenchmarkIndex } from './types';

/** Items are stored in pages, since one write an item would take seconds for a large benchmark. */
const ITEMS_PER_PAGE = 128;

const pageOf = (place: number): number => Math.floor(place / ITEMS_PER_PAGE);

/** One transaction, so that an index is never there without its items. `items` are in the index's order. */
export async function saveBenchmark(index: BenchmarkIndex, items: readonly Item[]): Promise<void> {
  const transaction = (await database()).transaction(['benchmarks', 'items'], 'readwrite');
  const pages = transaction.objectStore('items');
  const writes: Promise<unknown>[] = [transaction.done, pages.delete(keysUnder(index.key))];
  for (let start = 0; start < items.length; start += ITEMS_PER_PAGE) {
    writes.push(pages.put(items.slice(start, start + ITEMS_PER_PAGE), [index.key, pageOf(start)]));
  }
  await Promise.all([...writes, transaction.objectStore('benchmarks').put(index)]);
}

export function readBenchmarkIndex(key: string): Promise<BenchmarkIndex | undefined> {
  return readOr(undefined, (opened) => opened.get('benchmarks', key));
}

/** The items at these places in the benchmark's order, or undefined if storage no longer has them all. */
export async function readItems(key: string, places: readonly number[]): Promise<Item[] | undefined> {
  const wanted = new Set(places);
  const pages = [...new Set(places.map(pageOf))].sort((a, b) => a - b);
  const found = new Map<number, Item>();
  const store = (await database()).transaction('items').store;
  let cursor = await store.openCursor(IDBKeyRange.bound([key, pages[0]], [key, pages.at(-1)]));
  for (const page of pages) {
    if (cursor && cursor.key[1] < page) cursor = await cursor.continue([key, page]);
    if (cursor?.key[1] !== page) return undefined;
    for (const [offset, item] of cursor.value.entries()) {
      const place = page * ITEMS_PER_PAGE + offset;
      if (wanted.has(place)) found.set(place, item);
    }
  }
  return places.flatMap((place) => found.get(place) ?? []);
}

/** The benchmarks whose items are stored, for a storage panel. */
export async function listBenchmarks(): Promise<{ key: string; title: string; rows: number }[]> {
  const indexes = await readOr([], (opened) => opened.getAll('benchmarks'));
  return indexes.map(({ key, title, data }) => ({ key, title, rows: data.rows }));
}

export async function deleteBenchmark(key: string): Promise<void> {
  const transaction = (await database()).transaction(['benchmarks', 'items'], 'readwrite');
  await Promise.all([
    transaction.objectStore('benchmarks').delete(key),
    transaction.objectStore('items').delete(keysUnder(key)),
    transaction.done,
  ]);
}
