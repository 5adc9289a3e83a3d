import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { publishedFiles } from '../../src/benchmarks/evosteer/published';
import { catalogueSources } from '../../src/benchmarks/evosteer/webshop';
import { readPack } from '../../src/environments/webshop/catalogue';
import { mirrorPathOf } from '../../src/files/mirror';
import { toJson } from '../../src/results/export/json';
import { launch, runCommand, serveApp } from '../support/browser';
import { KITCHEN, KITCHEN_SOLUTION } from '../support/kitchen';
import { infoOf, resultOf, taskOf } from '../support/results';
import { listing, packOf, shopFiles, TEA_SHOP } from '../support/webshop';

const GAMES = 'https://raw.githubusercontent.com/BaoMutian/alfworld-eval/137b5bfe04d0fc79ae0d0f5c4097433378438dbc';
const shop = shopFiles(TEA_SHOP);
const lines = (rows) => rows.map((row) => JSON.stringify(row)).join('\n');
const upload = (name, text) => ({ name, mimeType: 'application/json', buffer: Buffer.from(text) });
let folder, app, browser, page;

async function putInMirror(url, text) {
  const path = join(folder, mirrorPathOf(url));
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, text);
}

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'episodes-'));
  const grammar = `"${KITCHEN.task}" template :: "help"; feedback :: "${KITCHEN.help}"`;
  await putInMirror(`${GAMES}/alfworld_data/kitchen`, JSON.stringify({ grammar, pddl_problem: KITCHEN.problem }));
  await putInMirror(publishedFiles('alfworld')[0].url, lines([{ source_id: 'kitchen', game_type: 'heat' }]));
  await putInMirror(publishedFiles('webshop')[0].url, lines(shop.rows));
  await Promise.all(Object.values(catalogueSources((file, name) => putInMirror(file.url, shop[name]))));

  app = await serveApp({ mirror: folder });
  browser = await launch();
  [page] = browser.pages();
  await page.addInitScript((mirror) => localStorage.setItem('pocket-eval mirror', mirror), app.mirrorUrl);
});

afterAll(async () => {
  await browser?.close();
  await app?.close();
  await rm(folder, { recursive: true });
});

const press = (name) => page.getByRole('button', { name, exact: true }).click();

async function expectAccessible() {
  expect((await new AxeBuilder({ page }).analyze()).violations.map(({ id }) => id)).toEqual([]);
}

test('a visitor wins an ALFWorld game by hand', async () => {
  await page.goto(`${app.url}#/play/${encodeURIComponent('evosteer/alfworld')}`);
  await page.getByLabel('Command').fill('<b>fly</b>');
  await press('Do it');
  await page.getByText('Nothing happens.').waitFor();
  await expectAccessible();
  await press('Start again');
  for (const command of KITCHEN_SOLUTION) await press(command);
  await page.getByText('Success in 6 steps.').waitFor();
});

test('the page makes a pack from a local file and streamed ones, keeps it over a reload, and shops in it', async () => {
  await page.goto(`${app.url}#/play/${encodeURIComponent('evosteer/webshop')}`);
  expect(await page.getByRole('alert').innerText()).toContain('needs a catalogue pack');
  await page.getByRole('link', { name: "WebShop's catalogue" }).click();
  await page.getByLabel('Add a pack').setInputFiles(upload('notes.json', '{}'));
  expect(await page.getByRole('alert').innerText()).toContain('not a WebShop pack');
  await page.getByLabel('Choose local files').setInputFiles(upload('items_shuffle.json', shop['items_shuffle.json']));
  await page.getByText('2 of 2').waitFor();
  await page.getByLabel('Choose local files').waitFor({ state: 'attached' });
  await page.reload();
  const [download] = await Promise.all([page.waitForEvent('download'), press('Save the pack')]);
  expect(await readPack(new Blob([await readFile(await download.path())]))).toEqual(await packOf(TEA_SHOP));
  await expectAccessible();

  await page.getByRole('link', { name: 'Shop by hand' }).click();
  await page.getByLabel('Words to search for').fill('teapot');
  for (const button of ['Search', 'b000000001', 'buy now']) await press(button);
  await page.getByText('Reward 0.67. Success needs 1.').waitFor();
});

test('imported outcomes become a result, whose episode is replayed step by step', async () => {
  const steps = [{ observation: 'Find a teapot' }, { action: 'search[teapot]', observation: 'One hit' }];
  await page.goto(`${app.url}#/webshop`);
  await page
    .getByLabel('Import outcomes')
    .setInputFiles(upload('o.jsonl', lines([{ goal_index: 0, reward: 1, steps }])));
  await page.waitForURL(/#\/result\//);
  await page.goto(page.url().replace('#/result/', '#/samples/'));
  await page.getByRole('button', { name: /Find a teapot/ }).click();
  await press('Forward');
  const episode = page.getByRole('region', { name: 'Episode' });
  expect(await episode.innerText()).toMatch(/Step 1 of 1.*search\[teapot\].*One hit.*Success\. Reward 1\.00/s);
  expect(await episode.getByRole('link').getAttribute('href')).toBe('#/play/evosteer%2Fwebshop/0');
});

test("a flipped episode replays each run's actions", async () => {
  const task = 'evosteer/alfworld';
  const files = ['look', 'inventory'].map((action, score) => {
    const transcript = [{ observation: 'Heat an egg' }, { action, observation: 'Done' }];
    const samples = ['0', '1'].map((id) => ({
      id,
      outcome: 'answered',
      score,
      metrics: { success: score },
      transcript,
    }));
    return upload(`${action}.json`, toJson(resultOf({ [task]: taskOf(samples, infoOf(task)) }, { model: action })));
  });
  await page.goto(`${app.url}#/runs`);
  await page.getByLabel('Import results').setInputFiles(files);
  for (const name of ['look', 'inventory']) await page.getByLabel(`Select ${name}`).check();
  await press('Compare two');
  await page
    .getByRole('button', { name: /Heat an egg/ })
    .first()
    .click();
  const actions = [];
  for (const name of ['Episode of A', 'Episode of B']) {
    const episode = page.getByRole('region', { name });
    await episode.getByRole('button', { name: 'Forward' }).click();
    actions.push(await episode.locator('code').innerText());
  }
  expect(actions.sort()).toEqual(['inventory', 'look']);
});

test('the command makes a pack, scores recorded actions in it, and imports outcomes', async () => {
  const command = async (...args) => {
    const ended = await runCommand([...args, '--mirror', folder], { cwd: folder, env: { HF_HOME: folder } });
    expect(ended.code, ended.stderr).toBe(0);
  };
  const saved = async () => JSON.parse(await readFile(join(folder, 'out.json'), 'utf8')).tasks['evosteer/webshop'];
  const actions = ['search[teapot]', 'click[B000000001]', 'click[large]', 'click[Buy Now]'];
  await writeFile(join(folder, 'played.jsonl'), lines([{ id: '0', actions, goal_index: 0, reward: 0.5 }]));

  await command(...'webshop pack --out pack.json.gz'.split(' '));
  await command(
    ...'score --tasks evosteer/webshop --responses played.jsonl --file webshop=pack.json.gz --out out.json'.split(' '),
  );
  expect(await saved()).toMatchObject({
    score: { value: 1 },
    comparable: false,
    samples: [{ transcript: { length: 5 } }],
  });
  expect((await saved()).labels).toEqual(expect.arrayContaining(['approximate', 'catalogue of 2 of 2 products']));

  await command(...'webshop outcomes played.jsonl --out out.json'.split(' '));
  expect((await saved()).metrics).toMatchObject({ success: { value: 0 }, reward: { value: 0.5 } });
});

test("after a failure and a reload, the page's import streams only what follows its checkpoint", async () => {
  const filler = Array.from({ length: 50_000 }, (_, index) => listing(`C${index}`, 'Mug'));
  const text = JSON.stringify([...TEA_SHOP.listings, ...filler]);
  await putInMirror(catalogueSources((file) => file.url).products, text);
  await page.goto(`${app.url}#/webshop`);
  await page.getByLabel('Choose local files').setInputFiles(upload('items_ins_v2.json', '{'));
  expect(await page.getByRole('alert').innerText({ timeout: 120_000 })).toContain('ends before its closing bracket');

  await page.reload();
  const ranges = [];
  page.on('request', (request) => ranges.push(request.headers().range));
  await press('Stream 5.7 GB from the Hub');
  await page.getByText('of 50,002').waitFor();
  expect(ranges.filter(Boolean)).toEqual([`bytes=${text.indexOf('{"asin":"C49998"')}-`]);
});
