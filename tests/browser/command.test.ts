import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { folderRoute, startServer } from '../../src/cli/server';
import { runCommand, startCommand } from '../support/browser';
import { COMMIT, filesIn, listen, sha256, startHub } from '../support/hub';
import { writeTinyModel } from '../support/tiny-model';

const cwd = mkdtempSync(join(tmpdir(), 'pocket-eval-command-'));
const at = (path) => join(cwd, path);
const options = (env) => ({ cwd, env: { HF_HOME: at('hf'), HF_HUB_CACHE: '', HF_TOKEN: '', ...env } });
const command = (line, env) => runCommand(line.split(' '), options(env));
const resultIn = (path) => JSON.parse(readFileSync(at(path), 'utf8'));
const linesIn = (path) => (existsSync(at(path)) ? readFileSync(at(path), 'utf8').split('\n').filter(Boolean) : []);
const PATIENT = { timeout: 120_000, interval: 10 };
let whole;

async function succeeding(line, env) {
  const ended = await command(line, env);
  expect(ended.code, ended.stderr).toBe(0);
  return ended;
}

function expectSameScores(path, count = undefined) {
  const { samples } = resultIn(path).tasks.starter;
  const expected = resultIn('whole.json').tasks.starter.samples.slice(0, count);
  const closeTo = (value) => expect.closeTo(value, 2);
  expect(samples).toMatchObject(
    expected.map(({ id, loglikelihoods }) => ({ id, loglikelihoods: loglikelihoods.map(closeTo) })),
  );
}

beforeAll(async () => {
  writeTinyModel(at('tiny'));
  whole = await succeeding('run --model tiny --out whole.json');
});
afterAll(() => rmSync(cwd, { recursive: true }));

test('run prints a table, keeps progress apart, and writes a result without local paths', () => {
  expect(whole.stdout).toContain('tiny');
  expect(whole.stdout).not.toContain('Loading');
  expect(whole.stderr).toContain('WASM');
  expect(resultIn('whole.json')).toMatchObject({
    format: 'pocket-eval/result',
    runtime: { device: 'wasm', engine: 'packed' },
    model: { files: { 'model.safetensors': sha256(readFileSync(at('tiny/model.safetensors'))) } },
  });
  expect(readFileSync(at('whole.json'), 'utf8')).not.toContain(cwd);
});

test('merged shards equal the single run, and can be compared and exported', async () => {
  await Promise.all(
    [1, 2].map((index) => succeeding(`run --model tiny --threads 1 --shard ${index}/2 --out ${index}.json`)),
  );
  await succeeding('merge 2.json 1.json --out merged.json');
  expectSameScores('merged.json');
  expect((await succeeding('compare whole.json merged.json')).stdout).toContain('B - A');
  expect((await succeeding('export merged.json --format markdown')).stdout).toContain('|');
});

test.each(['SIGINT', 'SIGKILL'])('after %s, --resume scores only what the journal lacks', async (signal) => {
  const questions = Array.from(
    { length: 600 },
    (_, n) => `${n} is the number to which one is added here?,${n + 1},${n},A`,
  );
  writeFileSync(at('sums.csv'), ['question,A,B,answer', ...questions].join('\n'));
  const [line, journal] = [`run --model tiny --tasks sums.csv --out ${signal}.json`, `${signal}.journal.jsonl`];
  const { child, ended } = startCommand(line.split(' '), options());
  await expect.poll(() => linesIn(journal).length, PATIENT).toBeGreaterThan(0);
  child.kill(signal);
  expect((await ended).code).not.toBe(0);
  expect(existsSync(at(`${signal}.json`))).toBe(false);

  // A mark shows that the sample was taken and not scored again. The last line is one that a kill cut short.
  const [first, ...others] = linesIn(journal).map((text) => JSON.parse(text));
  first.samples[0].sample.detail = 'from the journal';
  writeFileSync(at(journal), [first, ...others].map((batch) => `${JSON.stringify(batch)}\n`).join('') + '{"task');
  await succeeding(`${line} --resume`);
  const { recipe, tasks } = resultIn(`${signal}.json`);
  expect(recipe.tasks).toEqual([expect.stringMatching(/^custom\//)]);
  const { samples } = tasks[recipe.tasks[0]];
  expect(samples).toHaveLength(600);
  expect(new Set(samples.map(({ id }) => id)).size).toBe(600);
  expect(samples.filter(({ detail }) => detail)).toHaveLength(1);
});

test("a gated model goes into the Hub's cache, and then runs offline on WebGPU", async () => {
  const files = filesIn(at('tiny'));
  const hub = await startHub({ 'acme/tiny': files }, { token: 'hf_secret' });
  onTestFinished(hub.close);
  const line = 'run --model acme/tiny --limit 3 --out hub.json';
  await succeeding(line, { HF_ENDPOINT: hub.url, HF_TOKEN: 'hf_secret' });
  const cached = realpathSync(at('hf/hub/models--acme--tiny'));
  expect(realpathSync(join(cached, 'snapshots', COMMIT, 'model.safetensors'))).toBe(
    join(cached, 'blobs', sha256(files['model.safetensors'])),
  );
  expect(readFileSync(at('hub.json'), 'utf8')).not.toContain('hf_secret');

  hub.close();
  await succeeding(`${line} --device webgpu`, { HF_ENDPOINT: hub.url });
  expect(resultIn('hub.json')).toMatchObject({ model: { revision: COMMIT }, runtime: { device: 'webgpu' } });
  expectSameScores('hub.json', 3);
});

test('every checkpoint of a Trainer folder runs, with a tokenizer from elsewhere', async () => {
  for (const seed of [1, 2])
    rmSync(join(writeTinyModel(at(`trained/checkpoint-${seed}00`), { seed }), 'tokenizer.json'));
  await succeeding('run --model trained --checkpoints all --tokenizer tiny --limit 3 --out step.json');
  expectSameScores('step-100.json', 3);
  expect(resultIn('step-200.json').model).toMatchObject({ name: 'trained/checkpoint-200', step: 200 });
  expect(resultIn('step-200.json').model.files).not.toEqual(resultIn('step-100.json').model.files);
});

test("a checkpoint takes its parent's tokenizer, and a benchmark's failure is printed but not saved", async () => {
  renameSync(join(writeTinyModel(at('parent/checkpoint-5')), 'tokenizer.json'), at('parent/tokenizer.json'));
  const mirror = await listen((_, response) => response.writeHead(404).end());
  onTestFinished(mirror.close);
  const tasks = '--tasks starter,lm-eval/piqa --limit 3';
  const { code, stderr } = await command(
    `run --model parent/checkpoint-5 ${tasks} --mirror ${mirror.url} --out 5.json`,
  );
  expectSameScores('5.json', 3);
  const { host } = new URL(mirror.url);
  expect([code, stderr]).toEqual([1, expect.stringContaining(host)]);
  expect(readFileSync(at('5.json'), 'utf8')).not.toContain(host);
});

test("a mirror on a server lends a tokenizer that is named like the model's folder", async () => {
  writeTinyModel(at('served/huggingface.co/namesake/resolve/main'));
  rmSync(join(writeTinyModel(at('out/namesake')), 'tokenizer.json'));
  const mirror = await startServer({ '/': folderRoute(at('served')) });
  onTestFinished(mirror.close);
  const { stderr } = await succeeding(
    `run --model out/namesake --tokenizer namesake --mirror ${mirror.url} --limit 3 --out served.json`,
  );
  expectSameScores('served.json', 3);
  expect(stderr).not.toContain('Warning');
});

test.runIf(process.platform === 'linux').each([
  ['auto', true],
  ['webgpu', true],
  ['wasm', false],
])('with --device %s the browser never sees lavapipe, and is told to use Vulkan: %s', async (device, usesVulkan) => {
  writeFileSync(at('browser'), '#!/bin/sh\necho "$VK_LOADER_DRIVERS_DISABLE $*" > "$0.log"', { mode: 0o755 });
  await command(`run --model tiny --device ${device}`, { POCKET_EVAL_BROWSER: at('browser') });
  const [hiddenDrivers, ...flags] = readFileSync(at('browser.log'), 'utf8').split(' ');
  expect([hiddenDrivers, flags.includes('--use-angle=vulkan')]).toEqual(['lvp_icd*', usesVulkan]);
});

test('score grades recorded answers as the run did', async () => {
  const { samples, score } = resultIn('whole.json').tasks.starter;
  writeFileSync(
    at('answers.jsonl'),
    samples.map(({ id, loglikelihoods }) => JSON.stringify({ id, loglikelihoods })).join('\n'),
  );
  await succeeding('score --tasks starter --responses answers.jsonl --out scored.json');
  expect(resultIn('scored.json').tasks.starter.score).toEqual(score);
});

test.each([
  ['run --tasks nonsense', 'no task or suite "nonsense"'],
  ['run --model ./absent', 'no folder ./absent'],
  ['run --model ./\x1b[2Jabsent', 'no folder ./ [2Jabsent'],
  ['run --model tiny --limit 0', 'whole number'],
  ['run --model tiny --shard 3/2', 'such as 2/8'],
  ['run --model tiny --resume', '--resume needs --out'],
  ['run --model tiny --dtype q4', 'no q4 file'],
  ['run --model tiny --base tiny', 'tiny has full weights'],
  ['run --mirror http://', 'neither a folder nor an address'],
  ['run --mirror tiny', 'mirror has no model'],
  ['compare whole.json absent.json', 'no file absent.json'],
])('%j fails with one message', async (line, message) => {
  const { code, stdout, stderr } = await command(line);
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  expect(stderr.trimEnd().split('\n')).toEqual([expect.stringContaining(message)]);
});

test('serve offers the app and the mirror, and nothing else', async () => {
  mkdirSync(at('mirror/host'), { recursive: true });
  writeFileSync(at('mirror/host/rows'), 'abcdef');
  const { child, output } = startCommand(['serve', '--port', '0', '--mirror', 'mirror'], options());
  onTestFinished(() => child.kill());
  await expect.poll(() => output.stdout, PATIENT).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\n/);
  const url = output.stdout.trim();

  expect((await fetch(url)).headers.get('Cross-Origin-Opener-Policy')).toBe('same-origin');
  expect(await (await fetch(`${url}mirror/host/rows`, { headers: { Range: 'bytes=4-' } })).text()).toBe('ef');
  expect((await fetch(`${url}mirror/..%2Fwhole.json`)).status).toBe(404);
  const misnamed = await new Promise((answered) => get(url, { headers: { Host: 'example.org' } }, answered));
  expect(misnamed.statusCode).toBe(403);
  expect((await command(`serve --port ${new URL(url).port}`)).stderr).toContain('is in use');
});
