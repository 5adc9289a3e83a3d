import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { launch, serveApp } from '../support/browser';
import { filesIn, listen, send, sha256 } from '../support/hub';
import { writeTinyModel } from '../support/tiny-model';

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

  const page = await browser.newPage();
  async function visitAndRun() {
    await page.goto(`${app.url}command.html`);
    const recipe = { model: { source: { kind: 'hub', id: 'acme/tiny' } }, tasks: ['starter'], subset: { limit: 2 } };
    return page.evaluate((request) => window.pocketEval.run(request), { recipe, mirror: mirror.url });
  }

  expect((await visitAndRun()).error).toContain('web page in place of config.json');
  const first = JSON.parse((await visitAndRun()).result);
  expect(first.model.files).toEqual(
    Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, sha256(bytes)])),
  );
  expect(mirror.requests.findLast(({ url }) => url.endsWith('/tokenizer.json')).range).toMatch(/^bytes=\d+-$/);

  hanging = true;
  mirror.requests.length = 0;
  const again = JSON.parse((await visitAndRun()).result);
  expect(again.model).toEqual(first.model);
  expect(mirror.requests).toEqual([]);
});
