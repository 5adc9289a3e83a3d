import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { launch, serveApp } from '../support/browser';
import { filesIn, listen, send, sha256, startHub } from '../support/hub';
import { writeTinyModel } from '../support/tiny-model';

const recipe = { model: { source: { kind: 'hub', id: 'acme/tiny' } }, tasks: ['starter'], subset: { limit: 2 } };
const digestsOf = (files) => Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, sha256(bytes)]));

test('R9, R10, R11: a model survives a bad network, and then opens while the network hangs', async () => {
  const scratch = mkdtempSync(join(tmpdir(), 'pocket-eval-downloads-'));
  const files = filesIn(writeTinyModel(join(scratch, 'tiny')));
  // Large enough to be stored in several pieces.
  files['tokenizer.json'] = Buffer.concat([files['tokenizer.json'], Buffer.alloc(20e6, ' ')]);
  const faults = {
    'config.json': [(_, response) => response.end('<html>Sign in</html>')],
    'tokenizer.json': [(request, response) => send(request, response, files['tokenizer.json'], { stopAt: 18e6 })],
    'model.safetensors': [
      (_, response) => response.writeHead(429).end(),
      (request, response) => send(request, response, files['model.safetensors'], { stopAt: 1000 }),
      (_, response) => response.end(files['model.safetensors']),
    ],
  };
  let hanging = false;
  const mirror = await listen((request, response) => {
    const name = request.url.split('/resolve/main/')[1];
    const fault = request.method === 'GET' && faults[name]?.shift();
    if (hanging) return;
    if (fault) fault(request, response);
    else if (files[name]) send(request, response, files[name]);
    else response.writeHead(404).end();
  });
  const app = await serveApp();
  const browser = await launch();
  onTestFinished(async () => {
    await Promise.all([browser.close(), app.close(), mirror.close()]);
    rmSync(scratch, { recursive: true });
  });

  const [page] = browser.pages();
  async function visitAndRun() {
    await page.goto(`${app.url}command.html`);
    return page.evaluate((request) => window.pocketEval.run(request), { recipe, mirror: mirror.url });
  }

  expect((await visitAndRun()).error).toContain('web page in place of config.json');
  const first = JSON.parse((await visitAndRun()).result);
  expect(first.model.files).toEqual(digestsOf(files));
  expect(mirror.requests.findLast(({ url }) => url.endsWith('/tokenizer.json')).range).toMatch(/^bytes=\d+-$/);

  hanging = true;
  mirror.requests.length = 0;
  const again = JSON.parse((await visitAndRun()).result);
  expect(again.model).toEqual(first.model);
  expect(mirror.requests).toEqual([]);
});

test('R9: a download outlasts a 500 and a stall, and a flipped byte is refused and not kept', async () => {
  const scratch = mkdtempSync(join(tmpdir(), 'pocket-eval-downloads-'));
  const files = filesIn(writeTinyModel(scratch));
  const stalled = (request, response, bytes) => send(request, response, bytes, { stopAt: 2000, stall: true });
  const flipped = (request, response, bytes) => send(request, response, bytes.with(-1, bytes.at(-1) ^ 1));
  const faults = {
    'config.json': [(_, response) => response.writeHead(500).end()],
    'model.safetensors': [stalled, flipped, flipped],
  };
  const hub = await startHub({ 'acme/tiny': files }, { faults });
  // Only the Hub publishes checksums, so its address leads to ours. The wait for a silent host is cut to 3 seconds.
  const redirect = (hubUrl) => {
    const { fetch, setTimeout } = self;
    self.fetch = (url, init) => fetch(String(url).replace('https://huggingface.co', hubUrl), init);
    self.setTimeout = (callback, ms, ...rest) => setTimeout(callback, Math.min(ms, 3000), ...rest);
  };
  const runner = async (rest, _, response) => {
    const script = readFileSync(join(import.meta.dirname, `../../dist/app/assets/runner-${rest}`));
    response.setHeader('Content-Type', 'text/javascript').end(`(${redirect})('${hub.url}');${script}`);
  };
  const app = await serveApp({ routes: { '/assets/runner-': runner } });
  const browser = await launch();
  onTestFinished(async () => {
    await Promise.all([browser.close(), app.close(), hub.close()]);
    rmSync(scratch, { recursive: true });
  });

  const [page] = browser.pages();
  await page.goto(`${app.url}command.html`);
  const run = () => page.evaluate((recipe) => window.pocketEval.run({ recipe }), recipe);
  expect((await run()).error).toMatch(/model.safetensors .* does not match its published checksum/);
  expect(JSON.parse((await run()).result).model.files).toEqual(digestsOf(files));
  expect(Object.values(faults).flat()).toEqual([]);
  const ranges = hub.requests.filter(({ url }) => url.endsWith('/model.safetensors')).map(({ range }) => range);
  expect(ranges).toEqual([undefined, 'bytes=2000-', undefined, undefined]);
});
