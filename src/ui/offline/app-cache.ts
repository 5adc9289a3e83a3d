export const SERVICE_SCRIPT = 'service.js';
export const PAGE = 'index.html';
/** The service worker answers this with its own build's files. No host has it. */
export const FILE_LIST = 'app-files.json';

/** Sizes in bytes, by path from the app's folder. */
export type AppFiles = Record<string, number>;

/** `mirror`: the address that workers may connect to. `offline`: what was made ready, once anything has been. */
type NoteName = 'mirror' | 'offline';

/** The page and the service worker both lie in the app's folder. One origin may hold several such folders. */
export const APP_FOLDER = new URL('./', location.href).href;

/** Assets are named by their content, so all builds share one cache, and a page of an older build finds its own. */
const open = (): Promise<Cache> => caches.open(`pocket-eval ${APP_FOLDER}`);

export const isAsset = (path: string): boolean => path.startsWith('assets/');

/** Storage that is denied reads as empty. */
export async function readCached(path: string): Promise<Response | undefined> {
  try {
    return await (await open()).match(APP_FOLDER + path, { ignoreVary: true });
  } catch {
    return undefined;
  }
}

/** Some hosts answer an unknown path with their front page. */
export function isFileAt(path: string, { status, headers }: Response): boolean {
  return status === 200 && (path === PAGE || !headers.get('Content-Type')?.startsWith('text/html'));
}

export async function writeCached(path: string, response: Response): Promise<void> {
  await (await open()).put(APP_FOLDER + path, response);
}

export async function cachedPaths(): Promise<Set<string>> {
  const requests = await (await open()).keys();
  return new Set(requests.map(({ url }) => url.slice(APP_FOLDER.length)));
}

export async function deleteCached(path: string): Promise<void> {
  await (await open()).delete(APP_FOLDER + path, { ignoreVary: true });
}

export async function readNote<Value>(name: NoteName): Promise<Value | undefined> {
  return (await readCached(`notes/${name}`))?.json();
}

export function writeNote(name: NoteName, value: unknown): Promise<void> {
  return writeCached(`notes/${name}`, Response.json(value));
}
