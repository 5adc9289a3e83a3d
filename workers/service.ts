import { ISOLATION_HEADERS, workerPolicy } from '../src/files/policy';
import { APP_FOLDER, FILE_LIST, isAsset, PAGE, readNote } from '../src/ui/offline/app-cache';
import { BUILD, dropOtherBuilds, fileFor, installBuild, keepScripts, pageFor } from './service-files';

// The project compiles against the DOM's types, which cannot be loaded beside a service worker's.
interface ExtendableEvent {
  waitUntil(work: Promise<unknown>): void;
}

interface FetchEvent extends ExtendableEvent {
  request: Request;
  respondWith(response: Response | Promise<Response>): void;
}

declare const self: {
  addEventListener(type: 'install' | 'activate', listener: (event: ExtendableEvent) => void): void;
  addEventListener(type: 'fetch', listener: (event: FetchEvent) => void): void;
  skipWaiting(): Promise<void>;
  clients: { claim(): Promise<void>; matchAll(): Promise<unknown[]> };
  registration: ServiceWorkerRegistration;
};

// Taking over at once is safe, because this worker serves the cached files of older builds too.
self.addEventListener('install', (event) => event.waitUntil(installBuild().then(() => self.skipWaiting())));
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));

self.addEventListener('fetch', (event) => {
  const { url, method, mode, cache } = event.request;
  if (method !== 'GET' || !url.startsWith(APP_FOLDER)) return;
  const path = url.slice(APP_FOLDER.length).replace(/[?#].*/, '') || PAGE;

  if (mode === 'navigate') {
    if (path === PAGE) event.respondWith(answerNavigation(event));
  } else if (path === FILE_LIST) {
    event.respondWith(Response.json(BUILD.files));
  } else if (cache !== 'no-store' && (isAsset(path) || Object.hasOwn(BUILD.files, path))) {
    event.respondWith(answerFile(path, event));
  }
});

async function answerNavigation(event: FetchEvent): Promise<Response> {
  const isUnused = (await self.clients.matchAll()).length === 0;
  const { installing, waiting } = self.registration;
  if (isUnused && !installing && !waiting) await dropOtherBuilds().catch(() => undefined);
  return withHeaders(await pageFor(event.request), ISOLATION_HEADERS);
}

async function answerFile(path: string, event: FetchEvent): Promise<Response> {
  const meanwhile = (work: Promise<unknown>): void => event.waitUntil(work.catch(() => undefined));
  // A worker means that a run begins, and the host may replace this build before it ends.
  if (event.request.destination === 'worker') meanwhile(keepScripts());
  const [response, mirror] = await Promise.all([fileFor(path, meanwhile), readNote<string>('mirror')]);
  return withHeaders(response, { ...ISOLATION_HEADERS, 'Content-Security-Policy': workerPolicy(mirror) });
}

function withHeaders(response: Response, added: Record<string, string>): Response {
  // A redirect has no headers that can be read or set.
  if (response.status === 0) return response;
  const headers = new Headers(response.headers);
  for (const [name, value] of Object.entries(added)) headers.set(name, value);
  return new Response(response.body, { status: response.status, headers });
}
