import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import type { Item } from '../core/benchmark';
import type { RuntimeInfo } from '../core/model';
import type { BenchmarkIndex, RunRecord, StoredSample } from './types';

interface Schema extends DBSchema {
  runs: { key: string; value: { run: RunRecord; sampleKeys: string[] }; indexes: { bySampleKey: string } };
  samples: { key: [runId: string, task: string, position: number]; value: StoredSample };
  benchmarks: { key: string; value: BenchmarkIndex };
  items: { key: [benchmarkKey: string, page: number]; value: Item[] };
  checks: { key: string; value: RuntimeInfo['check'] };
}

export type Database = IDBPDatabase<Schema>;

let connection: Promise<Database> | undefined;

/** One connection for this page or worker. After a failure or an eviction, the next call opens another. */
export function database(): Promise<Database> {
  connection ??= connect().catch((error: unknown) => {
    connection = undefined;
    throw error;
  });
  return connection;
}

async function connect(): Promise<Database> {
  const opened = await openDB<Schema>('pocket-eval', 1, {
    upgrade(created) {
      created.createObjectStore('runs', { keyPath: 'run.id' }).createIndex('bySampleKey', 'sampleKeys', {
        multiEntry: true,
      });
      created.createObjectStore('samples');
      created.createObjectStore('benchmarks', { keyPath: 'key' });
      created.createObjectStore('items');
      created.createObjectStore('checks');
    },
    blocking() {
      opened.close();
      connection = undefined;
    },
    terminated() {
      connection = undefined;
    },
  });
  return opened;
}

/** An eviction breaks off the write in progress, and tells its connection only afterwards. */
export async function writeDespiteEviction<T>(write: (opened: Database) => Promise<T>): Promise<T> {
  const used = database();
  const opened = await used;
  try {
    return await write(opened);
  } catch (error) {
    if (error instanceof DOMException && error.name === 'QuotaExceededError') throw error;
    opened.close();
    if (connection === used) connection = undefined;
    return write(await database());
  }
}

/** Storage that cannot be opened, as in some private windows, reads as empty. */
export async function readOr<T>(empty: T, read: (opened: Database) => Promise<T>): Promise<T> {
  const opened = await database().catch(() => undefined);
  return opened ? read(opened) : empty;
}

/** Every array key that starts with these parts: in IndexedDB's order, an array sorts after all other keys. */
export function keysUnder(...parts: string[]): IDBKeyRange {
  return IDBKeyRange.bound(parts, [...parts, []]);
}
