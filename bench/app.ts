import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import type { BrowserContext } from 'playwright-core';
import type { Result } from '../src/results/schema';
import type { OpenApp } from './open-app';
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

/** Clicks through the built app with its defaults twice: to download and check the model, and with it cached. */
export async function benchApp(app: OpenApp, weightBytes: number): Promise<void> {
  const { url, context, page, press, follow } = app;
  const finished = (): Promise<void> => page.getByRole('button', { name: 'Download JSON' }).waitFor();
  const residentBytes = await memoryMeter(context);
  const idleBytes = residentBytes();
  let peakBytes = 0;
  const sampling = setInterval(() => (peakBytes = Math.max(peakBytes, residentBytes())), MEMORY_SAMPLE_MS);
  await press('Start the run');
  await finished().finally(() => clearInterval(sampling));
  const loadedBytes = residentBytes();

  // A stored run would lend the next one its samples.
  await follow('Runs');
  await press('Delete');
  await press('Yes, delete');
  await page.goto('about:blank');
  await page.goto(url);
  const runner = page.waitForEvent('worker', (worker) => worker.url().includes('runner'));
  await press('Start the run');
  const clickedAt = performance.now();
  await (await runner).evaluate(TIME_MODEL_CALLS);
  await page.getByText('95% interval').first().waitFor();
  const firstScoreSeconds = (performance.now() - clickedAt) / 1000;
  await finished();
  const calls = await (await runner).evaluate<number[]>('modelCalls');
  const [download] = await Promise.all([page.waitForEvent('download'), press('Download JSON')]);
  const { seconds } = (JSON.parse(await readFile(await download.path(), 'utf8')) as Result).tasks.starter;

  printTable(
    ['The app, with its defaults', 'Measured'],
    [
      ['From the click to the first score, model cached', `${firstScoreSeconds.toFixed(1)} s`],
      ['Scoring time outside the model', percent(1 - calls.reduce((sum, each) => sum + each) / 1000 / seconds)],
      ['Longest block of the page', await app.longestBlock()],
      ['Peak memory over the fp32 weights', times((peakBytes - idleBytes) / weightBytes)],
      ['Memory after the run over the fp32 weights', times((loadedBytes - idleBytes) / weightBytes)],
    ],
  );
}
