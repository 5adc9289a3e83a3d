import { setMaxListeners } from 'node:events';
import { readFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import type { RemoteFile } from '../core/benchmark';
import { UserError } from '../core/errors';
import type { ModelChoice, ModelSource, Settings } from '../core/recipe';
import { parseHubModel, type Folder } from '../files';
import { checkMirrored } from '../files/data-files';
import { Downloader } from '../files/download';
import { inheritTokenizer, stepOf, TOKENIZER_FILES } from '../files/folder';
import type { HubSource } from '../files/hub-id';
import { mirrorPathOf, mirrorUrlOf } from '../files/mirror';
import { layoutOf, partsOf, planModel, type Part } from '../files/model';
import { mirrorPlacesOf, notInMirror, type RepositoryContext } from '../files/repository';
import { ADAPTER_FILES } from '../files/weights';
import { blobAt, kindAt, pathOf, readFolder } from './disk';
import { hubCache, hubFetch, hubToken } from './hub-cache';
import { pathWithin } from './server';
import { showStatus } from './terminal';

/** A graph larger than this holds its own weights. */
const LARGEST_BARE_GRAPH_BYTES = 50e6;

export type Mirror = { url: string; folder?: undefined } | { folder: string; url?: undefined };

export async function readMirror(text: string | undefined): Promise<Mirror | undefined> {
  if (text === undefined) return undefined;
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return { url: text };
  if ((await kindAt(text)) === 'folder') return { folder: resolve(text) };
  throw new UserError(`The mirror ${text} is neither a folder nor an address such as http://host:8000. Check it.`);
}

/** A folder whose files are given by their places on disk. */
export type DiskFolder = Omit<Folder, 'files'> & { files: Record<string, string>; digests: Record<string, string> };

/** Finds or fetches everything that the page reads, so that the browser itself needs no network. */
export class Sources {
  private readonly folders: Folder[] = [];
  private readonly namesByPath = new Map<string, string>();
  private readonly context: RepositoryContext;

  static async open(mirror: string | undefined, signal: AbortSignal): Promise<Sources> {
    return new Sources(await readMirror(mirror), await hubToken(), signal);
  }

  private constructor(
    private readonly mirror: Mirror | undefined,
    token: string | undefined,
    signal: AbortSignal,
  ) {
    // Every request in flight listens, and Node.js warns of a leak past ten.
    setMaxListeners(0, signal);
    const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);
    const downloader = new Downloader({
      store: hubCache,
      fetch: hubFetch,
      token,
      signal,
      onProgress({ loadedBytes, totalBytes }) {
        if (totalBytes >= 1e5) showStatus('Downloading', `${megabytes(loadedBytes)} of ${megabytes(totalBytes)} MB`);
      },
    });
    const root = mirror?.folder;
    this.context = {
      access: { folders: this.folders, mirror: mirror?.url },
      downloader,
      refresh: !/^(1|true|yes|on)$/i.test(process.env.HF_HUB_OFFLINE ?? ''),
      standIn: root === undefined ? undefined : (source) => mirroredFolder(root, source),
    };
  }

  /** What the user typed: a folder if there is one by that name, or else a model on the Hub. */
  async sourceOf(text: string): Promise<{ source: ModelSource; folder?: Folder }> {
    const kind = await kindAt(text);
    if (kind === 'file') throw new UserError(`${text} is a file. Give the folder that holds the model.`);
    if (!kind && /^([./\\~]|[a-z]:[\\/])/i.test(text))
      throw new UserError(`There is no folder ${text}. Check the path.`);
    if (!kind) return { source: parseHubModel(text) };

    const path = resolve(text);
    const name = this.namesByPath.get(path) ?? this.freeNameFor(path);
    this.namesByPath.set(path, name);
    const folder = await readFolder(path, name);
    if (stepOf(basename(path)) !== undefined) inheritTokenizer(folder, await tokenizerIn(dirname(path)));
    this.folders.push(folder);
    return { source: { kind: 'folder', id: name }, folder };
  }

  /** The base model of an adapter whose config names a folder that is on this machine. */
  async localBaseOf({ files }: Folder): Promise<ModelSource | undefined> {
    const named = await files[ADAPTER_FILES.config]
      ?.text()
      .then((text): unknown => JSON.parse(text).base_model_name_or_path)
      .catch(() => undefined);
    if (typeof named !== 'string' || (await kindAt(named)) !== 'folder') return undefined;
    return (await this.sourceOf(named)).source;
  }

  async isAdapter(choice: ModelChoice): Promise<boolean> {
    return (await layoutOf(choice, this.context)).adapterConfig !== undefined;
  }

  /** The files that this choice reads, and no others. */
  async gatherModel(choice: ModelChoice, engine: Settings['engine']): Promise<DiskFolder[]> {
    const layout = await layoutOf(choice, this.context);
    const weights = planModel(layout, { dtype: choice.dtype, engine });
    // A gated model is refused here, before any large download has begun.
    await layout.base.read('config.json');
    const parts = partsOf(layout, weights);
    if (weights.format === 'onnx') parts.push(...(await dataNamedIn([layout.base, weights.paths[0]])));

    const folders = new Map<string, DiskFolder>();
    async function gather([repository, path]: Part): Promise<void> {
      const { name, fromHub, revision } = repository;
      const key = `${fromHub} ${name}`;
      const folder = folders.get(key) ?? { name, fromHub, revision, files: {}, digests: {} };
      folders.set(key, folder);
      const { blob, sha256 } = await repository.read(path);
      folder.files[path] = pathOf(blob);
      folder.digests[path] = sha256 ?? (await hubCache.sha256(blob));
    }
    await Promise.all(parts.map(gather));
    return [...folders.values()];
  }

  /** Where a benchmark's file is on disk, once it has been fetched and checked. */
  async pathOfData(file: RemoteFile): Promise<string> {
    const { folder, url } = this.mirror ?? {};
    if (folder === undefined) {
      const wanted = { ...file, url: url ? mirrorUrlOf(url, file.url) : file.url };
      return pathOf((await this.context.downloader.get(wanted)).blob);
    }
    const path = pathWithin(folder, mirrorPathOf(file.url));
    return pathOf(await checkMirrored(file, path && (await kindAt(path)) === 'file' ? await blobAt(path) : undefined));
  }

  private freeNameFor(path: string): string {
    const own = basename(path) || 'model';
    const name = stepOf(own) === undefined ? own : `${basename(dirname(path))}/${own}`;
    return this.folders.some((folder) => folder.name === name) ? `${name} (${this.folders.length + 1})` : name;
  }
}

async function tokenizerIn(path: string): Promise<Folder> {
  const files: Folder['files'] = {};
  for (const name of TOKENIZER_FILES) {
    if ((await kindAt(join(path, name))) === 'file') files[name] = await blobAt(join(path, name));
  }
  return { name: basename(path), files };
}

async function mirroredFolder(root: string, source: HubSource): Promise<Folder> {
  for (const { path, revision } of mirrorPlacesOf(source)) {
    const place = join(root, path);
    if ((await kindAt(place)) === 'folder') return { ...(await readFolder(place, source.id)), revision };
  }
  throw notInMirror(source);
}

/** A graph may give its data files any names. They stand in it as plain text. */
async function dataNamedIn([repository, graphPath]: Part): Promise<Part[]> {
  if (Number(repository.sizes.get(graphPath)) > LARGEST_BARE_GRAPH_BYTES) return [];
  const graph = await readFile(pathOf((await repository.read(graphPath)).blob));
  const prefix = graphPath.replace(/[^/]*$/, '');
  return [...repository.sizes.keys()]
    .filter((path) => path.startsWith(prefix) && !path.startsWith(graphPath) && !/\.(json|onnx)$/.test(path))
    .filter((path) => graph.includes(path.slice(prefix.length)))
    .map((path) => [repository, path]);
}
