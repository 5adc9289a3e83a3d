import { expect, test } from 'vitest';
import { remoteSource } from '../../src/files/stream';

const TEXT = '[1, 2, 3, 4, 5, 6, 7, 8, 9]';
const file = { url: 'https://example.test/items.json' };
const patience = { stallMs: 5000, backoffMs: 0 };

/** The nth reply breaks off after 5n bytes. */
function flakyFetch({ ranges, text = TEXT }) {
  const starts = [];
  const fetch = async (_url, { headers }) => {
    const start = ranges ? Number(/\d+/.exec(headers.get('Range') ?? '0')[0]) : 0;
    const rest = text.slice(start);
    const pieces = [rest.slice(0, 5 * starts.push(start))];
    const whole = pieces[0] === rest;
    const pull = (stream) => {
      if (pieces.length > 0) stream.enqueue(new TextEncoder().encode(pieces.pop()));
      else if (whole) stream.close();
      else stream.error(new Error('cut'));
    };
    const init = { status: start > 0 ? 206 : 200, headers: { 'Content-Length': String(rest.length) } };
    return new Response(new ReadableStream({ pull }, { highWaterMark: 0 }), init);
  };
  return { fetch, starts };
}

async function read(source, offset) {
  const { chunks, sizeBytes } = await source.open(offset);
  let text = '';
  for await (const chunk of chunks) text += new TextDecoder().decode(chunk);
  return { text, sizeBytes };
}

test('R9: a broken stream asks only for the rest', async () => {
  const { fetch, starts } = flakyFetch({ ranges: true });
  expect(await read(remoteSource(file, {}, { fetch, patience }), 4)).toEqual({ text: TEXT.slice(4), sizeBytes: 27 });
  expect(starts).toEqual([4, 9, 19]);
});

test('R9: a server that ignores ranges gives the same bytes', async () => {
  const { fetch } = flakyFetch({ ranges: false });
  expect(await read(remoteSource(file, {}, { fetch, patience }), 7)).toEqual({ text: TEXT.slice(7), sizeBytes: 27 });
});

test('R10: a login page is not taken for the file', async () => {
  const fetch = async () => new Response('<!doctype html><title>Sign in</title>');
  await expect(read(remoteSource(file, {}, { fetch, patience }), 0)).rejects.toThrow(/sent a web page/);
});

test('a mirror folder is read without a request', async () => {
  const mirror = { name: 'stick', files: { 'example.test/items.json': new Blob([TEXT]) } };
  expect((await read(remoteSource(file, { mirror }), 1)).text).toBe(TEXT.slice(1));
});
