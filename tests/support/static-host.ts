import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';
import { appRoute, folderRoute, startServer } from '../../src/cli/server';
import { launch } from './browser';
import { writeTinyModel } from './tiny-model';

const BUILT_APP = resolve(import.meta.dirname, '../../dist/app');

/**
 * A copy of the built app on a host with no special headers, under a sub-path, and an empty profile to visit it.
 * The mirror, on another origin, has the models `lab/tortoise` and `lab/hare`.
 * Set `network` to 'cut' or 'hanging' to take both away. All is closed when the test ends.
 */
export async function staticHost({ headers = {} } = {}) {
  const root = mkdtempSync(join(tmpdir(), 'pocket-eval-host-'));
  const folder = join(root, 'app');
  cpSync(BUILT_APP, folder, { recursive: true });
  for (const [seed, name] of ['tortoise', 'hare'].entries()) {
    writeTinyModel(join(root, `mirror/huggingface.co/lab/${name}/resolve/main`), { seed: seed + 1 });
  }

  const host = { folder, network: 'up', requests: [], errors: [] };
  const overNetwork = (route) => async (path, request, response) => {
    if (host.network === 'cut') request.socket.destroy();
    if (host.network !== 'up') return;
    response.on('finish', () => host.requests.push({ path, status: response.statusCode }));
    await route(path, request, response);
  };
  const app = await startServer({ '/talks/pocket/': overNetwork(appRoute(folder)) }, { headers });
  const mirror = await startServer(
    { '/': overNetwork(folderRoute(join(root, 'mirror'))) },
    { headers: { 'Access-Control-Allow-Origin': '*' } },
  );
  const context = await launch();
  onTestFinished(async () => {
    await Promise.all([context.close(), app.close(), mirror.close()]);
    rmSync(root, { recursive: true });
  });

  await context.addInitScript((url) => {
    if (window !== top || !location.protocol.startsWith('http')) return;
    localStorage.setItem('pocket-eval mirror', url);
    sessionStorage.setItem('loads', String(Number(sessionStorage.getItem('loads')) + 1));
  }, mirror.url);
  const [page] = context.pages();
  page.setDefaultTimeout(90_000);
  page.on('pageerror', (error) => host.errors.push(error.message));
  page.on('console', (message) => /Content.Security.Policy/.test(message.text()) && host.errors.push(message.text()));

  return Object.assign(host, {
    url: `${app.url}talks/pocket/`,
    context,
    page,
    loads: () => page.evaluate(() => Number(sessionStorage.getItem('loads'))),
    press: (name) => page.getByRole('button', { name }).click(),
    seeText: (text) => page.getByText(text).first().waitFor(),
    async chooseModel(id) {
      await page.getByLabel('Hugging Face', { exact: true }).check();
      await page.getByLabel('Model on the Hub').fill(id);
      await page.keyboard.press('Enter');
      await page.getByLabel(`Precision of ${id}`).waitFor();
    },
  });
}
