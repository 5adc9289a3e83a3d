import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { mathPrompt } from '../../src/benchmarks/evosteer/prompts';
import { KINDS, publishedFiles } from '../../src/benchmarks/evosteer/published';
import { rebuildTestSet } from '../../src/benchmarks/evosteer/upstream';
import { buildResult, buildTaskResult, describeTask } from '../../src/results/build';
import { toJson } from '../../src/results/export/json';
import { mathHard } from '../../src/suites/evosteer/mathematics';
import { downloadFrom, expectAccessible, openApp } from '../support/app';
import { runCommand } from '../support/browser';
import { fakeModel, taskContext } from '../support/fake-model';
import { asJsonLines } from '../support/made-up-files';
import { awaitingResult } from '../support/swe-bench-result';

const folder = mkdtempSync(join(tmpdir(), 'pocket-eval-evosteer-'));
const mirror = join(folder, 'mirror');
const upstream = Array.from({ length: 200 }, (_, n) => ({
  question: `who built tower number ${n} first`,
  answer: ['Ann'],
}));
const published = rebuildTestSet('nq_open', upstream);
const REPLY = String.raw`Half of $\sqrt{2}$ is \[\frac{1}{\sqrt{2}}\] so \boxed{1/\sqrt{2}} <img src=x> $\href{https://example.org}{x}$ $\broken{$`;

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

async function madeUpResult() {
  const row = { prompt: mathPrompt(String.raw`Find $\sin 45^\circ$.`), answer: String.raw`\frac{\sqrt2}{2}` };
  const verdict = await mathHard.run({ id: '1', row }, taskContext(fakeModel({ reply: () => REPLY, chat: false })));
  const info = describeTask(mathHard, { rows: 128, subjectSizes: {} });
  const result = awaitingResult({ a: 'patch a\n', b: '' });
  const math = buildTaskResult(info, [{ id: '1', score: 0, ...verdict }], 1);
  return buildResult({ ...result, tasks: { [mathHard.id]: math, ...result.tasks } });
}

const paths = {
  upstream: write(join(folder, 'upstream.jsonl'), asJsonLines(upstream)),
  training: write(join(folder, 'train.jsonl'), asJsonLines([{ text: 'other' }, { text: published[0].prompt }])),
  report: write(
    join(folder, 'report.json'),
    JSON.stringify({ submitted_ids: ['a', 'b'], resolved_ids: ['a'], empty_patch_ids: ['b'] }),
  ),
  result: write(join(folder, 'result.json'), toJson(await madeUpResult())),
};
// Made-up sets stand at the Hub's addresses, where no hash is enforced.
for (const kind of KINDS) {
  const rows = kind === 'nq_open' ? published : [{ source_id: 'only', prompt: 'Only', answer: 'A' }];
  write(join(mirror, publishedFiles(kind)[1].url.replace('https://', '')), asJsonLines(rows));
}

let app;
let page;
const requests = [];

beforeAll(async () => {
  app = await openApp(mirror);
  page = app.page;
  page.on('request', (request) => requests.push(request.url()));
});
afterAll(async () => {
  await app.close();
  rmSync(folder, { recursive: true });
});

const open = (screen) => page.goto(new URL(`#/${screen}`, page.url()).href);

test('the panel finds overlap, rebuilds a set, and builds and audits a pool', async () => {
  await open('splits');
  await page.getByLabel('Choose a training file').setInputFiles(paths.training);
  expect(await page.getByRole('list', { name: 'Hits' }).innerText()).toMatch(/Row 2\s+whole question\s+NQ-Open/);

  const set = page.getByRole('listitem', { name: 'NQ-Open' });
  await set.getByLabel('From my file').setInputFiles(paths.upstream);
  await set.getByText('All 128 rows equal the published ones').waitFor();

  await page.getByLabel('NQ-Open candidates').setInputFiles(paths.upstream);
  await page.getByRole('button', { name: 'Build the pool' }).click();
  const pool = await downloadFrom(page, 'Download the pool');
  await page.getByLabel('Audit my pool').setInputFiles(write(join(folder, 'pool.jsonl'), pool));
  expect(await page.getByRole('group', { name: 'Audit' }).innerText()).toMatch(/NQ-Open\s+1,280\s+72\s+1,208\s+0/);
  await expectAccessible(page);
});

test('patches go to the harness and its report comes back', async () => {
  await open('runs');
  await page.locator('input[type=file]').first().setInputFiles(paths.result);
  await page.getByRole('link', { name: 'me/my model' }).first().click();
  const predictions = await downloadFrom(page, 'Download predictions');
  expect(JSON.parse(predictions.split('\n')[0])).toMatchObject({ instance_id: 'a', model_patch: 'patch a\n' });
  await expectAccessible(page);

  await page.getByLabel("Import the harness's report").setInputFiles(paths.report);
  await page.getByText('harness report: 2 of 2 submitted').first().waitFor();
  expect(await page.getByRole('main').innerText()).not.toContain('awaiting the harness');
});

test('mathematics is typeset on demand, and untrusted text stays text', async () => {
  await page.getByRole('link', { name: 'MATH-Hard' }).first().click();
  const item = page.getByRole('button', { name: /MATH-Hard · item 1/ });
  await item.waitFor();
  expect(requests.join()).not.toContain('katex');
  await item.click();
  const reply = page.getByRole('group', { name: 'Reply, typeset' });
  await reply.locator('mfrac').waitFor();
  expect(await reply.innerText()).toMatch(/<img src=x>.*\$\\broken\{\$/s);
  expect(await reply.locator('img, a, [href]').count()).toBe(0);
  await expectAccessible(page);
});

test('the splits command rebuilds, builds, audits and finds overlap', async () => {
  const splits = (...args) => runCommand(['splits', ...args, '--mirror', mirror], { cwd: folder });
  const same = await splits('--tasks', 'nq-open', '--upstream', paths.upstream);
  expect(same).toMatchObject({ code: 0, stdout: expect.stringContaining('All 128 rows equal') });
  const other = await splits(
    '--tasks',
    'nq-open',
    '--upstream',
    write(join(folder, 'few.jsonl'), asJsonLines(upstream.slice(0, 9))),
  );
  expect(other).toMatchObject({ code: 1, stdout: expect.stringContaining('differs') });

  expect((await splits('pool', `nq_open=${paths.upstream}`, '--out', 'built.jsonl')).stdout).toMatch(
    /NQ-Open +200 +0 +0 +128 +1,280/,
  );
  expect(await splits('audit', 'built.jsonl')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('medqa has 0 rows'),
  });
  expect((await splits('overlap', paths.training)).stdout).toMatch(/^2 +NQ-Open .* whole question/m);
});

test('the swe-bench command exports predictions and imports a report', async () => {
  const sweBench = (...args) => runCommand(['swe-bench', ...args], { cwd: folder });
  expect((await sweBench('export', paths.result)).stderr).toContain('swebench eval verified');
  expect(readFileSync(join(folder, 'predictions.jsonl'), 'utf8')).toContain('"instance_id":"b"');
  expect((await sweBench('import', paths.result, paths.report, '--out', 'graded.json')).stdout).toContain(
    'Resolved 1 of 2.',
  );
  const { tasks } = JSON.parse(readFileSync(join(folder, 'graded.json'), 'utf8'));
  expect(tasks['evosteer/swe-bench-verified'].score.value).toBe(0.5);
});

test('the built app grades MBPP+ replies in Python, whose runtime it holds once', async () => {
  const plus_test =
    'inputs = [[1]]\nfor i, inp in enumerate(inputs):\n    assertion = lambda out: 1 / (out == 2)\n    assertion(f(*inp))';
  const problems = ['right', 'wrong', 'numpy'].map((source_id) => ({
    source_id,
    prompt: 'Add one.',
    test_imports: [],
    plus_test,
  }));
  write(join(mirror, publishedFiles('mbpp_plus')[1].url.replace('https://', '')), asJsonLines(problems));
  const replies = ['f = lambda x: x + 1', 'f = abs', 'from numpy import exp2 as f'];
  write(
    join(folder, 'replies.jsonl'),
    asJsonLines(problems.map(({ source_id: id }, n) => ({ id, response: replies[n] }))),
  );

  const args = [
    '--tasks',
    'evosteer/mbpp-plus',
    '--responses',
    'replies.jsonl',
    '--mirror',
    mirror,
    '--out',
    'mbpp.json',
  ];
  const { code, stderr } = await runCommand(['score', ...args], { cwd: folder });
  expect(code, stderr).toBe(0);
  const { samples } = JSON.parse(readFileSync(join(folder, 'mbpp.json'), 'utf8')).tasks['evosteer/mbpp-plus'];
  expect(samples.map(({ outcome, score }) => [outcome, score])).toEqual([
    ['answered', 1],
    ['answered', 0],
    ['failed', null],
  ]);

  const built = readdirSync(join(import.meta.dirname, '../../dist'), { recursive: true });
  expect(built.filter((path) => /pyodide|python_stdlib/.test(path))).toHaveLength(2);
});
