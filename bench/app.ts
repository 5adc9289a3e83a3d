import { execFileSync } from 'node:child_process';
import type { BrowserContext } from 'playwright-core';
import { downloadedTotals, finished, type OpenApp } from './open-app';
import { percent, printTable, times } from './table';

const MEMORY_SAMPLE_MS = 100;
/** Sums the engine's "model call" measures in its worker. A string, so that no compiler's helpers get into it. */
const TIME_MODEL_CALLS = `
  self.modelCalls = [];
  new PerformanceObserver((list) => modelCalls.push(...list.getEntries().map(({ duration }) => duration)))
    .observe({ type: 'measure' });`;

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** A function that gives the resident bytes of the browser's page processes, whose workers hold the model. */
async function memoryMeter(context: BrowserContext): Promise<() => number> {
  const session = await context.browser()?.newBrowserCDPSession();
  const { processInfo = [] } = (await session?.send('SystemInfo.getProcessInfo')) ?? {};
  const ids = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
  return () => {
    const kibibytes = execFileSync('ps', ['-o', 'rss=', '-p', ids.join()], { encoding: 'utf8' });
    return 1024 * sum(kibibytes.trim().split(/\s+/).map(Number));
  };
}

/** What the page's processes gain over a first run of a model, download and check included. */
export async function benchMemory(app: OpenApp, id: string, weightBytes: number): Promise<void> {
  await app.page.getByLabel('Hugging Face', { exact: true }).check();
  await app.page.getByLabel('Model on the Hub').fill(id);
  await app.page.keyboard.press('Enter');
  await app.page.getByLabel(`Precision of ${id}`).waitFor();
  const residentBytes = await memoryMeter(app.context);
  const idleBytes = residentBytes();
  let peakBytes = 0;
  const sampling = setInterval(() => (peakBytes = Math.max(peakBytes, residentBytes())), MEMORY_SAMPLE_MS);
  await app.press('Start the run');
  await finished(app).finally(() => clearInterval(sampling));
  const [peak, after] = [peakBytes, residentBytes()].map((bytes) => times((bytes - idleBytes) / weightBytes));
  console.log(`Memory over the fp32 weights of ${id}: ${peak} at the peak, ${after} after the run.\n`);
}

/** Call it once the default model is cached. */
export async function benchApp(app: OpenApp): Promise<void> {
  const { url, page, press, follow } = app;
  // A stored run would lend the next one its samples.
  await follow('Runs');
  await page.getByLabel(/^Select /).check();
  await press('Delete 1 run');
  await press('Yes, delete');
  await page.getByLabel(/^Select /).waitFor({ state: 'detached' });
  await page.goto('about:blank');
  await page.goto(url);
  const started = page.waitForEvent('worker', (worker) => worker.url().includes('runner'));
  await press('Start the run');
  const clickedAt = performance.now();
  await page.getByText('95% interval').first().waitFor();
  const firstScoreSeconds = (performance.now() - clickedAt) / 1000;
  await finished(app);

  const runner = await started;
  await runner.evaluate(TIME_MODEL_CALLS);
  await follow('New run');
  await page.getByRole('radio', { name: /^Ultra-FineWeb/ }).check();
  await page.getByLabel('Minutes of scoring').fill('1');
  await press('Start the run');
  await finished(app);
  const modelSeconds = sum(await runner.evaluate<number[]>('modelCalls')) / 1000;
  const { items, seconds } = await downloadedTotals(app);

  printTable(
    ['The app, with the default model', 'Measured'],
    [
      ['From the click to the first score, model cached', `${firstScoreSeconds.toFixed(1)} s`],
      ['One minute of Ultra-FineWeb', `${items} items in ${seconds.toFixed(1)} s`],
      ['Of that time, outside the model', percent(1 - modelSeconds / seconds)],
      ['Longest block of the page', await app.longestBlock()],
    ],
  );
}
