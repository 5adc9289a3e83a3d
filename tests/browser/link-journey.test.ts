import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { makeLink } from '../../src/results/link/make';
import { downloadFrom, expectAccessible, openApp } from '../support/app';
import { launch } from '../support/browser';
import { suiteResult } from '../support/results';
import { staticHost } from '../support/static-host';
import { writeTinyModel } from '../support/tiny-model';

const mirror = mkdtempSync(join(tmpdir(), 'pocket-eval-link-'));
const HEAVY = /\.(wasm|safetensors|onnx|parquet)$|runner-(?!worker)/;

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

  // The reader has an empty profile. It is set to the mirror, so nothing is asked of the Hub.
  phone = await launch();
  await phone.addInitScript(() => {
    if (location.protocol === 'http:') localStorage.setItem('pocket-eval mirror', `${location.origin}/mirror/`);
  });
  await phone.route(/^https:/, (route) => route.abort());
  phone.on('request', (request) => requested.push({ method: request.method(), path: new URL(request.url()).pathname }));
  [page] = phone.pages();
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
  const host = await staticHost();
  const result = suiteResult(200, 0.4, 1, { model: 'lab/tortoise' });
  await host.page.setViewportSize({ width: 360, height: 640 });
  await host.page.goto(makeLink({ result }, host.url).url);
  const average = `${result.suites['ultra-fineweb'].Average.value.toFixed(1)}%`;
  const { y, height } = await host.page.getByText(average, { exact: true }).first().boundingBox();
  expect(y + height).toBeLessThan(640);
  await host.seeText('Not verified');
  await host.page.evaluate(() => navigator.serviceWorker.ready.then(() => undefined));
  await host.page.waitForLoadState('networkidle');

  // Counted at the server, so with all that the service worker fetches. The mirror's files are not in this folder.
  const files = host.requests.filter(({ status }) => status === 200).map(({ path }) => path || 'index.html');
  expect(files).toContain('service.js');
  expect(files.filter((path) => HEAVY.test(path) || !existsSync(join(host.folder, path)))).toEqual([]);
  const sizes = files.map((path) => gzipSync(readFileSync(join(host.folder, path))).length);
  expect(sizes.reduce((total, size) => total + size)).toBeLessThan(150_000);
  expect([host.page.workers(), await host.loads(), host.errors]).toEqual([[], 1, []]);
  await expectAccessible(host.page);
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
