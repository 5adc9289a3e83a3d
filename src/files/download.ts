import { browserStore } from './browser-store';
import { gitSha1Of } from './digest';
import { brokeOff, Fault, fileNameOf, persist, Refusal, request, webPageInstead, type RequestOptions } from './request';
import type { Draft, FileStore, StoredFile, Wanted } from './types';
import { flawOf, isWebPage } from './verify';

const DOWNLOADS_A_HOST = 6;
const PROGRESS_EVERY_MS = 100;

interface Transfer {
  loadedBytes: number;
  totalBytes: number;
}

/** Takes turns on one host. When the host proves dead, those waiting fail with it, so the next source is tried soon. */
class HostQueue {
  private free = DOWNLOADS_A_HOST;
  private readonly waiting: { resolve: () => void; reject: (reason: unknown) => void }[] = [];

  async run<T>(work: () => Promise<T>): Promise<T> {
    if (this.free > 0) this.free--;
    else await new Promise<void>((resolve, reject) => this.waiting.push({ resolve, reject }));
    try {
      return await work();
    } catch (error) {
      if (error instanceof Fault && error.kind !== 'damaged') {
        for (const { reject } of this.waiting.splice(0)) reject(error);
      }
      throw error;
    } finally {
      const next = this.waiting.shift();
      if (next) next.resolve();
      else this.free++;
    }
  }
}

/** Gets files from the store, or else downloads, checks and stores them. It reports their progress as one. */
export class Downloader {
  readonly store: FileStore;
  private readonly queues = new Map<string, HostQueue>();
  private readonly running = new Map<string, Promise<StoredFile>>();
  private readonly transfers = new Set<Transfer>();
  private reportedAtMs = -Infinity;

  constructor(readonly options: RequestOptions) {
    this.store = options.store ?? browserStore;
  }

  get(file: Wanted): Promise<StoredFile> {
    const running = this.running.get(file.url) ?? this.find(file).finally(() => this.running.delete(file.url));
    this.running.set(file.url, running);
    return running;
  }

  async cached(file: Wanted): Promise<StoredFile | undefined> {
    const stored = await this.store.get(file);
    return file.sha256 && stored?.sha256 !== file.sha256 ? undefined : stored;
  }

  private async find(file: Wanted): Promise<StoredFile> {
    const cached = await this.cached(file);
    if (cached) return cached;

    const { host } = new URL(file.url);
    const queue = this.queues.get(host) ?? new HostQueue();
    this.queues.set(host, queue);
    const transfer = { loadedBytes: 0, totalBytes: file.sizeBytes ?? 0 };
    this.transfers.add(transfer);
    try {
      return await queue.run(() => this.download(file, transfer));
    } catch (error) {
      this.transfers.delete(transfer);
      throw error;
    }
  }

  private async download(file: Wanted, transfer: Transfer): Promise<StoredFile> {
    const draft = await this.store.draft(file);
    try {
      // Another tab may have finished it while we waited for the draft.
      const cached = await this.cached(file);
      if (cached) {
        this.transfers.delete(transfer);
        return cached;
      }
      const attempt = async (): Promise<string> => {
        await this.receive(file, draft, transfer);
        return this.verify(file, draft);
      };
      const sha256 = await persist(attempt, this.options, () => draft.sizeBytes);
      const { blob, kept } = await draft.commit(sha256);
      if (!kept) this.options.onNotStored?.(fileNameOf(file.url));
      transfer.loadedBytes = transfer.totalBytes = blob.size;
      this.report(file, true);
      return { blob, sha256 };
    } finally {
      await draft.close();
    }
  }

  /** Appends the rest of the file to the draft. */
  private async receive(file: Wanted, draft: Draft, transfer: Transfer): Promise<void> {
    const headers: HeadersInit = draft.sizeBytes > 0 ? { Range: `bytes=${draft.sizeBytes}-` } : {};
    const reply = await request(file.url, { headers }, this.options).catch((error: unknown) => {
      // Nothing lies beyond what we have.
      if (error instanceof Refusal && error.status === 416) return undefined;
      throw error;
    });
    if (!reply) return;

    const { response, body } = reply;
    // A host that allows other origins may still hide this header from them.
    const range = /^bytes (\d+)-\d+\/(\d+)/.exec(response.headers.get('Content-Range') ?? '');
    const startByte = response.status === 206 ? Number(range?.[1] ?? draft.sizeBytes) : 0;
    const endByte = range ? Number(range[2]) : startByte + Number(response.headers.get('Content-Length'));
    transfer.totalBytes = Math.max(transfer.totalBytes, endByte);

    let first = true;
    for await (const bytes of body) {
      // Looked at before the draft is touched, so that a login page does not cost what has arrived.
      if (first && startByte === 0 && isWebPage(bytes.subarray(0, 200))) throw webPageInstead(file.url);
      if (first && startByte !== draft.sizeBytes) {
        await draft.clear();
        if (startByte > 0) throw brokeOff(file.url);
      }
      first = false;
      await draft.append(bytes);
      transfer.loadedBytes = draft.sizeBytes;
      transfer.totalBytes = Math.max(transfer.totalBytes, draft.sizeBytes);
      this.report(file, false);
    }
    if (range && draft.sizeBytes < endByte) throw brokeOff(file.url);
  }

  private async verify(file: Wanted, draft: Draft): Promise<string> {
    const blob = await draft.read();
    const sha256 = await this.store.sha256(blob);
    const name = fileNameOf(file.url);
    const mismatch = 'does not match its published checksum';
    let flaw: string | undefined;
    if (file.sha256) flaw = sha256 === file.sha256 ? undefined : mismatch;
    else if (file.gitSha1) flaw = (await gitSha1Of(blob)) === file.gitSha1 ? undefined : mismatch;
    else flaw = await flawOf(name, blob);
    if (!flaw) return sha256;

    await draft.clear();
    const { host } = new URL(file.url);
    throw new Fault('damaged', `${name} from ${host} ${flaw}, so it was not kept. Try again, or use another source.`);
  }

  private report(file: Wanted, finished: boolean): void {
    const sum = (field: keyof Transfer): number => [...this.transfers].reduce((total, each) => total + each[field], 0);
    const allDone = finished && sum('loadedBytes') === sum('totalBytes');
    if (!allDone && performance.now() - this.reportedAtMs < PROGRESS_EVERY_MS) return;
    this.reportedAtMs = performance.now();
    const progress = { file: fileNameOf(file.url), loadedBytes: sum('loadedBytes'), totalBytes: sum('totalBytes') };
    this.options.onProgress?.(progress);
  }
}
