import 'fake-indexeddb/auto';
import { IDBFactory } from 'fake-indexeddb';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { createDataFiles, deleteCachedFiles, listCachedFiles } from '../../src/files';
import { listen, send, sha256 } from '../support/hub';

const BYTES = Buffer.from(Array.from({ length: 10_000 }, (_, index) => (index * 31) % 251));
const FILE = { url: 'https://huggingface.co/datasets/a/b/resolve/c/rows.bin', sha256: sha256(BYTES) };
let server;

beforeEach(() => void vi.stubGlobal('indexedDB', new IDBFactory()));
afterEach(() => {
  server.close();
  vi.restoreAllMocks();
});

async function read({ file = FILE, access = {}, stallMs = 20_000, ...options } = {}) {
  const files = createDataFiles(access, { fetch: server.fetch, patience: { stallMs, backoffMs: 1 }, ...options });
  return Buffer.from(await files.read(file));
}
const ranges = () => server.requests.map(({ range }) => range);
const healthy = (request, response) => send(request, response, BYTES);
const inTurn =
  (...answers) =>
  (request, response, count) =>
    (answers[count - 1] ?? healthy)(request, response);
const cut = (request, response) => send(request, response, BYTES, { stopAt: 6000 });
const status = (code) => (_, response) => response.writeHead(code).end();
const loginPage = (_, response) => response.end('<!DOCTYPE html><title>Hotel wifi</title>');

test('a file is fetched once, with progress, and can be listed and deleted', async () => {
  server = await listen(healthy);
  const onProgress = vi.fn();
  expect(await read({ onProgress })).toEqual(BYTES);
  expect(onProgress).toHaveBeenLastCalledWith({ file: 'rows.bin', loadedBytes: 10_000, totalBytes: 10_000 });
  expect(await read()).toEqual(BYTES);
  expect(server.requests).toHaveLength(1);

  const [group] = await listCachedFiles();
  expect(group).toMatchObject({ name: 'a/b', kind: 'data', sizeBytes: 10_000 });
  await deleteCachedFiles(group.files.map(({ key }) => key));
  expect(await listCachedFiles()).toEqual([]);
});

test('R9: after a cut at 60% only the rest is fetched', async () => {
  server = await listen(inTurn(cut));
  expect(await read()).toEqual(BYTES);
  expect(ranges()).toEqual([undefined, 'bytes=6000-']);
});

test('a stalled download goes on from where it stood', async () => {
  server = await listen(inTurn((request, response) => send(request, response, BYTES, { stopAt: 6000, stall: true })));
  expect(await read({ stallMs: 1000 })).toEqual(BYTES);
  expect(ranges().at(-1)).toBe('bytes=6000-');
});

test('R9: a whole file in answer to a range starts afresh', async () => {
  server = await listen(inTurn(cut, (_, response) => response.end(BYTES)));
  expect(await read({ file: { url: FILE.url } })).toEqual(BYTES);
});

test('R9: one flipped byte is refused and not kept', async () => {
  const flipped = BYTES.map((byte, index) => (index === 5000 ? byte ^ 1 : byte));
  server = await listen((request, response) => send(request, response, flipped));
  await expect(read()).rejects.toThrow(/rows.bin .* does not match its published checksum/);
  expect(await listCachedFiles()).toEqual([]);
});

test('429 and 500 are waited out, and 404 is not', async () => {
  server = await listen(inTurn(status(404), status(429), status(500)));
  await expect(read()).rejects.toThrow('404');
  expect(await read()).toEqual(BYTES);
  expect(server.requests).toHaveLength(4);
});

test('R10: a login page is refused and not kept, and the next try works', async () => {
  server = await listen(inTurn(loginPage));
  await expect(read({ file: { url: FILE.url } })).rejects.toThrow('sent a web page in place of rows.bin');
  expect(await listCachedFiles()).toEqual([]);
  expect(await read({ file: { url: FILE.url } })).toEqual(BYTES);
});

test('what arrived before a login page is still there for a later visit', async () => {
  server = await listen(inTurn(cut, loginPage));
  await expect(read()).rejects.toThrow('web page');
  expect(await read()).toEqual(BYTES);
  expect(ranges().at(-1)).toBe('bytes=6000-');
});

test('R8: with storage full the file comes from memory, and is not said to be stored', async () => {
  server = await listen(healthy);
  vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(() => {
    throw new DOMException('Full', 'QuotaExceededError');
  });
  const onNotStored = vi.fn();
  expect(await read({ onNotStored })).toEqual(BYTES);
  expect(onNotStored).toHaveBeenCalledWith('rows.bin');
  expect(await listCachedFiles()).toEqual([]);
});

test('a mirror is asked in place of the Hub, and never gets the token', async () => {
  server = await listen(healthy);
  await read({ access: { mirror: `${server.url}/usb/`, token: 'hf_secret' } });
  expect(server.requests.map(({ url }) => url)).toEqual(['/usb/huggingface.co/datasets/a/b/resolve/c/rows.bin']);
  expect(server.requests[0].authorization).toBeUndefined();
});

test('the token does not follow the Hub to a storage host', async () => {
  const storage = await listen(healthy);
  server = await listen((_, response) => response.writeHead(302, { Location: storage.url }).end());
  await read({ access: { token: 'hf_secret' } }).finally(storage.close);
  expect(server.requests[0].authorization).toBe('Bearer hf_secret');
  expect(storage.requests[0].authorization).toBeUndefined();
});

test('when a host is down, the files that wait for it fail without being asked for', async () => {
  server = await listen(status(500));
  const files = createDataFiles({}, { fetch: server.fetch, patience: { stallMs: 20_000, backoffMs: 50 } });
  const reads = Array.from({ length: 50 }, (_, index) => files.read({ url: `${FILE.url}${index}` }));
  expect((await Promise.allSettled(reads)).every((outcome) => outcome.status === 'rejected')).toBe(true);
  expect(new Set(server.requests.map(({ url }) => url)).size).toBeLessThan(20);
});
