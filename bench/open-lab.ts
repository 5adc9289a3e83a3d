import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { build } from 'vite';
import { ANY_WEBGPU_FLAGS, launchBrowser } from '../src/cli/browser';
import { appRoute, folderRoute, startServer } from '../src/cli/server';
import type { Lab, ServedFolder } from './lab/lab';

export interface LabBrowser {
  /** The lab in a new worker, which ends the one before in that tab. */
  fresh(tab?: number): Promise<Lab>;
  serve(folder: string): ServedFolder;
  close(): Promise<void>;
}

function labOf(page: Page): Lab {
  const call = (method: string, args: unknown[]): Promise<unknown> =>
    page.evaluate(([name, values]) => Reflect.get(window, 'lab')[name](...values), [method, args] as const);
  return new Proxy({} as Lab, {
    // Awaiting the lab itself must not look like a call.
    get: (_, method: string) => (method === 'then' ? undefined : (...args: unknown[]) => call(method, args)),
  });
}

/** Builds the lab, serves it on loopback, and opens it in a headless browser that has WebGPU, if only in software. */
export async function openLab(flags: readonly string[] = []): Promise<LabBrowser> {
  const outDir = mkdtempSync(join(tmpdir(), 'pocket-eval-lab-'));
  const root = join(import.meta.dirname, 'lab');
  await build({ configFile: false, root, logLevel: 'error', build: { outDir }, worker: { format: 'es' } });
  const folders: string[] = [];
  const server = await startServer({
    '/files/model-': (path, ...exchange) => {
      const [index, ...rest] = path.split('/').filter(Boolean);
      return folderRoute(folders[Number(index)])(rest.join('/'), ...exchange);
    },
    '/': appRoute(outDir),
  });
  const context = await launchBrowser({ flags: [...ANY_WEBGPU_FLAGS, ...flags] });

  return {
    async fresh(tab = 0) {
      const page = context.pages()[tab] ?? (await context.newPage());
      await page.goto(server.url);
      return labOf(page);
    },
    serve(folder) {
      const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' });
      const name = `model-${folders.push(folder) - 1}`;
      return { name, paths: paths.filter((path) => statSync(join(folder, path)).isFile()) };
    },
    async close() {
      await context.close();
      await server.close();
      rmSync(outDir, { recursive: true });
    },
  };
}
