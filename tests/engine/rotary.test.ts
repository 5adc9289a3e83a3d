import { expect, test } from 'vitest';
import { packedShape } from '../../src/engine/config';
import { requireFamily } from '../../src/engine/safetensors/families';
import { describeRotary } from '../../src/engine/safetensors/rotary';
import { tinyModel } from '../support/tiny-model';

const BASE = { ...tinyModel().config, max_position_embeddings: 128 };
const ORIGINAL = 'original_max_position_embeddings';
const YARN = { rope_type: 'yarn', factor: 4, [ORIGINAL]: 32 };
const LINEAR = { type: 'linear', factor: 3 };

function rotaryOf(overrides, local = false) {
  const config = { ...BASE, ...overrides };
  const shape = packedShape(config);
  return describeRotary(config, requireFamily(config)(config, shape), shape, local);
}

function expectRotary({ frequencies, amplitude }, expected, expectedAmplitude = 1) {
  const ratios = frequencies.map((frequency, pair) => frequency / expected[pair]);
  expect(ratios).toEqual(expected.map(() => expect.closeTo(1, 5)));
  expect(amplitude).toBeCloseTo(expectedAmplitude, 5);
}

// All expected values are `inv_freq` and `attention_scaling` of transformers 5.27.
test.each([
  [LINEAR, [0.3333333, 0.07049141, 0.01490712, 0.003152472], 1],
  [{ rope_type: 'dynamic', factor: 2 }, [1, 0.2114742, 0.04472136, 0.009457416], 1],
  [
    { rope_type: 'llama3', factor: 8, low_freq_factor: 1, high_freq_factor: 4, [ORIGINAL]: 64 },
    [1, 0.09761663, 0.00559017, 0.001182177],
    1,
  ],
  [YARN, [1, 0.1321714, 0.01118034, 0.002364354], 1.138629],
  [{ ...YARN, mscale: 1, mscale_all_dim: 0.5 }, [1, 0.1321714, 0.01118034, 0.002364354], 1.064822],
  [
    { ...YARN, beta_fast: 4, beta_slow: 0.5, truncate: false, attention_factor: 1.3 },
    [1, 0.1113971, 0.01118034, 0.002364354],
    1.3,
  ],
  [
    { rope_type: 'longrope', factor: 2, [ORIGINAL]: 64, short_factor: [1, 1.5, 2, 3] },
    [1, 0.1409828, 0.02236068, 0.003152472],
    1.080123,
  ],
])('%j, as transformers 4 and 5 write it', (scaling, frequencies, amplitude) => {
  expectRotary(rotaryOf({ rope_theta: 500, rope_scaling: scaling }), frequencies, amplitude);
  expectRotary(rotaryOf({ rope_parameters: { ...scaling, rope_theta: 500 } }), frequencies, amplitude);
});

test('scaling added by hand to a config of transformers 5 is not ignored', () => {
  const rotary = rotaryOf({ rope_parameters: { rope_type: 'default', rope_theta: 500 }, rope_scaling: LINEAR });
  expectRotary(rotary, [0.3333333, 0.03333334, 0.003333333, 0.0003333334]);
});

test("the config's own original length outranks that of its scaling", () => {
  expectRotary(rotaryOf({ rope_scaling: YARN, [ORIGINAL]: 64 }), [1, 0.0625, 0.0025, 0.00025], 1.138629);
});

test.each(['longrope', 'su', 'yarn'])('in Phi-3, "%s" is LongRoPE, and bounds the window', (type) => {
  const rotary = rotaryOf({ model_type: 'phi3', [ORIGINAL]: 64, rope_scaling: { type, short_factor: [1.5, 3, 2, 4] } });
  expectRotary(rotary, [0.6666667, 0.03333334, 0.005, 0.00025], 1.080123);
  expect(rotary.maxPositions).toBe(64);
});

test("GPT-NeoX's own names hold, and an odd number of rotated values is refused", () => {
  expectRotary(rotaryOf({ model_type: 'gpt_neox', rotary_pct: 0.5, rotary_emb_base: 300 }), [1, 0.05773502]);
  expect(() => rotaryOf({ model_type: 'gpt_neox', rotary_pct: 0.4 })).toThrow(/to 0.4/);
});

test.each([
  { rope_scaling: LINEAR },
  { rope_parameters: { full_attention: LINEAR, sliding_attention: { rope_type: 'default' } } },
])('Gemma 3 with %j scales its global layers alone', (form) => {
  const config = { model_type: 'gemma3_text', rope_theta: 900, rope_local_base_freq: 30, ...form };
  expectRotary(rotaryOf(config), [0.3333333, 0.06085806, 0.01111111, 0.002028602]);
  expectRotary(rotaryOf(config, true), [1, 0.427287, 0.1825742, 0.07801158]);
});
