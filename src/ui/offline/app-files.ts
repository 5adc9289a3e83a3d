import { UserError } from '../../core/errors';
import { brokeOff, persist, Refusal, request, requestJson } from '../../files/request';
import { APP_FOLDER, cachedPaths, FILE_LIST, isFileAt, writeCached, type AppFiles } from './app-cache';
import { hasServiceWorker } from './service';

export const storageRefused = (): UserError =>
  new UserError(
    'The browser’s storage would not keep everything, so this is not ready for offline. Leave the private window or free some space, and try again.',
  );

/** The files of this build that are not in the cache, with their sizes. */
export async function missingAppFiles(): Promise<[path: string, sizeBytes: number][]> {
  if (!(await hasServiceWorker()) || !navigator.serviceWorker.controller) {
    throw new UserError(
      'This page has no service worker, which offline use needs. Open the built app over https or on localhost, outside a private window, and reload it.',
    );
  }
  const files = (await requestJson(APP_FOLDER + FILE_LIST, {})).json as AppFiles;
  const cached = await cachedPaths().catch(() => Promise.reject(storageRefused()));
  return Object.entries(files).filter(([path]) => !cached.has(path));
}

/** Caches all of the app: every screen, both builds of the model runtime, and Python. */
export async function keepApp(signal: AbortSignal, onShare: (share: number) => void): Promise<void> {
  const missing = await missingAppFiles();
  const totalBytes = missing.reduce((sum, [, sizeBytes]) => sum + sizeBytes, 0);
  let keptBytes = 0;
  for (const [path, sizeBytes] of missing) {
    const onBytes = (loadedBytes: number): void => onShare((keptBytes + loadedBytes) / totalBytes);
    const response = await persist(() => download(path, sizeBytes, signal, onBytes), { signal });
    await writeCached(path, response).catch(() => Promise.reject(storageRefused()));
    keptBytes += sizeBytes;
  }
}

async function download(
  path: string,
  sizeBytes: number,
  signal: AbortSignal,
  onBytes: (loadedBytes: number) => void,
): Promise<Response> {
  const url = APP_FOLDER + path;
  const { response, body } = await request(url, {}, { signal }).catch((error: unknown) => {
    throw error instanceof Refusal ? replaced(path) : error;
  });
  if (!isFileAt(path, response)) throw replaced(path);
  const parts = [];
  let loadedBytes = 0;
  for await (const bytes of body) {
    parts.push(bytes);
    onBytes((loadedBytes += bytes.length));
  }
  // A host may minify text, but nothing else changes size on its way.
  if (/\.(wasm|zip)$/.test(path) && loadedBytes !== sizeBytes) throw brokeOff(url);
  return new Response(new Blob(parts), { headers: { 'Content-Type': response.headers.get('Content-Type') ?? '' } });
}

function replaced(path: string): UserError {
  return new UserError(`The host has no ${path}, so the app has probably been updated. Reload the page and try again.`);
}
