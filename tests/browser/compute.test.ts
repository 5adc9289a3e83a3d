import { readFile } from 'node:fs/promises';
import { expect, onTestFinished, test } from 'vitest';
import { buildResult, buildTaskResult, describeTask } from '../../src/results/build';
import { mmluTask } from '../../src/suites/compute-constrained/mmlu';
import { launch, serveApp } from '../support/browser';

const upload = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });

function resultFile(name, right) {
  const samples = Array.from({ length: 100 }, (_, index) => {
    const acc = Number(index < right);
    return { id: String(index), outcome: 'answered', score: acc, metrics: { acc } };
  });
  const task = buildTaskResult(describeTask(mmluTask, { rows: 14_042, subjectSizes: {} }), samples, 1);
  return upload(`${name}.json`, JSON.stringify(buildResult({ name, suiteInfo: {}, tasks: { [mmluTask.id]: task } })));
}

async function saved(page, button) {
  const [download] = await Promise.all([page.waitForEvent('download'), button.click()]);
  return readFile(await download.path(), 'utf8');
}

test("score against compute, from the paper's points, a file and stored runs", async () => {
  const app = await serveApp();
  onTestFinished(() => app.close());
  const browser = await launch();
  onTestFinished(() => browser.close());
  const [page] = browser.pages();
  const follow = (name) => page.getByRole('link', { name, exact: true }).click();
  await page.goto(app.url);
  await follow('Runs');
  await follow('Plot score against compute');
  const answer = () => page.getByRole('list', { name: /^Best within/ }).innerText();

  await page.getByLabel('Budget in FLOPs').fill('1.2e18');
  await expect.poll(answer).toMatch(/7B\s+Embedding, 25%.*47.12.*13B\s+BM25, 10%.*54.29.*70B\s+Nothing this cheap/s);

  await page.getByLabel('CSV file', { exact: true }).check();
  await page.getByLabel('Choose a CSV file').setInputFiles(upload('bad.csv', 'flops,score\nlots,1'));
  expect(await page.getByRole('alert').innerText()).toContain('Row 2 of bad.csv');
  await page.getByLabel('Choose a CSV file').setInputFiles(upload('a.csv', 'method;flops;score\n<b>&;1e15;30,5'));
  await page.getByText('Too few points on the frontier').waitFor();
  const svg = await saved(page, page.getByRole('button', { name: 'Save SVG' }));
  expect(svg).toContain('xmlns="http://www.w3.org/2000/svg"');
  expect(svg).toContain('&lt;b&gt;&amp;');
  expect(svg).not.toMatch(/var\(|NaN/);

  await follow('Runs');
  await page.getByLabel('Import results').setInputFiles([resultFile('short', 30), resultFile('long', 40)]);
  await follow('long');
  await page.getByRole('heading', { name: 'In detail' }).waitFor();
  await follow('Plot score against compute');
  await page.getByLabel('My runs').check();
  for (const [name, tokens] of Object.entries({ short: '1M', long: '10M' })) {
    const run = page.locator('details', { hasText: name }).first();
    await run.locator('summary').click();
    await run.getByLabel('Model size').fill('100M');
    await run.getByLabel('Training tokens').fill(tokens);
  }
  await page.reload();
  await expect
    .poll(answer, { timeout: 20_000 })
    .toMatch(/long: 40\s+No method, at 6e15 FLOPs.\s+Its interval overlaps/);
  const csv = await saved(page, page.getByRole('button', { name: 'Save CSV' }));
  expect(csv).toContain('short,compute-constrained/mmlu,No method,100M,600000000000000,0,600000000000000,30,');
});
