import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { openLab } from '../../bench/open-lab';
import exactInt8 from '../fixtures/int8-exact-products.json';
import { SHORT_RUN_FLAG } from '../support/browser';
import { largestGap, workOf } from '../support/reference-answers';
import { readJsonLines, sharedPath, WHOLE } from '../support/shared';
import { safetensorsBytes, tinyModel, writeTinyModel } from '../support/tiny-model';

const INT8 = 'onnx-plain-int8';
const MODELS = readdirSync(sharedPath('reference/tiny')).filter((name) => name !== 'lfm2' && name !== INT8);
const PLAIN_MODELS = { wasm: ['llama', 'onnx-plain', 'onnx-mha', 'onnx-gqa-q4'], webgpu: ['onnx-plain'] };
/** Software WebGPU is slow, so it takes five unlike models, and the start of each file. */
const GPU_MODELS = WHOLE ? MODELS : ['gemma3', 'gpt2', 'onnx-gqa-q4f16', 'onnx-mha', 'onnx-plain-window'];
const ITEMS = { webgpu: WHOLE ? Infinity : 2 };

let browser;
beforeAll(async () => {
  browser = await openLab([SHORT_RUN_FLAG]);
  return () => browser.close();
});

async function score(lab, name, settings) {
  const { runtime, info } = await lab.open(browser.serve(sharedPath('reference/tiny', name)), settings);
  const items = readJsonLines(sharedPath('reference/tiny', name, 'ultra-fineweb/arc-easy.jsonl')).slice(
    0,
    ITEMS[settings.device],
  );
  const { answers } = await lab.answer(items.map((item) => workOf(item)));
  return { runtime, info, items, answers };
}

/** A model that always gives "a" the logit 0, and each other token `otherLogit`. */
function writeSureModel(vocabularySize, otherLogit) {
  const config = { vocab_size: vocabularySize, tie_word_embeddings: false, rms_norm_eps: 1e-12 };
  const folder = writeTinyModel(mkdtempSync(join(tmpdir(), 'pocket-eval-test-')), { config });
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const { tensors, tokenizer } = tinyModel({ config });
  for (const [name, { values }] of Object.entries(tensors)) values.fill(name.includes('proj') ? 0 : 1);
  const { shape, values } = tensors['model.embed_tokens.weight'];
  const [width, sure] = [shape[1], tokenizer.model.vocab.a];
  const head = values.map(() => otherLogit / width).fill(0, sure * width, (sure + 1) * width);
  const weights = safetensorsBytes({ ...tensors, 'lm_head.weight': { shape, values: head } });
  writeFileSync(join(folder, 'model.safetensors'), weights);
  return folder;
}

describe.each(['wasm', 'webgpu'])('on %s', (device) => {
  let lab;
  beforeAll(async () => {
    lab = await browser.fresh();
  });

  test.each(device === 'wasm' ? MODELS : GPU_MODELS)('%s matches its reference', async (name) => {
    const { runtime, items, answers } = await score(lab, name, { device });
    expect(runtime).toMatchObject({ device, engine: name === 'onnx-conv' ? 'plain' : 'packed' });
    expect(largestGap(items, answers)).toBeLessThan(name.endsWith('f16') ? 0.05 : 0.002);
    if (device === 'wasm' || runtime.engine === 'plain') return;
    // A node on the CPU would read its input back too.
    const oneCall = [{ requests: [{ context: 'A', continuation: '!' }] }];
    expect(await lab.gpuTraffic(oneCall)).toMatchObject({ readBacks: 1 });
  });

  test("a vocabulary is summed in PyTorch's eight lanes, so the likeliest token's lane drops its tiny terms", async () => {
    const [vocabularySize, logit, tokens] = [2 ** 15, -17.5, 12];
    await lab.open(browser.serve(writeSureModel(vocabularySize, logit)), { device });
    const { answers } = await lab.answer([{ requests: [{ context: 'a', continuation: 'a'.repeat(tokens) }] }]);
    // An exact sum would lie 0.0012 lower.
    expect(answers[0][0]).toBeCloseTo(-tokens * Math.log1p((7 / 8) * vocabularySize * Math.exp(logit)), 3);
  });

  test('replies side by side, with guesses, are those written alone on WASM', async () => {
    const prompts = ['a b a b a b a b a', 'a b a b c d c d c', 'no no no no'];
    const work = prompts.map((prompt) => workOf({ prompt, max_new_tokens: 6 }));
    const write = async (settings) => {
      await lab.open(browser.serve(sharedPath('reference/tiny/gemma3')), { ...settings, endless: true });
      return (await lab.answer(work)).answers;
    };
    const texts = await write({ device });
    expect(texts.join('').length).toBeGreaterThan(6);
    expect(texts).toEqual(await write({ device: 'wasm', engine: 'plain' }));
  });

  test.each(PLAIN_MODELS[device])('%s matches on the plain path', async (name) => {
    const { runtime, items, answers } = await score(lab, name, { device, engine: 'plain' });
    expect(runtime).toMatchObject({ device, engine: 'plain' });
    expect(largestGap(items, answers)).toBeLessThan(0.002);
  });

  // This model's recorded answers lie up to 0.26 from these, because the CPU that recorded them saturated pairs of
  // int8 products at 16 bits. The fixture is native ONNX Runtime 1.32 on a CPU with VNNI, whose products are exact.
  test('dynamic int8 takes the plain path on WASM by itself, and matches exact integer products', async () => {
    const { runtime, info, items, answers } = await score(lab, INT8, { device });
    expect(info.dtype).toMatch(/int8|q8/);
    expect(runtime).toMatchObject({ device: 'wasm', engine: 'plain' });
    const exact = items.map(({ id }) => ({ loglikelihoods: exactInt8[id] }));
    expect(largestGap(exact, answers)).toBeLessThan(0.05);
  });
});

test('a software adapter is never chosen unasked', async () => {
  const { runtime } = await score(await browser.fresh(), 'llama', {});
  expect(runtime.adapter ?? runtime.device).not.toMatch(/swiftshader|webgpu/i);
});

test('a safetensors model that we cannot build is refused with the way to an ONNX export', async () => {
  await expect(score(await browser.fresh(), 'lfm2', {})).rejects.toThrow(/"lfm2".*ONNX export/);
});

test.each(['onnx-gqa', 'onnx-plain-window'])('%s writes the same text packed and as shipped', async (name) => {
  const lab = await browser.fresh();
  const prompts = ['Once upon a time, far away', 'Once upon a hill', 'Two'];
  const work = prompts.map((prompt) => workOf({ prompt, max_new_tokens: 24 }));
  const texts = [];
  for (const engine of ['packed', 'plain']) {
    await lab.open(browser.serve(sharedPath('reference/tiny', name)), { engine, endless: true });
    texts.push((await lab.answer(work)).answers);
  }
  expect(texts[0].join('').length).toBeGreaterThan(20);
  expect(texts[0]).toEqual(texts[1]);
});
