import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { UserError } from '../../src/core/errors';
import { compareResults } from '../../src/results/compare';
import { exportResult } from '../../src/results/export';
import { toJson } from '../../src/results/export/json';
import { importResults, readResult } from '../../src/results/import';
import { makeLink } from '../../src/results/link/make';
import { readLink } from '../../src/results/link/read';
import { ResultSchema } from '../../src/results/schema';
import { TASKS } from '../../src/suites';
import { fakeModel, taskContext } from '../support/fake-model';
import { infoOf, piqaResult, resultOf, suiteResult, taskOf } from '../support/results';

const PIQA = 'ultra-fineweb/piqa';
const read = (text, name = 'run.json') => readResult(new File([text], name));

function spoiled(spoil) {
  const json = JSON.parse(toJson(piqaResult('101x')));
  spoil(json, json.tasks[PIQA]);
  return JSON.stringify(json);
}

/** Copies of some JSON with one value, anywhere in it, replaced or removed. */
function mutationsOf(json) {
  const pathsIn = (value) =>
    value && typeof value === 'object'
      ? Object.entries(value).flatMap(([key, inner]) => [[key], ...pathsIn(inner).map((path) => [key, ...path])])
      : [];
  const odd = fc.constantFrom(undefined, null, 0, -1, 0.5, 1e308, '', '__proto__', 'constructor', [], {});
  return fc
    .tuple(fc.constantFrom(...pathsIn(json)), fc.oneof(odd, fc.jsonValue({ maxDepth: 1 })))
    .map(([path, value]) => {
      const copy = structuredClone(json);
      path.slice(0, -1).reduce((inner, key) => inner[key], copy)[path.at(-1)] = value;
      return JSON.stringify(copy);
    });
}

/** Whatever opens must be a result that can be shown, exported and shared. */
async function expectRefusedOrUsable(opening) {
  const outcome = await opening.catch((error) => error);
  if (outcome instanceof Error) {
    expect(outcome).toBeInstanceOf(UserError);
    return;
  }
  v.parse(ResultSchema, JSON.parse(toJson(outcome)));
  for (const format of ['html', 'csv', 'lm-eval']) await exportResult(outcome, format);
  readLink(makeLink({ result: outcome }, 'https://example.org').url.split('#/shared/')[1]);
}

describe('our own files', () => {
  test('a result comes back as it was, with a byte-order mark too', async () => {
    const result = suiteResult(12, 0.5, 1);
    expect(await read(`\ufeff${toJson(result)}`)).toEqual(result);
  });

  test('scores come from the samples, whatever the file says', async () => {
    const result = await read(spoiled((_, task) => (task.score.value = 0.99)));
    expect(result.tasks[PIQA].score.value).toBeCloseTo(2 / 3);
  });

  test.each([
    ['is not valid JSON', spoiled(() => {}).slice(0, 500)],
    ['is not valid JSON', ''],
    ['is not a Pocket Eval result', '{"tasks": []}'],
    ['is a zip archive', 'PK\u0003\u0004'],
    ['is nested more than 32 levels', `{"a": "\\\\", "b": ${'['.repeat(1e6)}`],
    ['has format version 2', spoiled((json) => (json.version = 2))],
    ['samples.1.outcome is missing', spoiled((_, task) => delete task.samples[1].outcome)],
    ['item 0 appears twice', spoiled((_, task) => task.samples.push(task.samples[0]))],
    ['the score of item 0 is not its acc', spoiled((_, task) => (task.samples[0].score = 0))],
    [
      'acc_norm_nospace of item 0 is out of range',
      spoiled((_, task) => (task.samples[0].metrics.acc_norm_nospace = 7)),
    ],
  ])('refused: run.json %s', async (message, text) => {
    await expect(read(text)).rejects.toThrow(message);
  });

  test('a file over the limit is refused unread', async () => {
    await expect(readResult({ name: 'huge.json', size: 6e8 })).rejects.toThrow('huge.json is over the limit of 500 MB');
  });

  test('any damage gives a sentence or a usable result', async () => {
    const { tasks } = suiteResult(2, 0.5, 1);
    const result = resultOf({ [PIQA]: tasks[PIQA], 'ultra-fineweb/mmlu': tasks['ultra-fineweb/mmlu'] });
    const property = fc.asyncProperty(mutationsOf(JSON.parse(toJson(result))), (text) =>
      expectRefusedOrUsable(read(text)),
    );
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

// Written by lm-eval 0.4.13 with a tiny random model, on made-up questions. The results file is abridged.
describe("lm-eval's files", () => {
  const folder = join(import.meta.dirname, '../fixtures/lm-eval');
  const texts = Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
  const files = Object.entries(texts).map(([name, text]) => new File([text], name));
  const textOf = (start) => Object.entries(texts).find(([name]) => name.startsWith(start))[1];
  const summary = JSON.parse(textOf('results')).results;

  test("they give the harness's scores, under our task and item ids", async () => {
    const [{ name, tasks }] = await importResults(files);
    expect(name).toBe('tiny-llama');
    expect(tasks['lm-eval/arc_easy'].metrics.acc_norm.value).toBe(summary.arc_easy['acc_norm,none']);
    expect(tasks['lm-eval/arc_easy'].samples.map(({ gold }) => gold)).toEqual([3, 1, 0]);
    expect(tasks['lm-eval/winogrande'].samples.map(({ gold }) => gold)).toEqual([0, 1]);
    expect(tasks['lm-eval/mmlu']).toMatchObject({
      samples: [{ id: '100', subject: 'anatomy', gold: 1 }, { id: '101' }],
      labels: ['mean of 1 of 57 subjects'],
    });
    const ifeval = tasks['compute-constrained/ifeval'];
    expect(ifeval.samples.map(({ id }) => id)).toEqual(['1001', '1005']);
    expect(ifeval.metrics.inst_level_strict_acc.value).toBe(summary.ifeval['inst_level_strict_acc,none']);
    expect(tasks['lm-eval/gsm8k']).toMatchObject({ n: 2, outcomes: { unparsed: 2 } });
  });

  test('they compare with our run item by item, and our prompts are theirs', async () => {
    const task = TASKS.find(({ id }) => id === 'lm-eval/arc_easy');
    const samples = [];
    for (const line of textOf('samples_arc_easy').trim().split('\n')) {
      const { doc_id, doc, target } = JSON.parse(line);
      const row = { question: doc.question, choices: doc.choices.text, gold: Number(target) };
      const verdict = await task.run({ row }, taskContext(fakeModel()));
      samples.push({ id: String(doc_id), score: verdict.metrics.acc, ...verdict });
    }
    const [theirs] = await importResults(files);
    const comparison = compareResults(resultOf({ [task.id]: taskOf(samples, infoOf(task.id)) }), theirs);
    expect(comparison).toMatchObject({ protocolsDiffer: false, tasks: [{ n: 3, flipped: { a: ['2'], b: [] } }] });
    expect(comparison.bitsPerByte.n).toBe(3);
  });

  test("Python's NaN, Windows line ends and a missing results file are no obstacle", async () => {
    const text = textOf('samples_arc_easy')
      .replace('"doc": {', '"doc": {"a": NaN, "b": -Infinity, ')
      .replaceAll('Question: How', 'NaN \\" NaN');
    const task = (await read(text.replaceAll('\n', '\r\n'), 'samples_arc_easy.jsonl')).tasks['lm-eval/arc_easy'];
    expect(task).toMatchObject({ n: 3, protocol: 'cloze' });
    expect(task.samples[0].prompt).toMatch(/^NaN " NaN many/);
  });

  test('two runs at once, a results file alone and other JSON lines are refused', async () => {
    const arc = files.find(({ name }) => name.includes('arc_easy'));
    await expect(importResults([arc, arc])).rejects.toThrow('one run at a time');
    await expect(readResult(files.find(({ name }) => name.startsWith('results')))).rejects.toThrow('--log_samples');
    await expect(read('{"id": 1}', 'answers.jsonl')).rejects.toThrow(
      'Line 1 of answers.jsonl is not an lm-eval sample',
    );
  });

  test.each(['arc_easy', 'ifeval', 'gsm8k'])('any damage to %s gives a sentence or a usable result', async (name) => {
    const line = JSON.parse(textOf(`samples_${name}`).split('\n')[0]);
    const property = fc.asyncProperty(mutationsOf(line), (text) =>
      expectRefusedOrUsable(read(text, `samples_${name}.jsonl`)),
    );
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });
});
