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

const OPEN_TRIES = 50;
const OPEN_RETRY_MS = 100;

let connection: Promise<Database> | undefined;

const isNamed = (error: unknown, name: string): boolean => error instanceof DOMException && error.name === name;

/** One connection for this page or worker. After a failure or an eviction, the next call opens another. */
export function database(): Promise<Database> {
  connection ??= connectAfterEviction().catch((error: unknown) => {
    connection = undefined;
    throw error;
  });
  return connection;
}

/** While the browser is still clearing storage, it aborts each new connection. */
async function connectAfterEviction(): Promise<Database> {
  for (let tries = 1; ; tries++) {
    try {
      return await connect();
    } catch (error) {
      if (!isNamed(error, 'AbortError') || tries === OPEN_TRIES) throw error;
      await new Promise((resolve) => setTimeout(resolve, OPEN_RETRY_MS));
    }
  }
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

/** An eviction breaks off the write in progress, at times with no event but the connection's `close`. */
export async function writeDespiteEviction<T>(write: (opened: Database) => Promise<T>): Promise<T> {
  const used = database();
  const opened = await used;
  const ended = new AbortController();
  const closed = new Promise<never>((_, reject) => opened.addEventListener('close', reject, { signal: ended.signal }));
  try {
    return await Promise.race([write(opened), closed]);
  } catch (error) {
    if (isNamed(error, 'QuotaExceededError')) throw error;
    opened.close();
    if (connection === used) connection = undefined;
    return write(await database());
  } finally {
    ended.abort();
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
