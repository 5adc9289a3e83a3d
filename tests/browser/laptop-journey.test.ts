import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeEach, expect, test } from 'vitest';
import { toJson } from '../../src/results/export/json';
import { downloadFrom, expectAccessible, openApp } from '../support/app';
import { suiteResult } from '../support/results';
import { safetensorsBytes, tinyModel, writeTinyModel } from '../support/tiny-model';

const root = mkdtempSync(join(tmpdir(), 'pocket-eval-laptop-'));

let app;
let page;
beforeEach(async () => ({ page } = app = await openApp(join(root, 'mirror'))));
afterEach(async () => {
  await app.close();
  expect(app.errors).toEqual([]);
});
afterAll(() => rmSync(root, { recursive: true }));

const press = (name) => page.getByRole('button', { name }).click();
const follow = (name) => page.getByRole('link', { name, exact: true }).click();
const seeText = (text) => page.getByText(text).first().waitFor();
const choose = (name, text) =>
  page
    .getByLabel('Choose a file of questions')
    .setInputFiles({ name, mimeType: 'text/csv', buffer: Buffer.from(text) });

/** A model that expects the same letter whatever it has read: all embeddings share one large, fixed direction. */
function writeModelFavouring(folder, letter) {
  const { tensors, tokenizer, config } = tinyModel();
  const { values } = tensors['model.embed_tokens.weight'];
  for (let token = 0; token < config.vocab_size; token++) {
    values[token * config.hidden_size] = token === tokenizer.model.vocab[letter] ? 22 : 20;
  }
  writeFileSync(join(writeTinyModel(folder), 'model.safetensors'), safetensorsBytes(tensors));
}

/** As a spreadsheet saves it in much of Europe: a byte-order mark, a title, semicolons and empty rows. */
function spreadsheet() {
  const rows = Array.from({ length: 300 }, (_, row) => `"Row ${row}; x or y?";x;y;${row % 5 < 4 ? 'b' : 'A'}`);
  return ['\ufeffWeekly quiz;;;', ';;;', 'Frage;Option A;Option B;Correct Answer', ...rows, ';;;', ''].join('\r\n');
}

test('two checkpoints run on own questions until one wins', async () => {
  writeModelFavouring(join(root, 'mix/checkpoint-1'), 'x');
  writeModelFavouring(join(root, 'mix/checkpoint-2'), 'y');

  await follow('Add your own questions');
  await choose('quiz.csv', spreadsheet());
  await seeText('has 300 rows and 4 columns');
  await seeText('Choose the column that holds the question.');
  await page.getByRole('combobox', { name: /^Question/ }).selectOption('Frage');
  const preview = page.getByRole('region', { name: 'Preview' });
  await page.getByLabel('Template').fill('{question} {Correct Answer}');
  await preview.getByText('gives the answer away').waitFor();
  await page.getByLabel('Template').fill('Quiz: {question}\nReply:');
  await preview.getByText('Quiz: Row 0; x or y?').waitFor();
  expect(await preview.getByRole('list').first().innerText()).toMatch(/^x\s+Right: y$/);
  await expectAccessible(page);
  await press('Use 300 questions');

  await page.getByLabel('My folder').check();
  await page.getByLabel('Choose a model folder').setInputFiles(join(root, 'mix'));
  await page.getByLabel('Until decided').check();
  await seeText('Queue exactly two models');
  await press('Queue all 2');
  await seeText('up to 300');
  await expectAccessible(page);
  await press('Start the run');
  await seeText('Which is better?');

  const verdict = page.getByRole('region', { name: 'Verdict' });
  const sentence = await verdict.getByText('mix/checkpoint-2 beats mix/checkpoint-1 on quiz').innerText();
  const items = Number(/(\d+) shared items/.exec(sentence)[1]);
  expect(items).toBeGreaterThanOrEqual(20);
  expect(items).toBeLessThan(150);
  await seeText('Items that flipped');

  // The runs remember how they were stopped, so no later comparison of them takes the narrower interval.
  await page.reload();
  await verdict.getByText(sentence).waitFor();
  await verdict.getByText('This ran until decided').waitFor();

  await press('Share');
  const link = await page.getByLabel('Link', { exact: true }).inputValue();
  await page.goto(link);
  await verdict.getByText(sentence).waitFor();
  await seeText('Private weights');
  await expectAccessible(page);

  const checks = [1, 2].map((step) => page.getByRole('region', { name: `Check mix/checkpoint-${step}` }));
  for (const check of checks) await check.getByRole('button', { name: 'I have the folder' }).click();
  await checks[0].getByLabel('Choose the model’s folder').setInputFiles(join(root, 'mix'));
  for (const check of checks) await check.getByRole('button', { name: 'Run it in full' }).click();
  await seeText('Verified in full');
  await seeText('On this device');

  // The questions outlive the reload too, so their run can grow.
  await follow('Runs');
  await page.reload();
  await page.getByRole('link', { name: 'mix/checkpoint-2', exact: true }).first().click();
  await press('Grow the run');
  await page.getByLabel('Choose the folder again').setInputFiles(join(root, 'mix'));
  await seeText(`${2 * items} of 300`);
  const [{ samples }] = Object.values(JSON.parse(await downloadFrom(page, 'Download JSON')).tasks);
  expect(samples).toHaveLength(2 * items);
  for (const { id, prompt, score } of samples) {
    expect([prompt, score]).toEqual([`Quiz: Row ${id}; x or y?\nReply:`, id % 5 < 4 ? 1 : 0]);
  }
});

test('equal models stay undecided, and a stop compares what they share', async () => {
  for (const step of [1, 2]) writeTinyModel(join(root, `twins/checkpoint-${step}`));
  const rows = Array.from({ length: 10_000 }, (_, row) => `Is ${row} large?,yes,no,${'AB'[row % 2]}`);
  await follow('Add your own questions');
  await choose('long.csv', ['question,A,B,answer', ...rows].join('\n'));
  await press('Use 10,000 questions');
  await page.getByLabel('My folder').check();
  await page.getByLabel('Choose a model folder').setInputFiles(join(root, 'twins'));
  await press('Queue all 2');
  await page.getByLabel('Until decided').check();
  await press('Start the run');
  await page.getByRole('img', { name: 'The gap and its interval' }).waitFor();
  await expectAccessible(page);
  await press('Stop');
  await seeText('No clear difference between twins/checkpoint-1 and twins/checkpoint-2');
});

test('where storage is denied, a run still goes to the worker and back', async () => {
  const deny = 'indexedDB.open = () => { throw new DOMException("Denied", "SecurityError"); };';
  await page.addInitScript(deny);
  await page.context().route('**/assets/results-*.js', async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: deny + (await response.text()) });
  });
  await page.reload();
  const result = suiteResult(20, 0.5, 1, { model: 'lab/held' });
  await follow('Runs');
  const file = { name: 'held.json', mimeType: 'application/json', buffer: Buffer.from(toJson(result)) };
  await page.getByLabel('Import results').setInputFiles(file);
  await follow('lab/held');
  await seeText('This browser would not store the run');
  expect(JSON.parse(await downloadFrom(page, 'Download JSON')).tasks).toEqual(JSON.parse(toJson(result)).tasks);
});

test('a bad file is named, and a dataset on the Hub opens after it', async () => {
  const listing = 'https://huggingface.co/api/datasets/lab/quiz/parquet';
  const shard = `${listing}/default/test/0.parquet`;
  const bodies = {
    [listing]: JSON.stringify({ default: { test: [shard] } }),
    [shard]: readFileSync(new URL('../benchmarks/fixtures/questions-v2.parquet', import.meta.url)),
  };
  await page.context().route('https://huggingface.co/**', (route) => {
    const body = bodies[route.request().url()];
    return route.fulfill({ status: body ? 200 : 404, body, headers: { 'Access-Control-Allow-Origin': '*' } });
  });

  await follow('Add your own questions');
  await choose('quiz.xlsx', 'PK\x03\x04');
  await page.getByRole('alert').getByText('Save the sheet as "CSV UTF-8"').waitFor();
  await choose('capitals.csv', 'question,answer\nCapital of Peru?,Lima');
  await seeText('Accepted: Lima');
  await page.getByLabel('Hugging Face').check();
  await seeText('A mirror is set');

  await follow('New run');
  await page.getByText('Settings (a mirror is in use)').click();
  await page.getByRole('textbox', { name: /^Mirror/ }).fill('');
  await page.keyboard.press('Tab');
  await follow('Add your own questions');
  await page.getByLabel('Hugging Face').check();
  await page.getByLabel('Dataset on the Hub').fill('lab/quiz');
  await press('Look it up');
  await press('Download it');
  await seeText('has 40 rows and 5 columns');
  await press('List the options');
  await seeText('Right: A');
});
