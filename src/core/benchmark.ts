export interface RemoteFile {
  /** Pinned to a revision. */
  url: string;
  /** Enforced, so give it only where it is proven. */
  sha256?: string;
  sizeBytes?: number;
}

/** Downloads, verifies and caches. It limits its own concurrency, so ask for every file at once. */
export interface DataFiles {
  read(file: RemoteFile): Promise<Uint8Array<ArrayBuffer>>;
  /** A file that the user brought under this name, such as `gpqa`. */
  supplied(name: string): Blob | undefined;
}

export interface Item<Row = unknown> {
  id: string;
  subject?: string;
  /** Stored in IndexedDB, so plain data only. */
  row: Row;
}

/** One way to get all of a benchmark's items, in the file's order. It throws if columns are missing. */
export type Source<Row> = (files: DataFiles) => Promise<Item<Row>[]>;

export interface Benchmark<Row = unknown> {
  /** Names the rows in storage, so each split has its own. */
  id: string;
  title: string;
  split: string;
  /** Items in the published split. Any other count is labelled on the score. */
  expectedRows: number;
  /** Items of each subject, where they differ enough to matter before the rows are read. */
  subjectSizes?: Readonly<Record<string, number>>;
  /** `file` keeps the source's order in place of the seeded one. */
  order: 'seeded' | 'file';
  licence: string;
  citation: string;
  homepage?: string;
  /** The text may not be passed on, so exports and links keep only ids and scores. */
  confidential?: boolean;
  /** Tried in turn. */
  sources: readonly Source<Row>[];
}
