import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build, preview } from 'vite';
import { PYTHON_POLICY_SOURCES } from '../../src/python/policy';
import { pythonWorker } from '../../src/python/vite-plugin';
import { launch } from './browser';

const ENTRY = resolve(import.meta.dirname, '../../src/python/index.ts');

/** A strict policy with only what Python says it needs. The page may reach its own origin, and the frame must not. */
const POLICY = [
  "default-src 'none'",
  ...Object.entries(PYTHON_POLICY_SOURCES).map(([directive, sources]) => `${directive} 'self' ${sources.join(' ')}`),
].join('; ');

/** A cross-origin isolated page under a sub-path, holding the built Python runner and nothing else. */
export async function openPythonPage() {
  const root = mkdtempSync(join(tmpdir(), 'pocket-eval-python-'));
  writeFileSync(join(root, 'index.html'), '<!doctype html><body><script type="module" src="./main.js"></script>');
  writeFileSync(join(root, 'main.js'), `import * as python from ${JSON.stringify(ENTRY)}; window.python = python;`);
  const config = { root, configFile: false, logLevel: 'error' };
  await build({ ...config, base: './', plugins: [pythonWorker()] });

  const headers = {
    'Content-Security-Policy': POLICY,
    'Cross-Origin-Opener-Policy': 'same-origin',
    'Cross-Origin-Embedder-Policy': 'require-corp',
  };
  const server = await preview({ ...config, base: '/some/path/', preview: { host: '127.0.0.1', port: 0, headers } });
  const requests = [];
  server.httpServer.prependListener('request', (request) => requests.push(request.url));
  server.httpServer.on('upgrade', (request) => requests.push(request.url));

  const browser = await launch();
  const [page] = browser.pages();
  await page.goto(server.resolvedUrls.local[0]);
  return {
    page,
    requests,
    async runner(timeLimitSeconds) {
      const handle = await page.evaluateHandle(
        (seconds) => window.python.createPythonRunner(seconds),
        timeLimitSeconds,
      );
      return { run: (job) => handle.evaluate((runner, job) => runner.run(job), job) };
    },
    async close() {
      await browser.close();
      await server.close();
      rmSync(root, { recursive: true });
    },
  };
}
