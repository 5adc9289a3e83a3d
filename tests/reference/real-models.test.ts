import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { openLab } from '../../bench/open-lab';
import { runCommand } from '../support/browser';
import { largestGap, workOf } from '../support/reference-answers';
import { mirroredModel, mirrorPath, readJsonLines, sharedPath, WHOLE } from '../support/shared';

const DEFAULT_MODEL = 'HuggingFaceTB/SmolLM2-135M-Instruct';
const MODELS = [DEFAULT_MODEL, 'HuggingFaceTB/SmolLM2-135M', 'distilbert/distilgpt2', 'EleutherAI/pythia-70m'];
/** Another form of the default model, such as an ONNX export, to check in place of its safetensors. */
const OTHER_FILES = process.env.POCKET_EVAL_TEST_MODEL;
const TOLERANCE = 0.002;
/**
 * Pythia-70M's logits pass 1,000, so fp32 rounding alone moves its sums. On ARC-Easy, PyTorch itself lies up to 0.005
 * from the recorded values on another CPU, and 0.003 in fp64. Each item's choice must still be the same.
 */
const PYTHIA_TOLERANCE = 0.01;
const bestOf = (values) => values.indexOf(Math.max(...values));
/** Below this gap between the two likeliest tokens, another runtime may fairly write other text. */
const NEAR_TIE = 0.001;

const referenceOf = (model, ...parts) => sharedPath('reference', model.split('/')[1], ...parts);

let browser;
beforeAll(async () => {
  browser = await openLab();
  return () => browser.close();
});

describe.each(MODELS)('%s', (model) => {
  let lab;
  beforeAll(async () => {
    lab = await browser.fresh();
    const { runtime } = await lab.open(
      browser.serve((model === DEFAULT_MODEL && OTHER_FILES) || mirroredModel(model)),
      {},
    );
    expect(runtime).toMatchObject({ engine: 'packed', check: { fallbacks: [] } });
  });

  const files = readdirSync(referenceOf(model), { recursive: true }).filter((name) => name.endsWith('.jsonl'));
  test.each(files)("%s has the harness's answers", async (file) => {
    const all = readJsonLines(referenceOf(model, file));
    const items = WHOLE || !model.includes('SmolLM2') ? all : all.slice(0, Math.ceil(all.length / 4));
    const lastTokenOnly = file.startsWith('compute-constrained');
    const { answers } = await lab.answer(items.map((item) => workOf(item, { lastTokenOnly })));
    if (items[0].requests) {
      expect(largestGap(items, answers)).toBeLessThan(model.includes('pythia') ? PYTHIA_TOLERANCE : TOLERANCE);
      return expect(answers.map(bestOf)).toEqual(items.map(({ loglikelihoods }) => bestOf(loglikelihoods)));
    }
    const firm = (_, index) => items[index].least_margin >= NEAR_TIE;
    expect(answers.filter(firm)).toEqual(items.filter(firm).map(({ response }) => response));
  });
});

async function runByCommand(task, items, ...flags) {
  const folder = mkdtempSync(join(tmpdir(), 'pocket-eval-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const out = join(folder, 'result.json');
  const chosen = ['--tasks', task, '--ids', items.map(({ id }) => id).join(), ...flags];
  const model = OTHER_FILES ? ['--model', OTHER_FILES] : [];
  const { code, stderr } = await runCommand(['run', ...model, ...chosen, '--mirror', mirrorPath(), '--out', out]);
  expect(code, stderr).toBe(0);
  const { samples } = JSON.parse(readFileSync(out, 'utf8')).tasks[task];
  return items.map(({ id }) => samples.find((sample) => sample.id === id));
}

describe('by command, from the mirror to the result file', () => {
  test('a choice task', async () => {
    const items = readJsonLines(referenceOf(DEFAULT_MODEL, 'ultra-fineweb/arc-easy.jsonl'));
    const samples = await runByCommand('ultra-fineweb/arc-easy', items);
    expect(
      largestGap(
        items,
        samples.map(({ loglikelihoods }) => loglikelihoods),
      ),
    ).toBeLessThan(TOLERANCE);
  });

  test("a generation task, whose prompt in the model's chat template equals Python's", async () => {
    const items = readJsonLines(referenceOf(DEFAULT_MODEL, 'compute-constrained/ifeval.jsonl')).slice(0, 2);
    const samples = await runByCommand(
      'compute-constrained/ifeval',
      items,
      '--max-new-tokens',
      `${items[0].max_new_tokens}`,
    );
    expect(samples).toMatchObject(items.map(({ prompt, response }) => ({ prompt, response })));
  });
});
