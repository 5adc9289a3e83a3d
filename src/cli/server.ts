import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { messageOf } from '../core/errors';
import { ISOLATION_HEADERS, workerPolicy } from '../files/policy';

const APP_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.webmanifest': 'application/manifest+json',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.wasm': 'application/wasm',
  '.woff2': 'font/woff2',
};

/** `path` is what follows the route's prefix, decoded. */
export type Route = (path: string, request: IncomingMessage, response: ServerResponse) => Promise<void>;

export interface LocalServer {
  /** With a final slash. */
  url: string;
  close(): Promise<void>;
}

export async function sendFile(
  path: string | undefined,
  request: IncomingMessage,
  response: ServerResponse,
  type = 'application/octet-stream',
): Promise<void> {
  const file = path ? await stat(path).catch(() => undefined) : undefined;
  if (!path || !file?.isFile()) return void response.writeHead(404).end();
  const etag = `"${file.size}-${file.mtimeMs}"`;
  response.setHeader('ETag', etag).setHeader('Content-Type', type).setHeader('Cache-Control', 'no-cache');
  if (request.headers['if-none-match'] === etag) return void response.writeHead(304).end();

  const start = Number(/^bytes=(\d+)-$/.exec(request.headers.range ?? '')?.[1] ?? 0);
  if (start > 0 && start >= file.size) return void response.writeHead(416).end();
  if (start > 0) response.setHeader('Content-Range', `bytes ${start}-${file.size - 1}/${file.size}`);
  response.writeHead(start > 0 ? 206 : 200, { 'Content-Length': file.size - start });
  if (request.method === 'HEAD') return void response.end();
  await pipeline(createReadStream(path, { start, highWaterMark: 2 ** 20 }), response);
}

/** Undefined for a path that leads out of the folder or to a hidden file. */
export function pathWithin(folder: string, path: string): string | undefined {
  return path.split(/[/\\]/).some((part) => part.startsWith('.')) ? undefined : join(folder, path);
}

/** Files that are never run or shown, whatever their names. */
export function folderRoute(folder: string): Route {
  return (path, request, response) => sendFile(pathWithin(folder, path), request, response);
}

export function appRoute(folder: string): Route {
  return (path, request, response) => {
    const name = path || 'index.html';
    return sendFile(pathWithin(folder, name), request, response, APP_TYPES[extname(name)]);
  };
}

/** A page carries its own policy, and a worker takes the one that comes with its script. */
export function withWorkerPolicy(route: Route): Route {
  return (path, request, response) => {
    if (/\.m?js$/.test(path)) response.setHeader('Content-Security-Policy', workerPolicy());
    return route(path, request, response);
  };
}

/** Listens on loopback only. The first route whose prefix starts the path answers. */
export async function startServer(
  routes: Record<string, Route>,
  { port = 0, headers = ISOLATION_HEADERS }: { port?: number; headers?: Record<string, string> } = {},
): Promise<LocalServer> {
  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    // A site that points its own name at this address still sends that name.
    if (!/^(localhost|127\.0\.0\.1)(:\d+)?$/.test(request.headers.host ?? ''))
      return void response.writeHead(403).end();
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    response.setHeader('X-Content-Type-Options', 'nosniff');
    const path = decodeURIComponent(new URL(request.url ?? '/', 'http://localhost').pathname);
    const prefix = Object.keys(routes).find((each) => path.startsWith(each));
    if (prefix === undefined) return void response.writeHead(404).end();
    await routes[prefix](path.slice(prefix.length), request, response);
  }

  const server = createServer((request, response) => {
    answer(request, response).catch((error: unknown) => {
      if (response.headersSent) response.destroy();
      else response.writeHead(400, { 'Content-Type': 'text/plain' }).end(messageOf(error));
    });
  });
  await new Promise<void>((resolve, reject) => server.once('error', reject).listen(port, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
