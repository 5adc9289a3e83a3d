import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { BrowserContext, Page } from 'playwright-core';
import { launchBrowser } from '../src/cli/browser';
import { appRoute, folderRoute, startServer } from '../src/cli/server';
import type { Result } from '../src/results/schema';
import { percent, printTable, times } from './table';

const MEMORY_SAMPLE_MS = 100;
/** Sums the engine's "model call" measures in its worker. A string, so that no compiler's helpers get into it. */
const TIME_MODEL_CALLS = `
  self.modelCalls = [];
  new PerformanceObserver((list) => modelCalls.push(...list.getEntries().map(({ duration }) => duration)))
    .observe({ type: 'measure' });`;

/** A function that gives the resident bytes of the browser's page processes, whose workers hold the model. */
async function memoryMeter(context: BrowserContext): Promise<() => number> {
  const session = await context.browser()?.newBrowserCDPSession();
  const { processInfo = [] } = (await session?.send('SystemInfo.getProcessInfo')) ?? {};
  const ids = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
  return () => {
    const kibibytes = execFileSync('ps', ['-o', 'rss=', '-p', ids.join()], { encoding: 'utf8' });
    return (
      1024 *
      kibibytes
        .trim()
        .split(/\s+/)
        .reduce((sum, each) => sum + Number(each), 0)
    );
  };
}

const press = (page: Page, name: string): Promise<void> => page.getByRole('button', { name }).first().click();
const finished = (page: Page): Promise<void> => page.getByRole('button', { name: 'Download JSON' }).waitFor();

/** Clicks through the built app with its defaults twice: to download and check the model, and with it cached. */
export async function benchApp(mirror: string, weightBytes: number): Promise<void> {
  const app = appRoute(join(import.meta.dirname, '../dist/app'));
  const server = await startServer({ '/mirror/': folderRoute(mirror), '/': app });
  const context = await launchBrowser();
  try {
    await context.addInitScript(`localStorage.setItem('pocket-eval mirror', '${server.url}mirror')`);
    const page = await context.newPage();
    page.setDefaultTimeout(600_000);
    await page.goto(server.url);
    const residentBytes = await memoryMeter(context);
    const idleBytes = residentBytes();
    let peakBytes = 0;
    const sampling = setInterval(() => (peakBytes = Math.max(peakBytes, residentBytes())), MEMORY_SAMPLE_MS);
    await press(page, 'Start the run');
    await finished(page).finally(() => clearInterval(sampling));
    const loadedBytes = residentBytes();

    // A stored run would lend the next one its samples.
    await page.getByRole('link', { name: 'Runs', exact: true }).click();
    await press(page, 'Delete');
    await press(page, 'Yes, delete');
    await page.goto('about:blank');
    await page.goto(server.url);
    const runner = page.waitForEvent('worker', (worker) => worker.url().includes('runner'));
    await press(page, 'Start the run');
    const clickedAt = performance.now();
    await (await runner).evaluate(TIME_MODEL_CALLS);
    await page.getByText('95% interval').first().waitFor();
    const firstScoreSeconds = (performance.now() - clickedAt) / 1000;
    await finished(page);
    const calls = await (await runner).evaluate<number[]>('modelCalls');
    const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Download JSON')]);
    const { seconds } = (JSON.parse(await readFile(await download.path(), 'utf8')) as Result).tasks.starter;

    printTable(
      ['The app, with its defaults', 'Measured'],
      [
        ['From the click to the first score, model cached', `${firstScoreSeconds.toFixed(1)} s`],
        ['Scoring time outside the model', percent(1 - calls.reduce((sum, each) => sum + each) / 1000 / seconds)],
        ['Peak memory over the fp32 weights', times((peakBytes - idleBytes) / weightBytes)],
        ['Memory after the run over the fp32 weights', times((loadedBytes - idleBytes) / weightBytes)],
      ],
    );
  } finally {
    await context.close();
    await server.close();
  }
}
