import { join } from 'node:path';
import type { BrowserContext, Page } from 'playwright-core';
import { GPU_FLAGS, launchBrowser } from '../src/cli/browser';
import { appRoute, folderRoute, startServer } from '../src/cli/server';
import { readTotals, type Totals } from './totals';

/** A string, so that no compiler's helpers get into it. The browser reports only tasks of over 50 ms. */
const WATCH_LONG_TASKS = `
  self.longTasks = [];
  new PerformanceObserver((list) => longTasks.push(...list.getEntries().map(({ duration }) => duration)))
    .observe({ type: 'longtask' });`;

const BROWSER_START_MS = 3000;

export interface OpenApp {
  url: string;
  context: BrowserContext;
  page: Page;
  press(name: string): Promise<void>;
  follow(name: string): Promise<void>;
  /** The longest that the page was blocked since this was last asked. */
  longestBlock(): Promise<string>;
}

export const FOLDER_MODEL = 'bench/folder';

/** Gives `use` the built app on an empty profile. Its mirror offers `folder` as the model `FOLDER_MODEL`. */
export async function withApp(mirror: string, use: (app: OpenApp) => Promise<void>, folder?: string): Promise<void> {
  const built = appRoute(join(import.meta.dirname, '../dist/app'));
  const extra =
    folder === undefined ? undefined : { [`/files/huggingface.co/${FOLDER_MODEL}/resolve/main/`]: folderRoute(folder) };
  const server = await startServer({ ...extra, '/files/': folderRoute(mirror), '/': built });
  const context = await launchBrowser({ flags: GPU_FLAGS });
  try {
    await context.addInitScript(
      `localStorage.setItem('pocket-eval mirror', '${server.url}files/');${WATCH_LONG_TASKS}`,
    );
    const [page] = context.pages();
    page.setDefaultTimeout(600_000);
    // The browser's own start would take the cores from the page.
    await page.waitForTimeout(BROWSER_START_MS);
    await page.goto(server.url);
    await use({
      url: server.url,
      context,
      page,
      press: (name) => page.getByRole('button', { name }).first().click(),
      follow: (name) => page.getByRole('link', { name, exact: true }).first().click(),
      async longestBlock() {
        const durations = await page.evaluate<number[]>('longTasks.splice(0)');
        return durations.length === 0 ? 'under 50 ms' : `${Math.round(Math.max(...durations))} ms`;
      },
    });
  } finally {
    await context.close();
    await server.close();
  }
}

export const finished = ({ page }: OpenApp): Promise<void> =>
  page.getByRole('button', { name: 'Download JSON' }).waitFor();

export async function downloadedTotals({ page, press }: OpenApp): Promise<Totals> {
  const [download] = await Promise.all([page.waitForEvent('download'), press('Download JSON')]);
  return readTotals(await download.path());
}
