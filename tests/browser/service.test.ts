import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import * as v from 'valibot';
import { expect, onTestFinished, test } from 'vitest';
import { RecipeSchema } from '../../src/core/recipe';
import { ISOLATION_HEADERS } from '../../src/files/policy';
import { makeLink } from '../../src/results/link/make';
import { pythonModule } from '../support/browser';
import { listen } from '../support/hub';
import { staticHost } from '../support/static-host';

async function startStarter({ page, chooseModel, press }, model = 'lab/hare') {
  await chooseModel(model);
  await page.getByLabel('A number of items').check();
  await page.getByLabel('Items a task').fill('4');
  await press('Start the run');
}

async function runStarter(host, model = undefined) {
  await startStarter(host, model);
  await host.seeText('Narrow the interval');
  return Number(/CPU \(WASM\), (\d+) thread/.exec(await host.page.locator('main').innerText())[1]);
}

const allThreads = (page) => page.evaluate(() => Math.min(16, navigator.hardwareConcurrency));

test('R12: without the headers, one reload turns threads on, and the policy holds for page, worker and Python', async () => {
  const host = await staticHost();
  const { page } = host;
  await page.goto(host.url);
  await host.seeText('Start the run');
  expect(await host.loads()).toBe(2);
  expect(await runStarter(host)).toBe(await allThreads(page));

  const job = { reply: 'def two():\n    return 2', entryPoint: 'two', tests: 'assert two() == 2' };
  const verdict = await page.evaluate(
    `import('${pythonModule()}').then((python) => python.createPythonRunner().run(${JSON.stringify(job)}))`,
  );
  expect(verdict.status).toBe('passed');
  expect(host.errors).toEqual([]);

  const elsewhere = await listen((_, response) => response.end());
  onTestFinished(() => elsewhere.close());
  const worker = page.workers().find((each) => each.url().includes('/runner-'));
  const reaches = (url) => fetch(url, { mode: 'no-cors' }).then(Boolean, () => false);
  for (const scope of [page, worker]) expect(await scope.evaluate(reaches, elsewhere.url)).toBe(false);
  await page.goto(`${host.url}command.html`);
  expect(await page.evaluate(reaches, elsewhere.url)).toBe(false);
  expect(elsewhere.requests).toEqual([]);
});

test('R12: with the headers there is no reload', async () => {
  const host = await staticHost({ headers: ISOLATION_HEADERS });
  await host.page.goto(host.url);
  expect(await runStarter(host)).toBe(await allThreads(host.page));
  expect(await host.loads()).toBe(1);
});

test('R12: a service worker that does not help costs one reload, and the run says that it has one thread', async () => {
  const host = await staticHost();
  writeFileSync(join(host.folder, 'service.js'), '');
  await host.page.goto(host.url);
  expect(await runStarter(host)).toBe(1);
  expect(await host.loads()).toBe(2);
});

test('a shared link costs under 150 kB with the service worker, and reloads only when a run is asked for', async () => {
  const host = await staticHost();
  const { page } = host;
  const recipe = v.parse(RecipeSchema, { model: { source: { kind: 'hub', id: 'lab/hare' } }, tasks: ['starter'] });
  await page.goto(makeLink({ recipe }, host.url).url);
  await host.seeText('See what it takes');
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const sent = host.requests.filter(({ status }) => status === 200).map(({ path }) => path || 'index.html');
  const sizes = sent.map((path) => gzipSync(readFileSync(join(host.folder, path))).length);
  expect(sent).toContain('service.js');
  expect(sizes.reduce((sum, bytes) => sum + bytes)).toBeLessThan(150_000);
  expect(await host.loads()).toBe(1);

  await host.press('See what it takes');
  await host.seeText('The model is a download of');
  expect([await host.loads(), await page.evaluate(() => crossOriginIsolated)]).toEqual([2, true]);
  expect(page.workers()).toEqual([]);
});

test('when an update has taken a runtime that the page had not used, it says to reload, and that helps', async () => {
  const host = await staticHost();
  const assets = join(host.folder, 'assets');
  const binaries = readdirSync(assets).filter((name) => name.endsWith('.wasm'));
  await host.page.goto(host.url);
  for (const name of binaries) renameSync(join(assets, name), join(host.folder, name));
  await startStarter(host);
  await host.seeText(/the app was updated.*Reload the page and resume the run/);

  for (const name of binaries) renameSync(join(host.folder, name), join(assets, name));
  await host.page.goto(host.url);
  await runStarter(host);
});

test('a page outlives its build on the host, and the next visit gets the new build', async () => {
  const host = await staticHost();
  const { page, folder } = host;
  await page.goto(host.url);
  await runStarter(host);
  const scripts = readdirSync(join(folder, 'assets')).filter((name) => /\.(m?js|css)$/.test(name));
  const uncached = (names) =>
    Promise.all(names.map((name) => caches.match(`assets/${name}`))).then(
      (found) => found.filter((hit) => !hit).length,
    );
  await expect.poll(() => page.evaluate(uncached, scripts), { timeout: 60_000 }).toBe(0);

  // Every file of the new build has another address, and the old ones are gone.
  renameSync(join(folder, 'assets'), join(folder, 'next'));
  mkdirSync(join(folder, 'assets'));
  renameSync(join(folder, 'next'), join(folder, 'assets/next'));
  for (const name of ['index.html', 'service.js']) {
    const text = readFileSync(join(folder, name), 'utf8');
    writeFileSync(join(folder, name), text.replace(/assets\/(?=[\w.-]+\.\w+)/g, 'assets/next/'));
  }
  await page.evaluate(async () => {
    const replaced = new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = resolve));
    await (await navigator.serviceWorker.ready).update();
    await replaced;
  });

  // Another model needs a new worker, as a restart during a run does.
  await page.getByRole('link', { name: 'New run' }).click();
  await runStarter(host, 'lab/tortoise');
  await page.getByRole('link', { name: 'Samples', exact: true }).click();
  await host.seeText('4 of 4 samples');
  expect(await host.loads()).toBe(2);

  await page.reload();
  await host.seeText('4 of 4 samples');
  expect(await page.locator('script[src]').getAttribute('src')).toContain('assets/next/');
  expect(host.errors).toEqual([]);
});
