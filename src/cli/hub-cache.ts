import { createHash } from 'node:crypto';
import { mkdir, open, readdir, readFile, readlink, rename, rm, symlink, type FileHandle } from 'node:fs/promises';
import { homedir, hostname } from 'node:os';
import { basename, dirname, join, relative } from 'node:path';
import { UserError } from '../core/errors';
import { HUB } from '../files/request';
import type { Draft, FileStore, Wanted } from '../files/types';
import { blobAt, kindAt, pathOf, sha256At, writeWhole } from './disk';

const { env } = process;
const HOME = env.HF_HOME || join(env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'huggingface');
const HUB_CACHE = env.HF_HUB_CACHE || join(HOME, 'hub');
/** Where the Hub's libraries let other programs keep files: ours are listings, and downloads from other hosts. */
const ASSETS = join(env.HF_ASSETS_CACHE || join(HOME, 'assets'), 'pocket-eval');

const hashOf = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 32);

export async function hubToken(): Promise<string | undefined> {
  return env.HF_TOKEN || readFile(env.HF_TOKEN_PATH || join(HOME, 'token'), 'utf8').catch(() => undefined);
}

/** Sends what is meant for the Hub to HF_ENDPOINT, where that is set. */
export const hubFetch: typeof fetch = (url, init) => {
  const moved = env.HF_ENDPOINT && String(url).startsWith(`${HUB}/`);
  return fetch(moved ? env.HF_ENDPOINT?.replace(/\/$/, '') + String(url).slice(HUB.length) : url, init);
};

/** A file's content lies in `blobs`, under its hash, and `link` points at it. */
function placeOf({ url, version }: Wanted): { blobs: string; link: string } {
  const onHub = /^https:\/\/huggingface\.co\/(datasets\/)?([\w./-]+?)\/resolve\/([0-9a-f]{40})\/(.+)$/.exec(url);
  const parts = decodeURIComponent(onHub?.[4] ?? '').split(/[/\\]/);
  if (!onHub || parts.includes('..')) {
    return { blobs: join(ASSETS, 'blobs'), link: join(ASSETS, 'files', hashOf(`${url}#${version ?? ''}`)) };
  }
  const [, dataset, id, commit] = onHub;
  const repository = join(HUB_CACHE, [dataset ? 'datasets' : 'models', ...id.split('/')].join('--'));
  return { blobs: join(repository, 'blobs'), link: join(repository, 'snapshots', commit, ...parts) };
}

/** Shards on many machines may share a cache, so a draft is named for the process that writes it. */
const HOST = hashOf(hostname()).slice(0, 8);

function isAbandoned(owner: string): boolean {
  const [host, pid] = owner.split('-');
  if (host !== HOST) return owner === 'nobody';
  try {
    return !process.kill(Number(pid), 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

async function openDraft(file: Wanted): Promise<Draft> {
  const { blobs, link } = placeOf(file);
  const stem = hashOf(link);
  const pathFor = (owner: string): string => join(blobs, `${stem}.${owner}.incomplete`);
  const path = pathFor(`${HOST}-${process.pid}`);
  let handle: FileHandle;
  try {
    await mkdir(blobs, { recursive: true });
    const left = (await readdir(blobs)).find((name) => name.startsWith(`${stem}.`) && isAbandoned(name.split('.')[1]));
    // Another process may claim it first.
    if (left) await rename(join(blobs, left), path).catch(() => undefined);
    handle = await open(path, 'a');
  } catch {
    throw new UserError(`The cache in ${dirname(blobs)} cannot be written. Set HF_HOME to a folder that can.`);
  }
  let sizeBytes = (await handle.stat()).size;

  return {
    get sizeBytes() {
      return sizeBytes;
    },
    async append(bytes) {
      await handle.appendFile(bytes).catch((error: Error) => {
        throw new UserError(`The cache in ${dirname(blobs)} took no more (${error.message}). Free some space.`);
      });
      sizeBytes += bytes.length;
    },
    async clear() {
      await handle.close();
      handle = await open(path, 'w');
      sizeBytes = 0;
    },
    read: () => blobAt(path),
    async commit(sha256) {
      await handle.close();
      const content = join(blobs, file.gitSha1 ?? sha256);
      await rename(path, content);
      await mkdir(dirname(link), { recursive: true });
      const fresh = `${link}.${process.pid}`;
      // Windows grants links only in developer mode.
      await symlink(relative(dirname(link), content), fresh).catch(() => rename(content, fresh));
      await rename(fresh, link);
      return { blob: await blobAt(link), kept: true };
    },
    async close() {
      await handle.close();
      if (sizeBytes === 0) await rm(path, { force: true });
      else if (await kindAt(path)) await rename(path, pathFor('nobody'));
    },
  };
}

const notePath = (key: string): string => join(ASSETS, 'listings', `${hashOf(key)}.json`);

/** The disk cache that huggingface_hub uses, so that neither downloads what the other has. */
export const hubCache: FileStore = {
  async get(file) {
    const { link } = placeOf(file);
    if ((await kindAt(link)) !== 'file') return undefined;
    const name = basename(await readlink(link).catch(() => ''));
    return { blob: await blobAt(link), sha256: /^[0-9a-f]{64}$/.test(name) ? name : await sha256At(link) };
  },
  draft: openDraft,
  sha256: (blob) => sha256At(pathOf(blob)),
  recall: (key) =>
    readFile(notePath(key), 'utf8')
      .then(JSON.parse)
      .catch(() => undefined),
  // A cache that is read-only still serves the files that it has.
  remember: (key, value) => writeWhole(notePath(key), JSON.stringify(value)).catch(() => undefined),
};
