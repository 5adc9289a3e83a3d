import {
  APP_FOLDER,
  cachedPaths,
  deleteCached,
  isAsset,
  isFileAt,
  PAGE,
  readCached,
  readNote,
  writeCached,
  type AppFiles,
} from '../src/ui/offline/app-cache';

export interface Build {
  files: AppFiles;
  /** What the page loads before it shows any screen. */
  shell: string[];
  /** The page's own script, whose name tells this build's page from another's. */
  entry: string;
}

declare const THIS_BUILD: Build;
export const BUILD = THIS_BUILD;

/** How long the host gets to send its page while there is a cached one to go on with. */
const PAGE_PATIENCE_MS = 3000;

const isKeptOffline = async (): Promise<boolean> => (await readNote('offline')) !== undefined;

async function download(path: string): Promise<Response> {
  const response = await fetch(APP_FOLDER + path, { cache: isAsset(path) ? 'default' : 'no-cache' });
  if (!isFileAt(path, response)) throw new Error(`The host has no ${path}.`);
  return response;
}

/** One at a time, so that they never crowd out what the page is waiting for. */
async function keep(paths: readonly string[]): Promise<void> {
  const cached = await cachedPaths();
  for (const path of paths) {
    if (!isAsset(path) || !cached.has(path)) await writeCached(path, await download(path));
  }
}

/** The page comes last, so that the cached one always has the files that it names. */
async function keepWithPage(paths: readonly string[]): Promise<void> {
  await keep(paths.filter((path) => path !== PAGE));
  const page = await download(PAGE);
  if (!(await page.clone().text()).includes(BUILD.entry)) throw new Error('The host has the page of another build.');
  await writeCached(PAGE, page);
}

/** An app that is ready for offline is replaced only by a whole one. Otherwise the headers matter more than the cache. */
export async function installBuild(): Promise<void> {
  if (await isKeptOffline()) await keepWithPage(Object.keys(BUILD.files));
  else await keepWithPage(BUILD.shell).catch(() => undefined);
}

let keepingScripts: Promise<void> | undefined;

/** Everything but the runtimes' binaries, which are large, are cached when used, and seldom change with the app. */
export function keepScripts(): Promise<void> {
  const scripts = Object.keys(BUILD.files).filter((path) => /\.(m?js|css)$/.test(path));
  return (keepingScripts ??= keep(scripts).finally(() => (keepingScripts = undefined)));
}

export async function dropOtherBuilds(): Promise<void> {
  const stale = [...(await cachedPaths())].filter((path) => isAsset(path) && !Object.hasOwn(BUILD.files, path));
  await Promise.all(stale.map(deleteCached));
}

/** The host's page comes first while the cache is partial, since the host may no longer have what the cache lacks. */
export async function pageFor(request: Request): Promise<Response> {
  const cached = await readCached(PAGE);
  if (!cached) return fetch(request);
  if (await isKeptOffline()) return cached;
  const fresh = fetch(request).then(
    (response) => (response.status < 400 ? response : cached),
    () => cached,
  );
  return Promise.race([fresh, new Promise<Response>((resolve) => setTimeout(resolve, PAGE_PATIENCE_MS, cached))]);
}

export async function fileFor(path: string, meanwhile: (work: Promise<unknown>) => void): Promise<Response> {
  const cached = await readCached(path);
  if (cached) return cached;
  const response = await fetch(APP_FOLDER + path);
  if (isAsset(path) && isFileAt(path, response)) meanwhile(writeCached(path, response.clone()));
  return response;
}
