import { readdirSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { openLab } from '../../bench/open-lab';
import { readJsonLines, sharedPath } from '../support/shared';

const MODELS = readdirSync(sharedPath('reference/tiny')).filter((name) => name !== 'lfm2');
const UNPACKABLE = ['onnx-conv', 'onnx-plain-int8'];
const toleranceOf = (name) => (/f16|int8/.test(name) ? 0.05 : 0.002);

let browser;
beforeAll(async () => {
  browser = await openLab();
  return () => browser.close();
});

async function expectReferenceScores(lab, name, settings) {
  const { runtime } = await lab.open(browser.serve(sharedPath('reference/tiny', name)), settings);
  const items = readJsonLines(sharedPath('reference/tiny', name, 'ultra-fineweb/arc-easy.jsonl'));
  const work = items.map(({ requests }) => ({
    requests: requests.map(([context, continuation]) => ({ context, continuation })),
  }));
  const { answers } = await lab.answer(work);
  const gaps = items.flatMap((item, i) => item.loglikelihoods.map((value, j) => Math.abs(value - answers[i][j])));
  expect(Math.max(...gaps)).toBeLessThan(toleranceOf(name));
  return runtime;
}

describe.each(['wasm', 'webgpu'])('on %s', (device) => {
  let lab;
  beforeAll(async () => {
    lab = await browser.fresh();
  });

  test.each(MODELS)('%s matches its reference', async (name) => {
    const runtime = await expectReferenceScores(lab, name, { device });
    expect(runtime).toMatchObject({ device, engine: UNPACKABLE.includes(name) ? 'plain' : 'packed' });
  });

  test.each(['llama', 'onnx-plain', 'onnx-mha', 'onnx-gqa-q4'])('%s matches on the plain path', async (name) => {
    const runtime = await expectReferenceScores(lab, name, { device, engine: 'plain' });
    expect(runtime).toMatchObject({ device, engine: 'plain' });
  });
});
