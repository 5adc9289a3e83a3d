import { spawn } from 'node:child_process';
import { pipeline } from 'node:stream/promises';
import { UserError } from '../core/errors';
import { SERVED_MIRROR } from '../files/mirror';
import { appRoute, folderRoute, startServer, withWorkerPolicy, type Route } from './server';
import type { Mirror } from './sources';
import { print, say } from './terminal';

/** Serves the built app in `folder` until the process ends. */
export async function serveApp(
  folder: string,
  mirror: Mirror | undefined,
  options: { port: number; open?: boolean },
): Promise<void> {
  const routes = {
    [`/${SERVED_MIRROR.notice}`]: jsonRoute({ mirror: Boolean(mirror) }),
    ...(mirror && {
      [`/${SERVED_MIRROR.path}/`]: mirror.url === undefined ? folderRoute(mirror.folder) : proxyRoute(mirror.url),
    }),
    '/': withWorkerPolicy(appRoute(folder)),
  };
  const { url } = await startServer(routes, { port: options.port }).catch((error: NodeJS.ErrnoException) => {
    const cause =
      error.code === 'EADDRINUSE' ? 'is in use, perhaps by Pocket Eval itself' : `is refused (${error.code})`;
    throw new UserError(`Port ${options.port} ${cause}. Choose another with --port; stored runs stay with each port.`);
  });
  print(url);
  say('Pocket Eval is at that address. Ctrl-C stops it.');
  if (options.open) openInBrowser(url);
}

function jsonRoute(value: unknown): Route {
  return async (_path, _request, response) => {
    response
      .writeHead(200, { 'Content-Type': 'application/json', 'Cache-Control': 'no-store' })
      .end(JSON.stringify(value));
  };
}

/** Through our own origin, a mirror needs no CORS headers. */
function proxyRoute(mirror: string): Route {
  return async (path, { method, headers: { range } }, response) => {
    const parts = path.split('/');
    if (parts.includes('..') || (method !== 'GET' && method !== 'HEAD')) return void response.writeHead(404).end();
    const url = [mirror.replace(/\/+$/, ''), ...parts.map(encodeURIComponent)].join('/');
    const headers = { 'Accept-Encoding': 'identity', ...(range && { Range: range }) };
    const reply = await fetch(url, { method, headers }).catch(() => new Response(null, { status: 502 }));
    for (const name of ['Content-Length', 'Content-Range', 'Content-Type', 'ETag', 'Last-Modified']) {
      const value = reply.headers.get(name);
      if (value) response.setHeader(name, value);
    }
    // Whatever the mirror sends must not run as a page of ours.
    response.writeHead(reply.status, { 'Content-Security-Policy': 'sandbox' });
    await pipeline(reply.body ?? [], response);
  };
}

function openInBrowser(url: string): void {
  const openers: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer' };
  spawn(openers[process.platform] ?? 'xdg-open', [url], { stdio: 'ignore', detached: true })
    .on('error', () => say('No browser could be opened. Open the address yourself.'))
    .unref();
}
