import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeEach, expect, test } from 'vitest';
import { compareResults } from '../../src/results/compare';
import { toJson } from '../../src/results/export/json';
import { expectAccessible, openApp } from '../support/app';
import { choiceSample, infoOf, resultOf, suiteResult, taskOf } from '../support/results';

const root = mkdtempSync(join(tmpdir(), 'pocket-eval-app-'));

let app;
let page;
beforeEach(async () => ({ page } = app = await openApp(root)));
afterEach(async () => {
  await app.close();
  expect(app.errors).toEqual([]);
});
afterAll(() => rmSync(root, { recursive: true }));

const follow = (name) => page.getByRole('link', { name, exact: true }).click();
const seeText = (text) => page.getByText(text).first().waitFor();

async function importFiles(...texts) {
  const paths = texts.map((_, index) => join(root, `result-${index}.json`));
  texts.forEach((text, index) => writeFileSync(paths[index], text));
  await follow('Runs');
  await page.getByLabel('Import results').setInputFiles(paths);
}

test('two imported suites are shown as in the paper, compared, and deleted', async () => {
  await importFiles('{"format": "pocket-eval/result", "vers');
  await page.getByRole('alert').getByText('result-0.json').waitFor();

  const a = suiteResult(40, 0.5, 1, { model: 'lab/mix-seed1' });
  const b = suiteResult(40, 0.7, 2, { model: 'lab/mix-seed2' });
  await importFiles(toJson(a), toJson(b));
  await seeText('over 2 seeds');
  await expectAccessible(page);

  await follow('lab/mix-seed1');
  for (const { label, value } of Object.values(a.suites['ultra-fineweb'])) {
    const row = page.getByRole('row').filter({ has: page.getByRole('rowheader', { name: label, exact: true }) });
    expect(await row.locator('strong').innerText()).toBe(value.toFixed(1));
  }
  await expectAccessible(page);

  await follow('Runs');
  await page.getByLabel('Select lab/mix-seed2').check();
  await page.getByLabel('Select lab/mix-seed1').check();
  await page.getByRole('button', { name: 'Compare two' }).click();
  const { verdict, tasks } = compareResults(a, b);
  await seeText(verdict);
  const wonByB = tasks.flatMap(({ flipped }) => flipped.b);
  await page.getByLabel(`B better (${wonByB.length})`).check();
  await page.getByRole('button', { name: 'A: Wrong B: Right' }).first().click();
  await page.getByRole('heading', { name: 'B: lab/mix-seed2' }).waitFor();
  await expectAccessible(page);

  await follow('Runs');
  await page.getByLabel('Select lab/mix-seed1').check();
  await page.getByRole('button', { name: 'Delete 1 run' }).click();
  await page.getByRole('button', { name: 'Yes, delete' }).click();
  await page.getByLabel('Select lab/mix-seed1').waitFor({ state: 'detached' });
  await page.reload();
  await page.getByLabel('Select lab/mix-seed2').waitFor();
  expect(await page.getByRole('checkbox').count()).toBe(1);
});

test('of 45,000 samples only a screenful is drawn, and the last can be reached and found', async () => {
  const samples = Array.from({ length: 45_000 }, (_, id) => choiceSample(id, id % 3 > 0));
  const info = infoOf('ultra-fineweb/piqa', { data: { rows: samples.length } });
  await importFiles(toJson(resultOf({ 'ultra-fineweb/piqa': taskOf(samples, info) }, { model: 'lab/large' })));
  await follow('lab/large');
  await follow('Samples');
  await seeText('45,000 of 45,000 samples');
  await expect
    .poll(
      async () => {
        await page.evaluate(() => scrollTo(0, document.documentElement.scrollHeight));
        return page.getByText('Is 44999 a lucky').count();
      },
      { timeout: 60_000 },
    )
    .toBe(1);
  expect(await page.getByRole('button').count()).toBeLessThan(60);

  await page.getByLabel('Wrong', { exact: true }).check();
  await seeText('15,000 of 45,000 samples');
  await page.getByLabel('Search the text').fill('is 44997 a');
  await seeText('Is 44997 a lucky');
  await seeText(/^\s*1 of 45,000 samples\s*$/);
});

test('a reply is shown as text, with the instruction that it broke and any cut', async () => {
  const id = 'compute-constrained/ifeval';
  const info = infoOf(id);
  const sample = {
    id: '7',
    outcome: 'answered',
    score: 0,
    metrics: Object.fromEntries(info.metrics.map(({ name }) => [name, 0])),
    prompt: 'Greet the reader without any commas.',
    response: 'Hello, <b>reader</b>',
    instructions: [{ id: 'punctuation:no_comma', strict: false, loose: false, reason: 'It has 1 comma.' }],
    changes: ['prompt cut to fit the window'],
  };
  await importFiles(toJson(resultOf({ [id]: taskOf([sample], info) }, { model: 'lab/chat' })));
  await follow('lab/chat');
  await follow('Samples');
  await page.getByLabel('Cut or failed').check();
  await page.getByRole('button', { name: /Greet the reader.*prompt cut/ }).click();
  await seeText('Hello, <b>reader</b>');
  expect(await page.getByRole('list', { name: 'Instructions' }).innerText()).toMatch(/Not followed[^]*It has 1 comma/);
});

test('an address that leads nowhere says so', async () => {
  for (const [hash, words] of [
    ['#/result/gone', 'does not hold that run'],
    ['#/%E0%A4%A', 'Nothing at this address'],
    ['#/live', 'Nothing is running'],
    ['#/constructor', 'Nothing at this address'],
  ]) {
    await page.evaluate((address) => (location.hash = address), hash);
    await page.getByText(words).waitFor();
  }
});
