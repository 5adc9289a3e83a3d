import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { makeLink } from '../../src/results/link/make';
import { downloadFrom, expectAccessible, openApp } from '../support/app';
import { launch } from '../support/browser';
import { writeTinyModel } from '../support/tiny-model';

const mirror = mkdtempSync(join(tmpdir(), 'pocket-eval-link-'));
const HEAVY = /\.(wasm|safetensors|onnx|parquet)$|runner/;

let author;
let phone;
let page;
let requested = [];
const made = {};

const press = (name, on = page) => on.getByRole('button', { name, exact: true }).click();
const seeText = (text, on = page) => on.getByText(text).first().waitFor();
const linkIn = (on) => on.getByLabel('Link', { exact: true }).inputValue();
const heavyRequests = () => requested.filter(({ method, path }) => method === 'GET' && HEAVY.test(path));

async function open(link) {
  await page.goto('about:blank');
  await page.setViewportSize({ width: 360, height: 640 });
  requested = [];
  await page.goto(link);
}

beforeAll(async () => {
  writeTinyModel(join(mirror, 'huggingface.co/lab/tiny/resolve/main'));
  author = await openApp(mirror);
  const laptop = author.page;
  await laptop.getByLabel('Hugging Face', { exact: true }).check();
  await laptop.getByLabel('Model on the Hub').fill('lab/tiny');
  await laptop.keyboard.press('Enter');
  await seeText(/needs about \d+ MB of memory/, laptop);
  await press('Share this recipe', laptop);
  made.recipe = await linkIn(laptop);
  await press('Close', laptop);
  await laptop.getByRole('button', { name: 'Start the run' }).click();
  made.result = JSON.parse(await downloadFrom(laptop, 'Download JSON'));
  await press('Share', laptop);
  made.link = await linkIn(laptop);

  // The reader has an empty profile. Its server offers the mirror, so nothing is asked of the Hub.
  phone = await launch();
  await phone.addInitScript(() => {
    if (location.protocol === 'http:') localStorage.setItem('pocket-eval mirror', `${location.origin}/mirror`);
  });
  phone.on('request', (request) => requested.push({ method: request.method(), path: new URL(request.url()).pathname }));
  page = await phone.newPage();
  page.setDefaultTimeout(90_000);
  page.on('pageerror', (error) => author.errors.push(error.message));
});

afterAll(async () => {
  await phone?.close();
  await author.close();
  rmSync(mirror, { recursive: true });
  expect(author.errors).toEqual([]);
});

test('a link made on this computer says so, until it is given a public address', async () => {
  const laptop = author.page;
  await seeText('This link will open only on this computer.', laptop);
  await laptop.getByRole('img', { name: 'QR code' }).waitFor();
  await expectAccessible(laptop);
  await laptop.getByLabel('Public address').fill('example.org/eval/');
  await press('Use it', laptop);
  await seeText('Opens at example.org', laptop);
  const expected = `https://example.org/eval/${new URL(made.link).hash}`;
  await expect.poll(() => linkIn(laptop), { timeout: 60_000 }).toBe(expected);
  await laptop.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await press('Copy the link', laptop);
  await seeText('Copied', laptop);
  expect(await laptop.evaluate(() => navigator.clipboard.readText())).toBe(expected);
});

test('R13: a phone shows the verdict first, in under 150 kB, with no model or runtime', async () => {
  await open(made.link);
  const score = page.getByText(`${(100 * made.result.tasks.starter.score.value).toFixed(1)}%`, { exact: true });
  const { y, height } = await score.boundingBox();
  expect(y + height).toBeLessThan(640);
  await seeText('Not verified');
  await page.waitForLoadState('networkidle');

  expect(page.workers()).toEqual([]);
  expect(requested.filter(({ path }) => HEAVY.test(path) || path.startsWith('/mirror/'))).toEqual([]);
  const files = requested.map(({ path }) => (path === '/' ? '/index.html' : path));
  const sizes = files.map((path) => gzipSync(readFileSync(join(import.meta.dirname, '../../dist/app', path))).length);
  expect(sizes.length).toBeGreaterThan(2);
  expect(sizes.reduce((total, size) => total + size)).toBeLessThan(150_000);
  await expectAccessible(page);
});

test('R13: the size comes before the download, and a reload during the load starts nothing', async () => {
  await open(made.link);
  await press('Verify it');
  await seeText(/The model is a download of \d+ kB/);
  expect(heavyRequests()).toEqual([]);

  const loading = phone.waitForEvent('request', (request) => HEAVY.test(request.url()));
  await press('Check 20 items');
  await loading;
  await page.reload();
  requested = [];
  await page.getByRole('button', { name: 'Verify it' }).waitFor();
  await page.waitForLoadState('networkidle');
  expect(page.workers()).toEqual([]);
  expect(heavyRequests()).toEqual([]);
});

test('it is verified on 20 items, and then in full', async () => {
  await open(made.link);
  await press('Verify it');
  await press('Check 20 items');
  await seeText('Verified on 20 items');
  expect(await page.getByRole('img', { name: /^Item \d+: same$/ }).count()).toBe(20);
  await expectAccessible(page);
  await press('Run it in full');
  await seeText('Verified in full');
  await seeText('60 of 60 items agree. 1 of 1 score came out the same.');
});

test('a link that claims a wrong item as right is found out', async () => {
  const forged = structuredClone(made.result);
  const margin = ({ loglikelihoods, gold }) => Math.max(...loglikelihoods) - loglikelihoods[gold];
  const claimed = forged.tasks.starter.samples.find((sample) => margin(sample) > 1);
  claimed.score = 1;
  await open(makeLink({ result: forged }, made.link).url);
  await press('Verify it');
  await press('Check 20 items');
  await seeText('Not verified: the results differ');
  await page.getByRole('img', { name: `Item ${claimed.id}: different` }).waitFor();
});

test('a recipe runs only when asked, and a cut link says what to do', async () => {
  await open(made.recipe);
  await press('See what it takes');
  await page.getByRole('button', { name: 'Run it' }).waitFor();
  expect(heavyRequests()).toEqual([]);
  await press('Run it');
  await page.getByRole('region', { name: 'Score', exact: true }).getByText('60 items').waitFor();

  await open(made.link.slice(0, -9));
  await page.getByRole('alert').getByText('cut short or damaged').waitFor();
});
