import * as v from 'valibot';
import { UserError } from '../core/errors';
import type { ModelSource } from '../core/recipe';
import { CATALOGUE } from './catalogue';
import type { Downloader } from './download';
import { fileIn, findFolder, subfolder } from './folder';
import { ListingSchema, listHubModel, type ListedFile, type Listing } from './hub';
import { isHubId, isRevision, type HubSource } from './hub-id';
import { mirrorPathOf, mirrorUrlOf } from './mirror';
import { listMirroredModel } from './mirror-listing';
import { HUB, Refusal, type RequestOptions } from './request';
import type { FileAccess, Folder, StoredFile, Wanted } from './types';

/** How long a newer listing is waited for when there is an older one to go on with. */
const REFRESH_MS = 4000;

/** A model's files, wherever they are. */
export interface Repository {
  name: string;
  /** A folder and a Hub model may have the same name. */
  fromHub: boolean;
  revision?: string;
  licence?: string;
  parameters?: number;
  /** In bytes, by path. */
  sizes: ReadonlyMap<string, number>;
  read(path: string): Promise<StoredFile>;
  /** Whether reading it needs no network. */
  isLocal(path: string): Promise<boolean>;
}

export interface RepositoryContext {
  access: FileAccess;
  downloader: Downloader;
  /** Asks again what an unpinned repository holds, in place of trusting the last answer. */
  refresh: boolean;
  /** Finds Hub models in place of the Hub: the command's mirror folder. */
  standIn?: (source: HubSource) => Promise<Folder>;
}

export const missingFile = (name: string, path: string): UserError =>
  new UserError(`${name} has no ${path}. Add that file, or copy or export the model again.`);

function folderRepository(folder: Folder): Repository {
  return {
    name: folder.name,
    fromHub: folder.fromHub ?? false,
    revision: folder.revision,
    sizes: new Map(Object.entries(folder.files).map(([path, blob]) => [path, blob.size])),
    async read(path) {
      const blob = fileIn(folder, path);
      if (!blob) throw missingFile(folder.name, path);
      return { blob, sha256: folder.digests?.[path] };
    },
    isLocal: async () => true,
  };
}

const isCommit = (revision: string): boolean => /^[0-9a-f]{40}$/.test(revision);
const rootOf = (id: string, revision: string): string => `${HUB}/${id}/resolve/${encodeURIComponent(revision)}`;
const catalogued = (id: string): (typeof CATALOGUE)[number] | undefined => CATALOGUE.find((model) => model.id === id);

/** A mirror publishes no checksums, but the catalogue has those of its models' weights. */
function knownSha256(id: string, revision: string | undefined, path: string): string | undefined {
  const entry = catalogued(id);
  return entry?.revision === revision && path === 'model.safetensors' ? entry?.sha256 : undefined;
}

function mirrorFolderRepository(folder: Folder, { downloader }: RepositoryContext): Repository {
  const repository = folderRepository(folder);
  async function read(path: string): Promise<StoredFile> {
    const file = await repository.read(path);
    const sha256 = knownSha256(folder.name, folder.revision, path);
    if (sha256 && (await downloader.store.sha256(file.blob)) !== sha256) {
      throw new UserError(
        `${path} of ${folder.name} in the mirror does not match its published checksum. Copy it there again.`,
      );
    }
    return { ...file, sha256 };
  }
  return { ...repository, fromHub: true, read };
}

/** A catalogue model means its pinned commit, though a mirror may hold it as `main` only. */
function revisionsOf({ id, revision }: HubSource): string[] {
  const pinned = catalogued(id)?.revision;
  return pinned && (revision ?? pinned) === pinned ? [pinned, 'main'] : [revision ?? 'main'];
}

/** Where a mirror may hold a model, best first. */
export function mirrorPlacesOf(source: HubSource): { path: string; revision?: string }[] {
  return revisionsOf(source).map((revision) => ({
    path: mirrorPathOf(rootOf(source.id, revision)),
    revision: isCommit(revision) ? revision : undefined,
  }));
}

export function notInMirror(source: HubSource): UserError {
  const place = mirrorPlacesOf(source)[0].path;
  return new UserError(`The mirror has no model ${source.id}. Put its files in ${place}, or run without the mirror.`);
}

async function listingOf(source: HubSource, { access, downloader, refresh }: RepositoryContext): Promise<Listing> {
  const { mirror } = access;
  const revisions = revisionsOf(source);
  async function list(options: RequestOptions): Promise<Listing> {
    if (typeof mirror !== 'string' || !mirror) return listHubModel(source.id, revisions[0], options);
    for (const revision of revisions) {
      const files = await listMirroredModel(mirrorUrlOf(mirror, rootOf(source.id, revision)), options);
      if (files) return { revision, files };
    }
    throw notInMirror(source);
  }

  const { store, options } = downloader;
  const key = `listing ${source.id}@${revisions[0]} ${mirror ?? ''}`;
  const recalled = await store.recall(key);
  const known = v.is(ListingSchema, recalled) ? recalled : undefined;
  // A mirror can gain files under a commit, which the Hub cannot.
  if (known && (!refresh || (isCommit(revisions[0]) && !mirror))) return known;
  try {
    const listing = await list(known ? { ...options, signal: AbortSignal.timeout(REFRESH_MS) } : options);
    await store.remember(key, listing);
    return listing;
  } catch (error) {
    if (!known || (error instanceof Refusal && error.status === 404)) throw error;
    return known;
  }
}

async function remoteRepository(source: HubSource, context: RepositoryContext): Promise<Repository> {
  const { access, downloader } = context;
  const { revision, licence, parameters, files } = await listingOf(source, context);
  const listed = new Map<string, ListedFile>(Object.entries(files));
  const entry = catalogued(source.id);

  function wanted(path: string): Wanted {
    const file = listed.get(path);
    if (!file) throw missingFile(source.id, path);
    const url = `${rootOf(source.id, revision)}/${path.split('/').map(encodeURIComponent).join('/')}`;
    if (typeof access.mirror !== 'string' || !access.mirror) return { ...file, url };
    const sha256 = knownSha256(source.id, revision, path);
    return { ...file, sha256, url: mirrorUrlOf(access.mirror, url) };
  }

  return {
    name: source.id,
    fromHub: true,
    revision: isCommit(revision) ? revision : undefined,
    licence: entry?.licence ?? licence,
    parameters: parameters ?? entry?.parameters,
    sizes: new Map([...listed].map(([path, { sizeBytes = 0 }]) => [path, sizeBytes])),
    read: async (path) => downloader.get(wanted(path)),
    isLocal: async (path) => (await downloader.cached(wanted(path))) !== undefined,
  };
}

export async function openRepository(source: ModelSource, context: RepositoryContext): Promise<Repository> {
  const { folders = [], mirror } = context.access;
  if (source.kind === 'folder') {
    const folder = findFolder(folders, source.id);
    if (folder) return folderRepository(folder);
    throw new UserError(`The folder "${source.id}" is not open. Browsers forget folders on a reload: choose it again.`);
  }
  if (!isHubId(source.id) || !isRevision(source.revision ?? 'main')) {
    throw new UserError(`"${source.id}" is not a model on the Hub. Write it as owner/name.`);
  }
  const fetched = folders.find(({ name, fromHub }) => fromHub && name === source.id);
  if (fetched) return folderRepository(fetched);
  if (context.standIn) return mirrorFolderRepository(await context.standIn(source), context);
  if (typeof mirror !== 'object') return remoteRepository(source, context);

  for (const { path, revision } of mirrorPlacesOf(source)) {
    const { files } = subfolder(mirror, path);
    if (Object.keys(files).length > 0) return mirrorFolderRepository({ name: source.id, revision, files }, context);
  }
  throw notInMirror(source);
}
