import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import { sha256Of } from './digest';
import type { Draft, FileStore, StoredFile, Wanted } from './types';

/** Files are kept in pieces, so that a download resumes after a reload and is never whole in memory. */
const PIECE_BYTES = 16 * 2 ** 20;

export interface CachedFile {
  key: string;
  url: string;
  sizeBytes: number;
  /** Absent while the download is unfinished. */
  sha256?: string;
}

interface Schema extends DBSchema {
  files: { key: string; value: CachedFile };
  pieces: { key: [file: string, offset: number]; value: Blob };
  notes: { key: string; value: unknown };
}

/** The cache only saves time, so storage that is full or denied reads as `undefined`. */
async function withDatabase<T>(use: (database: IDBPDatabase<Schema>) => Promise<T>): Promise<T | undefined> {
  let database: IDBPDatabase<Schema> | undefined;
  try {
    database = await openDB<Schema>('pocket-eval-files', 1, {
      upgrade(created) {
        created.createObjectStore('files', { keyPath: 'key' });
        created.createObjectStore('pieces');
        created.createObjectStore('notes');
      },
    });
    return await use(database);
  } catch {
    return undefined;
  } finally {
    database?.close();
  }
}

const keyOf = ({ url, version }: Wanted): string => (version ? `${url}#${version}` : url);
const piecesOf = (key: string): IDBKeyRange => IDBKeyRange.bound([key, 0], [key, Infinity]);

async function load(key: string): Promise<StoredFile | undefined> {
  return withDatabase(async (database) => {
    const transaction = database.transaction(['files', 'pieces']);
    const [record, pieces] = await Promise.all([
      transaction.objectStore('files').get(key),
      transaction.objectStore('pieces').getAll(piecesOf(key)),
    ]);
    const blob = new Blob(pieces);
    if (record?.sizeBytes !== blob.size) return undefined;
    // Browsers can lose a Blob's file and keep its record. Reading shows it.
    await Promise.all(pieces.map((piece) => piece.slice(-1).arrayBuffer()));
    return { blob, sha256: record.sha256 };
  });
}

/** Resolves, once no other tab holds the name, with the function that frees it. */
function lock(name: string): Promise<() => void> {
  return new Promise((granted) => {
    const unlocked = (): void => granted(() => {});
    if (!globalThis.navigator?.locks) return unlocked();
    navigator.locks.request(name, () => new Promise<void>((free) => granted(free))).catch(unlocked);
  });
}

class BrowserDraft implements Draft {
  sizeBytes: number;
  private waiting: Uint8Array<ArrayBuffer>[] = [];
  private kept = true;

  constructor(
    private readonly file: Wanted,
    private saved: Blob,
    private readonly unlock: () => void,
  ) {
    this.sizeBytes = saved.size;
  }

  async append(bytes: Uint8Array<ArrayBuffer>): Promise<void> {
    this.waiting.push(bytes);
    this.sizeBytes += bytes.length;
    if (this.sizeBytes - this.saved.size >= PIECE_BYTES) await this.flush();
  }

  async clear(): Promise<void> {
    this.waiting = [];
    this.saved = new Blob();
    this.sizeBytes = 0;
    await deleteCachedFiles([keyOf(this.file)]);
  }

  async read(): Promise<Blob> {
    await this.flush();
    return this.saved;
  }

  async commit(sha256: string): Promise<{ blob: Blob; kept: boolean }> {
    const blob = await this.read();
    const kept = this.kept && (await withDatabase((database) => database.put('files', { ...this.record(), sha256 })));
    return { blob, kept: Boolean(kept) };
  }

  async close(): Promise<void> {
    await this.flush();
    this.unlock();
  }

  private record(): CachedFile {
    return { key: keyOf(this.file), url: this.file.url, sizeBytes: this.sizeBytes };
  }

  private async flush(): Promise<void> {
    if (this.waiting.length === 0) return;
    const piece = new Blob(this.waiting.splice(0));
    const onDisk = this.kept ? await this.write(piece) : undefined;
    this.kept = onDisk !== undefined;
    this.saved = new Blob([this.saved, onDisk ?? piece]);
  }

  /** Returns the stored piece, which unlike the given one holds no memory. */
  private write(piece: Blob): Promise<Blob | undefined> {
    const place: [string, number] = [keyOf(this.file), this.saved.size];
    return withDatabase(async (database) => {
      const transaction = database.transaction(['files', 'pieces'], 'readwrite');
      await Promise.all([
        transaction.done,
        (async () => {
          await transaction.objectStore('pieces').put(piece, place);
          await transaction.objectStore('files').put(this.record());
        })(),
      ]);
      return database.get('pieces', place);
    });
  }
}

export const browserStore: FileStore = {
  async get(file) {
    const stored = await load(keyOf(file));
    return stored?.sha256 ? stored : undefined;
  },
  async draft(file) {
    const unlock = await lock(`pocket-eval download ${keyOf(file)}`);
    const begun = await load(keyOf(file));
    if (!begun) await deleteCachedFiles([keyOf(file)]);
    return new BrowserDraft(file, begun?.blob ?? new Blob(), unlock);
  },
  sha256: sha256Of,
  recall: (key) => withDatabase((database) => database.get('notes', key)),
  async remember(key, value) {
    await withDatabase((database) => database.put('notes', value, key));
  },
};

export interface CachedGroup {
  /** The repository that the files came from, or else their host. */
  name: string;
  kind: 'model' | 'data';
  sizeBytes: number;
  files: CachedFile[];
}

function originOf(url: string): Pick<CachedGroup, 'name' | 'kind'> {
  const data = /(?:huggingface\.co\/datasets|raw\.githubusercontent\.com)\/([^/]+\/[^/]+)/.exec(url);
  const model = /huggingface\.co\/(.+?)\/resolve\//.exec(url);
  if (model && !data) return { name: model[1], kind: 'model' };
  return { name: data?.[1] ?? new URL(url).host, kind: 'data' };
}

/** What this browser keeps, by repository, largest first. */
export async function listCachedFiles(): Promise<CachedGroup[]> {
  const groups = new Map<string, CachedGroup>();
  for (const file of (await withDatabase((database) => database.getAll('files'))) ?? []) {
    const origin = originOf(file.url);
    const id = `${origin.kind} ${origin.name}`;
    const group = groups.get(id) ?? { ...origin, sizeBytes: 0, files: [] };
    group.sizeBytes += file.sizeBytes;
    group.files.push(file);
    groups.set(id, group);
  }
  return [...groups.values()].sort((a, b) => b.sizeBytes - a.sizeBytes);
}

export async function deleteCachedFiles(keys: readonly string[]): Promise<void> {
  await withDatabase(async (database) => {
    const transaction = database.transaction(['files', 'pieces'], 'readwrite');
    await Promise.all([
      transaction.done,
      ...keys.map((key) => transaction.objectStore('files').delete(key)),
      ...keys.map((key) => transaction.objectStore('pieces').delete(piecesOf(key))),
    ]);
  });
}
