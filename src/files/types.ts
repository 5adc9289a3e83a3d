/** Files by their path within the folder, with `/` between parts. It can be posted to a worker. */
export interface Folder {
  /** What a recipe calls it. */
  name: string;
  /** It holds files that the command fetched for the Hub model of this name, and is no folder of the user's. */
  fromHub?: boolean;
  files: Record<string, Blob>;
  revision?: string;
  /** SHA-256 digests that are already known, by path. */
  digests?: Record<string, string>;
}

/** Where files come from, beyond what a recipe says. It can be posted to a worker, and enters no result or link. */
export interface FileAccess {
  /** Models, tokenizers and base models that the recipe names by folder. */
  folders?: readonly Folder[];
  /** Benchmark files that the user brought, by name. */
  supplied?: Record<string, Blob>;
  /** A URL or folder laid out as `<host>/<path>`. With one set, nothing is asked of the original hosts. */
  mirror?: string | Folder;
  /** Sent to the Hub only. */
  token?: string;
  /** The command's address that fetches, checks and caches benchmark files for the page. */
  relay?: string;
}

export interface DownloadProgress {
  /** The file that moved last. */
  file: string;
  /** Over all the files asked for so far that had to be downloaded. */
  loadedBytes: number;
  totalBytes: number;
}

export interface FileOptions {
  signal?: AbortSignal;
  /** Called at most ten times a second, and never when everything is cached. */
  onProgress?: (progress: DownloadProgress) => void;
  /** Called when storage refused a file, which then lives in memory and is not ready offline. */
  onNotStored?: (file: string) => void;
  /** The browser's storage by default. */
  store?: FileStore;
  fetch?: typeof fetch;
  patience?: Patience;
}

export interface Patience {
  /** Silence after which a request is given up. */
  stallMs: number;
  /** The first wait before another try. Each later one is twice as long. */
  backoffMs: number;
}

/** A file to download, with whatever is known of it beforehand. */
export interface Wanted {
  url: string;
  /** Tells apart the contents that a URL without a pinned revision has had. */
  version?: string;
  sha256?: string;
  /** Git's hash, which is all that the Hub lists for small files. */
  gitSha1?: string;
  /** For progress only. */
  sizeBytes?: number;
}

export interface StoredFile {
  blob: Blob;
  sha256?: string;
}

/** An unfinished download, which outlives the page or process that began it. */
export interface Draft {
  readonly sizeBytes: number;
  append(bytes: Uint8Array<ArrayBuffer>): Promise<void>;
  clear(): Promise<void>;
  /** Everything appended so far. */
  read(): Promise<Blob>;
  /** `kept` is false if storage refused any of it. */
  commit(sha256: string): Promise<{ blob: Blob; kept: boolean }>;
  /** Saves what has arrived, and lets others download this file. */
  close(): Promise<void>;
}

export interface FileStore {
  get(file: Wanted): Promise<StoredFile | undefined>;
  draft(file: Wanted): Promise<Draft>;
  sha256(blob: Blob): Promise<string>;
  /** Small JSON values, such as a repository's listing. */
  recall(key: string): Promise<unknown>;
  remember(key: string, value: unknown): Promise<void>;
}
