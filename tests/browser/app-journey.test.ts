import { mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeEach, expect, test } from 'vitest';
import { downloadFrom, expectAccessible, openApp } from '../support/app';
import { writeTinyModel } from '../support/tiny-model';

const root = mkdtempSync(join(tmpdir(), 'pocket-eval-app-'));
const mirror = join(root, 'mirror');
const mirrored = (id) => join(mirror, 'huggingface.co', id, 'resolve/main');

let app;
let page;
beforeEach(async () => ({ page } = app = await openApp(mirror)));
afterEach(async () => {
  await app.close();
  expect(app.errors).toEqual([]);
});
afterAll(() => rmSync(root, { recursive: true }));

const press = (name) => page.getByRole('button', { name }).click();
const follow = (name) => page.getByRole('link', { name, exact: true }).click();
const seeText = (text) => page.getByText(text).first().waitFor();
const downloadResult = async () => JSON.parse(await downloadFrom(page, 'Download JSON'));

async function chooseFromHub(text) {
  await page.getByLabel('Hugging Face', { exact: true }).check();
  await page.getByLabel('Model on the Hub').fill(text);
  await page.keyboard.press('Enter');
}

async function chooseFolder(folder) {
  await page.getByLabel('My folder').check();
  await page.getByLabel('Choose a model folder').setInputFiles(folder);
}

async function limitItems(count) {
  await page.getByLabel('A number of items').check();
  await page.getByLabel('Items a task').fill(String(count));
}

test('a run is stopped, resumed after a reload, browsed and downloaded', async () => {
  // Large enough that the run is still going when its first score shows.
  writeTinyModel(mirrored('lab/slow'), { config: { hidden_size: 384, intermediate_size: 1024, num_hidden_layers: 6 } });
  await chooseFromHub('https://huggingface.co/lab/slow/tree/main');
  await seeText(/needs about \d+ MB of memory/);
  await expectAccessible(page);
  await press('Start the run');

  // Pressed from within the page, as a round trip to the test could outlast the run.
  const live = await page.waitForFunction(() => {
    const { innerText } = document.querySelector('main');
    if (!innerText.includes('95% interval')) return false;
    [...document.querySelectorAll('button')].find((button) => button.innerText === 'Stop').click();
    return innerText;
  });
  expect(await live.jsonValue()).toMatch(/On CPU \(WASM\), \d+ threads?[^]*item \d+[^]*\d%/i);
  await seeText('stopped after');
  const stopped = (await downloadResult()).tasks.starter;
  expect(stopped.n).toBeLessThan(60);

  await follow('New run');
  await page.reload();
  await seeText(`stopped after ${stopped.n} item`);
  expect(page.workers()).toEqual([]);
  await press('Resume');
  await page.getByRole('region', { name: 'Score', exact: true }).getByText('60 items').waitFor();
  await expectAccessible(page);

  const { samples, score } = (await downloadResult()).tasks.starter;
  expect(new Set(samples.map(({ id }) => id)).size).toBe(60);
  expect(samples.slice(0, stopped.n)).toEqual(stopped.samples);
  await seeText(`${(100 * score.value).toFixed(1)}%`);
  await press('Other formats');
  expect(await downloadFrom(page, 'Markdown')).toContain((100 * score.value).toFixed(1));

  await follow('Samples');
  await page.getByLabel('Wrong', { exact: true }).check();
  const wrong = samples.filter((sample) => sample.score === 0);
  await seeText(`${wrong.length} of 60 samples`);
  await page.getByLabel('Search the text').fill(wrong[3].prompt.split('\n')[0].toUpperCase());
  await seeText(/^\s*1 of 60 samples\s*$/);
  await page.getByRole('button', { name: /Wrong Starter/ }).press('Enter');
  expect(await page.locator('pre').textContent()).toBe(wrong[3].prompt);
  for (const loglikelihood of wrong[3].loglikelihoods) await seeText(loglikelihood.toFixed(3));
  await expectAccessible(page);

  await follow('Runs');
  await page.getByRole('listitem').filter({ hasText: 'lab/slow' }).getByRole('button', { name: 'Delete' }).click();
  await press('Yes, delete');
  await page.getByRole('listitem').filter({ hasText: 'lab/slow' }).waitFor({ state: 'detached' });
});

test('R5: after bad input the next run works without a reload, and can be grown', async () => {
  await chooseFromHub('not a model');
  await seeText('is not a model on the Hub');
  await chooseFromHub('lab/absent');
  await page.getByRole('alert').getByText('lab/absent').waitFor();
  await limitItems(0);
  expect(await page.getByRole('button', { name: 'Start the run' }).isDisabled()).toBe(true);
  await limitItems(8);

  truncateSync(join(writeTinyModel(join(root, 'cut')), 'model.safetensors'), 20_000);
  await chooseFolder(join(root, 'cut'));
  await press('Start the run');
  await seeText('The run could not go on');
  expect(await page.getByRole('alert').innerText()).toContain('model.safetensors');
  await expectAccessible(page);

  await follow('Change the set-up');
  rmSync(join(writeTinyModel(join(root, 'bare')), 'tokenizer.json'));
  await chooseFolder(join(root, 'bare'));
  await page.getByLabel('Take the tokenizer from a folder').setInputFiles(writeTinyModel(join(root, 'lender')));
  await press('Start the run');
  await seeText('Narrow the interval');
  const before = (await downloadResult()).tasks.starter.samples;
  expect(before).toHaveLength(8);

  await page.reload();
  await press('Grow the run');
  for (const name of ['bare', 'lender']) {
    await page.getByRole('status').getByText(name).waitFor();
    await page.getByLabel('Choose the folder again').setInputFiles(join(root, name));
  }
  await seeText('16 of 60');
  expect((await downloadResult()).tasks.starter.samples.slice(0, 8)).toEqual(before);
});

test('checkpoints are queued on the same items, without the benchmark that cannot be had', async () => {
  for (const step of [500, 1000]) writeTinyModel(join(root, `mix/checkpoint-${step}`), { seed: step });
  await chooseFolder(join(root, 'mix'));
  await press('Queue all 2');
  await page.getByLabel('Combine several suites').check();
  await page.getByRole('checkbox', { name: /^Ultra-FineWeb/ }).check();
  expect(await page.getByLabel('Minutes of scoring').inputValue()).toBe('5');
  await press('None');
  await page.getByRole('checkbox', { name: /^PIQA/ }).check();
  await limitItems(20);
  await press('Start the run');
  await page.getByRole('region', { name: 'Verdict' }).getByText('20 shared items').waitFor();

  await follow('Runs');
  await page.getByRole('img', { name: /against training step/ }).waitFor();
  await follow('mix/checkpoint-1000');
  await seeText('PIQA could not run.');
  const reloaded = await page.context().newPage();
  await reloaded.goto(page.url());
  await reloaded.getByLabel('Choose the file for PIQA').first().waitFor({ state: 'attached' });
  await reloaded.close();
  writeFileSync(join(root, 'other.parquet'), 'not the benchmark');
  await page.getByLabel('Choose the file for PIQA').first().setInputFiles(join(root, 'other.parquet'));
  await press('Run what is missing');
  await page.getByText('does not match its published checksum').waitFor({ state: 'attached' });
});

test('the mirror that the server offers replaces the remembered one', async () => {
  await page.route('**/served.json', (route) => route.fulfill({ json: { mirror: true } }));
  await page.addInitScript(() => localStorage.setItem('pocket-eval mirror', `${location.origin}/stale`));
  const stale = [];
  page.on('request', (request) => request.url().includes('/stale') && stale.push(request.url()));
  await page.reload();
  writeTinyModel(mirrored('lab/served'));
  await chooseFromHub('lab/served');
  await seeText(/needs about \d+ MB of memory/);
  expect(stale).toEqual([]);
});

test('R7: a model that cannot fit is flagged before any of it is fetched', async () => {
  const folder = writeTinyModel(mirrored('lab/huge'));
  const shape = { hidden_size: 4096, intermediate_size: 11008, num_hidden_layers: 32, vocab_size: 32000 };
  writeFileSync(
    join(folder, 'config.json'),
    JSON.stringify({ model_type: 'llama', num_attention_heads: 32, ...shape }),
  );
  const fetched = [];
  page.on('request', (request) => request.method() === 'GET' && fetched.push(request.url()));
  await chooseFromHub('lab/huge');
  await seeText('This will probably not fit.');
  expect(fetched.filter((url) => url.includes('safetensors'))).toEqual([]);
});
