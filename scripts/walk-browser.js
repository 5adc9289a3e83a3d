// Walks the main journey in browsers that CI lacks, on the built app under a sub-path with no special headers.
// Usage is in docs/deploy.md.
import assert from 'node:assert/strict';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { pythonModule, serveApp } from '../tests/support/browser';
import { writeTinyModel } from '../tests/support/tiny-model';
import { DRIVERS, until } from './walk-drivers.js';

const ITEMS = 12;
const TOLERANCE_NATS = 0.002;
const [browserNames, ...folders] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), 'pocket-eval-walk-'));
const mirrored = (name) => join(scratch, 'huggingface.co/walk', name, 'resolve/main');
writeTinyModel(mirrored('seeded'));
for (const folder of folders) cpSync(folder, mirrored(basename(folder)), { recursive: true });

/** Runs in the page. Returns false until the control is there and enabled. */
function operate(name, value) {
  const isNamed = (element) => (element.getAttribute('aria-label') ?? element.textContent).trim().startsWith(name);
  const found = [...document.querySelectorAll('a, button, label, input')].find(isNamed);
  const control = found?.control ?? found;
  if (!control || control.disabled) return false;
  if (value === undefined) control.click();
  else {
    control.value = value;
    control.dispatchEvent(new Event('input', { bubbles: true }));
    control.form?.requestSubmit();
  }
  return true;
}

/** Runs in the page. Drivers differ in where they put a download, so its text is taken on the way out. */
function catchDownload() {
  const { createObjectURL } = URL;
  URL.createObjectURL = (blob) => {
    void blob.text().then((text) => (window.downloaded = text));
    return createObjectURL(blob);
  };
  HTMLAnchorElement.prototype.click = () => {};
}

async function walk(browser, url, model) {
  const call = (code, ...args) => browser.evaluate(`(${code})(...${JSON.stringify(args)})`);
  const use = (...args) => until(args[0], () => call(operate, ...args));
  const see = (text) => until(text, () => call((wanted) => document.body.innerText.includes(wanted), text));
  await browser.visit(url);
  await use('Hugging Face');
  await use('Model on the Hub', `walk/${model}`);
  await see('B of memory');
  await use('A number of items');
  await use('Items a task', ITEMS);
  await use('Start the run');
  await see('Download JSON');
  await use('Samples');
  await see(`${ITEMS} samples`);
  await call(() => void ((window.beforeReload = true), location.reload()));
  await until('the reload', () => call(() => !window.beforeReload));
  await see(`${ITEMS} samples`);
  await call(() => history.back());
  await see('Download JSON');
  await call(catchDownload);
  await use('Download JSON');
  return JSON.parse(await until('the download', () => call(() => window.downloaded)));
}

/** MBPP+ needs it, and its sandbox rests on details that differ between browsers. */
async function runPython(browser) {
  const job = JSON.stringify({ reply: 'def two():\n    return 2', entryPoint: 'two', tests: 'assert two() == 2' });
  const running = `import(new URL('${pythonModule()}', location.href)).then((python) => python.createPythonRunner().run(${job}))`;
  await browser.evaluate(`void ${running}.then(({ status }) => status, String).then((end) => (window.python = end))`);
  return until('Python', () => browser.evaluate('window.python'));
}

const blank = async (_path, _request, response) => response.setHeader('Content-Type', 'text/html').end('<p>Walk</p>');
const server = await serveApp({ base: '/sub/', isolated: false, mirror: scratch, routes: { '/blank/': blank } });
const firstAnswers = new Map();
for (const name of browserNames.split(',')) {
  const browser = await DRIVERS[name](scratch);
  try {
    await browser.visit(new URL('/blank/', server.url).href);
    await browser.evaluate(`localStorage.setItem('pocket-eval mirror', '${server.mirrorUrl}/')`);
    for (const model of ['seeded', ...folders.map((folder) => basename(folder))]) {
      const { runtime, tasks } = await walk(browser, server.url, model);
      assert.equal(tasks.starter.samples.length, ITEMS);
      const answers = tasks.starter.samples.flatMap(({ loglikelihoods }) => loglikelihoods);
      if (!firstAnswers.has(model)) firstAnswers.set(model, answers);
      const gap = Math.max(...firstAnswers.get(model).map((value, index) => Math.abs(value - answers[index])));
      console.log(`${name} ${browser.version}, ${model}: ${runtime.device}, ${runtime.threads} threads, gap ${gap}`);
      assert.ok(gap < TOLERANCE_NATS);
    }
    assert.equal(await runPython(browser), 'passed');
    console.log(`${name} ${browser.version}: Python runs`);
  } catch (error) {
    console.error(`${name} ${browser.version}: ${error.message}`);
    console.error(await browser.evaluate('document.body.innerText').catch(() => 'The page is gone.'));
    process.exitCode = 1;
  } finally {
    await browser.close();
  }
}
await server.close();
rmSync(scratch, { recursive: true, maxRetries: 5 });
