import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readLink } from '../../src/results/link/read';
import { expectAccessible } from '../support/app';
import { launch, runCommand } from '../support/browser';
import { staticHost } from '../support/static-host';
import { writeTinyModel } from '../support/tiny-model';

async function setUpStage({ page, url, chooseModel }) {
  await page.goto(`${url}#/stage`);
  for (const name of [/^Remove.*SmolLM2/, /^Remove.*pythia/]) await page.getByRole('button', { name }).click();
  await chooseModel('lab/tortoise');
  await chooseModel('lab/hare');
}

async function startRace({ page, press, seeText }) {
  await press('Load both and present');
  await seeText('Ready when you are');
  expect(await page.getByText(/Loaded and checked on CPU \(WASM\), \d+ thread/).count()).toBe(2);
  await page.keyboard.press('PageDown');
}

test('R11: a talk is made ready, given with the network cut, and again while it hangs', async () => {
  const host = await staticHost();
  const { page, press, seeText } = host;
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  const question = (number) => page.getByRole('region', { name: `Question ${number}` });
  await setUpStage(host);
  await page.getByLabel('Seconds').fill('600');
  await page.getByLabel('Public address').fill('https://example.org/pocket-eval/');
  await press('Use it');
  await press('Make ready for offline');
  await seeText(/^\s*Ready for offline/);
  await expectAccessible(page);

  host.network = 'cut';
  await page.reload();
  await seeText(/^\s*Ready for offline/);
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  await startRace(host);
  for (const name of ['tortoise', 'hare']) await page.getByRole('region', { name }).getByText('right of 60').waitFor();

  expect(await question(1).innerText()).not.toMatch(/right answer|✓|hare|tortoise/);
  await keys('2', 'ArrowRight');
  await question(1).getByText('(right answer)').waitFor({ state: 'attached' });
  await question(1)
    .getByText(/hare · \d+%/)
    .waitFor();
  const roomWasRight = (await question(1).getByRole('button', { pressed: true }).innerText()).includes('✓');
  await expectAccessible(page);

  await keys('Space');
  await question(2).waitFor();
  await keys('.');
  await page.getByRole('button', { name: 'Show the race again' }).waitFor();
  await keys('b', 'PageUp');
  await question(1).waitFor();

  await keys('q');
  await page.getByRole('region', { name: 'Verdict' }).getByText('60 shared items').waitFor();
  await seeText(`The room got ${Number(roomWasRight)} of 1.`);
  const link = await page.getByRole('link', { name: 'QR code of this result' }).getAttribute('href');
  const [address, payload] = link.split('#/shared/');
  expect(address).toBe('https://example.org/pocket-eval/');
  expect(readLink(payload).comparison.headline.n).toBe(60);
  const verdict = await page.getByRole('region', { name: 'Verdict' }).getByText('60 shared items').innerText();
  await expectAccessible(page);

  host.network = 'hanging';
  await page.reload();
  await page.getByLabel('Seconds').fill('2');
  await page.getByLabel('It plays by itself').check();
  await startRace(host);
  await page.getByRole('img', { name: 'QR code of this result' }).waitFor();
  await keys('r');
  await seeText('Replay of a run from');
  await keys('End');
  await seeText(verdict);
  await seeText('Replay of a run from');
  await keys('r');
  await seeText('Ready when you are');
  await press('Leave');

  // A claim lasts only as long as the files behind it.
  await page.evaluate(async () => {
    const cache = await caches.open((await caches.keys())[0]);
    await cache.delete((await cache.keys()).find(({ url }) => url.endsWith('.wasm')));
  });
  await page.reload();
  await seeText('Not ready yet');
  expect(host.errors).toEqual([]);
});

test('R8: when storage refuses a model, nothing claims to be ready', async () => {
  const host = await staticHost();
  const { page, context, press, seeText } = host;
  writeTinyModel(join(host.folder, '../mirror/huggingface.co/lab/wide/resolve/main'), {
    config: { vocab_size: 200_000 },
  });
  await page.goto(`${host.url}#/offline`);
  await host.chooseModel('lab/wide');

  // Room for the app, and for a third of the model's 26 MB.
  const appBytes = await page.evaluate(async () =>
    Object.values(await (await fetch('app-files.json')).json()).reduce((sum, bytes) => sum + bytes),
  );
  const devtools = await context.newCDPSession(page);
  await devtools.send('Storage.overrideQuotaForOrigin', {
    origin: new URL(host.url).origin,
    quotaSize: appBytes + 9e6,
  });
  await press('Make ready for offline');
  await page.getByRole('alert').getByText('not ready for offline').waitFor();
  await seeText('Not ready yet');
  const isCached = (path) => page.evaluate(async (name) => Boolean(await caches.match(name)), path);
  expect([await isCached('result.schema.json'), await isCached('notes/offline')]).toEqual([true, false]);
  await expectAccessible(page);
});

test('a stick runs its model from wherever it is put, with Node.js alone', async () => {
  const root = mkdtempSync(join(tmpdir(), 'pocket-eval-stick-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  writeTinyModel(join(root, 'mirror/huggingface.co/lab/hare/resolve/main'));
  const save = (...args) =>
    runCommand(['stick', ...args, '--model', 'lab/hare', '--mirror', 'mirror'], { cwd: root, env: { HF_HOME: root } });

  mkdirSync(join(root, 'papers/app'), { recursive: true });
  writeFileSync(join(root, 'papers/app/draft.txt'), '');
  expect((await save('papers')).stderr).toContain('holds other files');
  expect(readdirSync(join(root, 'papers'), { recursive: true })).toHaveLength(2);
  expect(await save('made')).toMatchObject({ code: 0 });
  expect((await save('made', '--tasks', 'ultra-fineweb/piqa')).stderr).toContain('piqa is not on the stick');

  renameSync(join(root, 'made'), join(root, 'my stick'));
  rmSync(join(root, 'mirror'), { recursive: true });
  const launcher = spawn(process.execPath, [join(root, 'my stick/start.mjs'), '--port', '0', '--no-open']);
  onTestFinished(() => void launcher.kill());
  const url = String(await once(launcher.stdout, 'data')).trim();
  const context = await launch();
  onTestFinished(() => context.close());
  const [page] = context.pages();
  page.setDefaultTimeout(90_000);
  await page.goto(url);
  await page.getByLabel('Hugging Face', { exact: true }).check();
  await page.getByLabel('Model on the Hub').fill('lab/hare');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Start the run' }).click();
  await page.getByRole('region', { name: 'Score', exact: true }).getByText('60 items').waitFor();
});
