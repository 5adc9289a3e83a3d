import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, preview } from 'vite';
import { afterAll, beforeAll, expect } from 'vitest';
import appConfig from '../../vite.config';
import { writeTinyModel } from './tiny-model';

/** For one test file: the app's own build settings, on a page that has the session and the store and no screens. */
export function sessionSite() {
  const outDir = mkdtempSync(join(tmpdir(), 'pocket-eval-session-'));
  let server;
  beforeAll(async () => {
    const root = join(import.meta.dirname, '../browser/session');
    const config = { ...appConfig, root, configFile: false, logLevel: 'error', build: { outDir } };
    await build(config);
    writeTinyModel(join(outDir, 'one'));
    writeTinyModel(join(outDir, 'two'), { seed: 2, config: { num_hidden_layers: 1 } });
    // For a run that has to outlast what a test does to it, on any machine.
    writeTinyModel(join(outDir, 'slow'), { config: { hidden_size: 128, intermediate_size: 1024 } });
    writeTinyModel(join(outDir, 'broken'), { config: { num_hidden_layers: 3 } });
    copyFileSync(join(outDir, 'one/model.safetensors'), join(outDir, 'broken/model.safetensors'));
    server = await preview({ ...config, preview: { ...appConfig.preview, host: '127.0.0.1', port: 0 } });
  });
  afterAll(async () => {
    await server?.close();
    rmSync(outDir, { recursive: true });
  });
  const url = () => server.resolvedUrls.local[0];
  return {
    url,
    async open(page) {
      await page.goto(url());
      return page;
    },
  };
}

export const run = (page, options) => page.evaluate((options) => window.run(options), options);
export const untilFinished = (page, count) =>
  page.waitForFunction((count) => window.finished() >= count, count, { polling: 20, timeout: 120_000 });
export const eventsOf = (page, type) =>
  page.evaluate((type) => window.events.filter((event) => event.type === type), type);
export const runnerOf = (page) => page.workers().findLast((worker) => worker.url().includes('runner'));

export async function samplesOf(page, { id }) {
  const { tasks } = JSON.parse(
    await page.evaluate(async (id) => JSON.stringify(await window.store.readResult(id)), id),
  );
  return Object.values(tasks)[0].samples;
}

export function expectEachOnce(samples, count) {
  expect(new Set(samples.filter(({ outcome }) => outcome === 'answered').map(({ id }) => id)).size).toBe(count);
  expect(samples).toHaveLength(count);
}

/** Runs `script` first in every runner's worker, as `addInitScript` does in pages. */
export function addRunnerScript(context, script) {
  return context.route(/runner.*\.js$/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `${script};${await response.text()}` });
  });
}
