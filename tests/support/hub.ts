import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';

export const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
const gitSha1 = (bytes) => createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');

export const COMMIT = 'c0ffee'.padEnd(40, '0');

export const filesIn = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));

/** A local server that any page may ask. `requests` records what it was asked. */
export async function listen(answer) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push({ url: request.url, ...request.headers });
    response.setHeader('Access-Control-Allow-Origin', '*').setHeader('Access-Control-Expose-Headers', 'Link');
    answer(request, response, requests.length);
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  const url = `http://127.0.0.1:${server.address().port}`;
  return {
    url,
    requests,
    /** Sends what is meant for the Hub here. */
    fetch: (address, init) => fetch(address.replace('https://huggingface.co', url), init),
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** Honours a range. With `stopAt` it breaks the connection at that byte, or with `stall` goes silent there. */
export function send(request, response, bytes, { stopAt = undefined, stall = false } = {}) {
  const start = Number(/\d+/.exec(request.headers.range ?? '0')[0]);
  if (start > 0 && start >= bytes.length) return response.writeHead(416).end();
  if (start > 0) response.setHeader('Content-Range', `bytes ${start}-${bytes.length - 1}/${bytes.length}`);
  response.writeHead(start > 0 ? 206 : 200, { 'Content-Length': bytes.length - start });
  if (stopAt === undefined) return response.end(bytes.subarray(start));
  // A moment's wait lets the reader take the bytes, which a broken stream would discard.
  return response.write(bytes.subarray(start, stopAt), () => stall || setTimeout(() => response.destroy(), 300));
}

/**
 * The Hub with these models, each a map of path to bytes. It lists two files a page, and is a mirror too.
 * `faults` lists, by path, what answers in place of the file, once each.
 */
export function startHub(models, { token = undefined, faults = {} } = {}) {
  return listen((request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://hub');
    const route = /^(?:\/api\/models|\/huggingface\.co)?\/([^/]+\/[^/]+)\/(revision|tree|resolve)\/[^/]+\/?(.*)$/;
    const [, id, action, path] = route.exec(pathname) ?? [];
    const files = models[id];
    if (!files || (action === 'resolve' && !files[path])) return response.writeHead(404).end();
    if (action === 'revision') return response.end(JSON.stringify({ sha: COMMIT, tags: ['license:mit'] }));
    if (action === 'resolve') {
      const allowed = !token || request.headers.authorization === `Bearer ${token}`;
      return allowed ? (faults[path]?.shift() ?? send)(request, response, files[path]) : response.writeHead(401).end();
    }
    const entries = Object.entries(files).map(([name, bytes]) => ({
      ...{ type: 'file', path: name, size: bytes.length, oid: gitSha1(bytes) },
      ...(!name.endsWith('.json') && { lfs: { oid: sha256(bytes) } }),
    }));
    const end = Number(searchParams.get('cursor')) + 2;
    if (end < entries.length)
      response.setHeader('Link', `<https://huggingface.co${pathname}?cursor=${end}>; rel="next"`);
    return response.end(JSON.stringify(entries.slice(end - 2, end)));
  });
}
