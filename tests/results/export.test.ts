import { createHash } from 'node:crypto';
import { toJsonSchema } from '@valibot/to-json-schema';
import { csvParseRows } from 'd3-dsv';
import { strFromU8, unzipSync } from 'fflate';
import { format as prettify } from 'prettier';
import { expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { EXPORT_FORMATS, exportResult } from '../../src/results/export';
import { toJson } from '../../src/results/export/json';
import { resultToText } from '../../src/results/export/text';
import { importResults } from '../../src/results/import';
import { makeLink } from '../../src/results/link/make';
import { readLink } from '../../src/results/link/read';
import { ResultSchema } from '../../src/results/schema';
import {
  choiceSample,
  failedSample,
  infoOf,
  piqaResult,
  resultOf,
  samplesOf,
  suiteResult,
  taskOf,
} from '../support/results';

const PIQA = 'ultra-fineweb/piqa';
const READABLE = ['csv', 'samples-csv', 'markdown', 'svg', 'html'];

async function filesOf(result, format) {
  const file = await exportResult(result, format);
  if (!file.name.endsWith('.zip')) return { [file.name]: await file.text() };
  const entries = Object.entries(unzipSync(new Uint8Array(await file.arrayBuffer())));
  return Object.fromEntries(entries.map(([name, bytes]) => [name, strFromU8(bytes)]));
}
const textOf = async (result, format) => Object.values(await filesOf(result, format)).join('\n');

test('the published JSON Schema is current (vitest -u writes it again)', async () => {
  // JSON cannot hold a number that is not finite.
  const schema = toJsonSchema(ResultSchema, { target: 'draft-2020-12', typeMode: 'input', ignoreActions: ['finite'] });
  const json = JSON.stringify({ title: 'Pocket Eval result, format version 1', ...schema });
  const text = await prettify(json, { parser: 'json', printWidth: 120 });
  await expect(text).toMatchFileSnapshot('../../public/result.schema.json');
});

test('no export or link holds confidential text, a local path or a mirror', async () => {
  const info = infoOf('evosteer/gpqa-diamond');
  const text = { prompt: 'SECRET', continuations: ['SECRET', 'SECRET'], response: 'SECRET', reasoning: 'SECRET' };
  const more = { prediction: 'SECRET', answers: ['SECRET'], detail: 'SECRET', transcript: [{ observation: 'SECRET' }] };
  const confidential = choiceSample('rec7', true, { ...text, ...more, metrics: { [info.metrics[0].name]: 1 } });
  const failed = failedSample(9, { detail: 'The cache in C:\\Users\\A SECRET\\.cache took no more.' });
  const result = resultOf(
    { 'evosteer/gpqa-diamond': taskOf([confidential], info), [PIQA]: taskOf([...samplesOf('10'), failed]) },
    { unavailable: { 'ultra-fineweb/siqa': { title: 'SIQA', reason: 'SECRET.local:8080 answered 503.' } } },
  );
  result.runtime.check.fallbacks = ['Gave up the packed graph on WASM: SECRET.local could not be reached.'];
  expect(JSON.stringify(result.suites)).toContain('SECRET');
  const outputs = await Promise.all(Object.keys(EXPORT_FORMATS).map((format) => textOf(result, format)));
  const link = readLink(makeLink({ result }, 'https://example.org').url.split('#/shared/')[1]);
  for (const output of [...outputs, toJson(result), JSON.stringify(link)]) expect(output).not.toContain('SECRET');
  expect(JSON.parse(toJson(result)).tasks['evosteer/gpqa-diamond'].samples[0]).toMatchObject({ id: 'rec7', score: 1 });
  expect(confidential.prompt).toBe('SECRET');
});

test.each(Object.keys(EXPORT_FORMATS))('an unexpected row count is labelled in the export %s', async (format) => {
  const result = resultOf({ [PIQA]: taskOf(samplesOf('10'), infoOf(PIQA, { data: { rows: 7 } })) });
  const text = (await textOf(result, format)).replace(/<\/text>\s*<text[^>]*>/g, ' ');
  expect(text).toContain('data has 7 rows, not 1,838');
});

test('a pending task reads "awaiting the harness", and a missing one is named', async () => {
  const unavailable = { other: { title: 'Other', reason: 'No host answered.' } };
  const result = resultOf({ [PIQA]: taskOf([failedSample(0, { outcome: 'pending' })]) }, { unavailable });
  const texts = await Promise.all(['csv', 'markdown', 'svg', 'html'].map((format) => textOf(result, format)));
  for (const text of [...texts, resultToText(result)]) expect(text).toMatch(/awaiting the harness.*could not run/s);
});

test("the terminal's table is followed by each task's other metrics", () => {
  const text = resultToText(resultOf({ [PIQA]: taskOf(samplesOf('1110')) }));
  expect(text).toContain('PIQA  acc_norm_nospace 75.0, bits_per_byte 1.250\n');
});

test('text stays text in every export', async () => {
  const hostile = '=1+1 <script>alert(1)</script> | ![x](https://example.org) "\u0000\n# heading';
  const sample = choiceSample(hostile, true, {
    subject: hostile,
    prompt: hostile,
    response: '\t@SUM(A1)',
    changes: [hostile],
  });
  const result = resultOf({ [hostile]: taskOf([sample], infoOf(PIQA, { title: hostile })) }, { model: hostile });
  const [scores, items, markdown, svg, html] = await Promise.all(READABLE.map((format) => textOf(result, format)));

  for (const rows of [scores, items].map((csv) => csvParseRows(csv))) {
    expect(new Set(rows.map(({ length }) => length)).size).toBe(1);
    expect(rows.flat().filter((cell) => /^\s*[=+@-]/.test(cell))).toEqual([]);
  }
  expect(markdown).not.toMatch(/(?<!\\)(<|\[|:\/\/)|^# heading/m);
  const tableLines = markdown.split('\n').filter((line) => line.startsWith('|'));
  expect(tableLines.map((line) => line.match(/(?<!\\)\|/g).length)).toEqual([8, 8, 8]);
  for (const markup of [svg, html])
    expect([markup.includes('<script'), markup.includes('\u0000')]).toEqual([false, false]);
  for (const format of Object.keys(EXPORT_FORMATS)) {
    for (const name of Object.keys(await filesOf(result, format))) expect(name).toMatch(/^\w[\w.-]*$/);
  }
});

test('a model card gets each score with its n, interval and chance level', async () => {
  expect(await textOf(piqaResult('1'.repeat(136) + '0'.repeat(64)), 'markdown')).toContain(
    '| PIQA | acc | 200 | 68.0 | 61.2 to 74.1 | 50.0 | 0-shot, cloze |',
  );
});

test("lm-eval's files carry our scores and prompt hashes, and import as the same scores", async () => {
  const result = suiteResult(30, 0.5, 1);
  const files = await filesOf(result, 'lm-eval');
  const { results, group_subtasks } = JSON.parse(files['results_2027-01-02T12-00-00.000000.json']);
  expect(results.pocket_eval_ultra_fineweb_piqa['acc,none']).toBe(result.tasks[PIQA].score.value);
  expect(group_subtasks.pocket_eval_ultra_fineweb_mmlu).toHaveLength(10);
  const line = JSON.parse(
    files['samples_pocket_eval_ultra_fineweb_piqa_2027-01-02T12-00-00.000000.jsonl'].split('\n')[0],
  );
  expect(line.prompt_hash).toBe(createHash('sha256').update(result.tasks[PIQA].samples[0].prompt).digest('hex'));

  const [back] = await importResults(Object.entries(files).map(([name, text]) => new File([text], name)));
  expect(back.name).toBe(result.model.name);
  expect(back.tasks[PIQA].score).toEqual(result.tasks[PIQA].score);
  expect(back.suites['ultra-fineweb'].Average.value).toBeCloseTo(result.suites['ultra-fineweb'].Average.value, 10);
});

test('lm-eval tasks hold the exact strings, and average subjects as we do', async () => {
  const files = await filesOf(suiteResult(20, 0.5, 1), 'lm-eval-tasks');
  const config = parseYaml(files['pocket_eval_ultra_fineweb_piqa.yaml']);
  const doc = JSON.parse(files[config.dataset_kwargs.data_files.test].split('\n')[0]);
  expect(doc[config.doc_to_text] + config.target_delimiter + doc[config.doc_to_choice][1]).toBe(
    'Question: Is 0 a lucky number?\nAnswer: no',
  );
  const group = parseYaml(files['pocket_eval_ultra_fineweb_mmlu.yaml']);
  expect(group.task).toHaveLength(10);
  expect(group.aggregate_metric_list[0]).toEqual({ metric: 'acc', aggregation: 'mean', weight_by_size: false });
});
