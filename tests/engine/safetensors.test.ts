import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { filesOf, openTokens } from '../support/engine';
import { UserError } from '../../src/core/errors';
import { pack } from '../../src/engine/graph/pack';
import { DataType, decodeFloats } from '../../src/engine/graph/tensor';
import { describeDecoder } from '../../src/engine/open-packed';
import { safetensorsBytes, seededNumbers, tinyModel } from '../support/tiny-model';

const SEQUENCE = { tokens: [9, 80, 33, 150, 4, 77, 201], scored: 4 };
const FILES = filesOf();
const scoreOf = async (files) => (await (await openTokens(files)).score(SEQUENCE)).loglikelihood;
const withShards = (shards) => ({ ...FILES, weights: { format: 'safetensors', shards } });

test('R15: half floats are read from their bits, so Float16Array plays no part', () => {
  const bytes = new Uint8Array(Uint16Array.of(0x3c00, 0xc000, 0x0001, 0x7c00, 0x3f80).buffer);
  expect([...decodeFloats(DataType.FLOAT16, bytes)]).toEqual([1, -2, 2 ** -24, Infinity, 1.875]);
  expect(decodeFloats(DataType.BFLOAT16, bytes).at(-1)).toBe(1);
});

test("a compiled model's prefixes and a split into shards change nothing", async () => {
  const entries = Object.entries(tinyModel().tensors).map(([name, tensor]) => [`_orig_mod.${name}`, tensor]);
  const shards = [entries.slice(0, 5), entries.slice(5)].map(
    (part) => new Blob([safetensorsBytes(Object.fromEntries(part))]),
  );
  expect(await scoreOf(withShards(shards))).toBe(await scoreOf(FILES));
});

test('a head too large for one buffer is split, and its pieces score alike', async () => {
  const model = tinyModel({ config: { vocab_size: 300_000 } });
  // Token 5 and the last get the same weights, and lie in different pieces.
  model.tensors['model.embed_tokens.weight'].values.copyWithin(299_999 * 32, 5 * 32, 6 * 32);
  const files = filesOf(model);
  const { weights } = await pack(await describeDecoder(files), true);
  expect(Math.max(...weights.files.map(({ data }) => data.byteLength))).toBeLessThanOrEqual(32 * 2 ** 20);
  const tokens = await openTokens(files);
  const [first, last] = await Promise.all(
    [5, 299_999].map((token) => tokens.score({ tokens: [9, 8, token], scored: 1 })),
  );
  expect(last.loglikelihood).toBeCloseTo(first.loglikelihood, 5);
});

describe('LoRA', () => {
  const MODULE = 'model.layers.1.self_attn.v_proj';
  const next = seededNumbers(5);
  const [down, up] = [2 * 32, 16 * 2].map((length) => Float32Array.from({ length }, () => next() / 3));
  const adapted = (config, module = MODULE) => {
    const factors = {
      [`base_model.model.${module}.lora_A.weight`]: { shape: [2, 32], values: down },
      [`base_model.model.${module}.lora_B.weight`]: { shape: [16, 2], values: up },
    };
    const adapter = { config: { r: 2, ...config }, weights: new Blob([safetensorsBytes(factors)]) };
    return { ...FILES, weights: { ...FILES.weights, adapter } };
  };

  test.each([
    [{ lora_alpha: 6 }, 3],
    [{ lora_alpha: 6, use_rslora: true }, 6 / Math.SQRT2],
    [{ lora_alpha: 6, alpha_pattern: { v_proj: 10 } }, 5],
    [{ lora_alpha: 6, alpha_pattern: { [MODULE]: 10 } }, 5],
  ])('%j scores as the weights merged beforehand do', async (config, strength) => {
    const model = tinyModel();
    const weight = model.tensors[`${MODULE}.weight`];
    weight.values = weight.values.map((value, index) => {
      const [row, column] = [Math.floor(index / 32), index % 32];
      return value + strength * (up[2 * row] * down[column] + up[2 * row + 1] * down[32 + column]);
    });
    const merged = await scoreOf(filesOf(model));
    expect(await scoreOf(adapted(config))).toBeCloseTo(merged, 4);
    expect(await scoreOf(FILES)).not.toBeCloseTo(merged, 2);
  });

  const withAdapter = (tensors) => {
    const named = Object.entries(tensors).map(([name, tensor]) => [`base_model.model.${name}`, tensor]);
    const adapter = { config: { lora_alpha: 2 }, weights: new Blob([safetensorsBytes(Object.fromEntries(named))]) };
    return { ...FILES, weights: { ...FILES.weights, adapter } };
  };
  const untied = (tables, config) => {
    const model = tinyModel({ config: { tie_word_embeddings: false } });
    const head = { 'lm_head.weight': model.tensors['model.embed_tokens.weight'] };
    return filesOf({
      ...model,
      config: { ...model.config, ...config },
      tensors: { ...model.tensors, ...head, ...tables },
    });
  };
  const table = (rows) => ({ shape: [rows, 32], values: Float32Array.from({ length: rows * 32 }, () => next() / 3) });

  test('factors on a tied embedding table leave the head as it was', async () => {
    const { shape, values } = tinyModel().tensors['model.embed_tokens.weight'];
    const factors = {
      'model.embed_tokens.lora_embedding_A': { shape: [1, 260], values: new Float32Array(260).fill(1) },
      'model.embed_tokens.lora_embedding_B': { shape: [32, 1], values: up },
    };
    const shifted = { shape, values: values.map((value, index) => value + 2 * up[index % 32]) };
    const expected = await scoreOf(untied({ 'model.embed_tokens.weight': shifted }));
    expect(await scoreOf(withAdapter(factors))).toBeCloseTo(expected, 4);
  });

  test('a tied table that was trained whole leaves the head as it was', async () => {
    const tables = { 'model.embed_tokens.weight': table(260) };
    expect(await scoreOf(withAdapter(tables))).toBe(await scoreOf(untied(tables)));
  });

  test('an adapter with added tokens brings its own vocabulary size', async () => {
    const tables = { 'model.embed_tokens.weight': table(264), 'lm_head.weight': table(264) };
    const copies = {
      'lm_head.modules_to_save.weight': tables['lm_head.weight'],
      'lm_head.original_module.weight': table(264),
    };
    expect(await scoreOf(withAdapter({ ...tables, ...copies }))).toBe(
      await scoreOf(untied(tables, { vocab_size: 264 })),
    );
  });

  test('an adapter of another kind or for another model is refused', async () => {
    await expect(scoreOf(adapted({ use_dora: true }))).rejects.toThrow(/adapter_config.json sets "use_dora"/);
    await expect(scoreOf(adapted({}, 'model.layers.1.self_attn.q_proj'))).rejects.toThrow(
      /does not fit this base model/,
    );
  });
});

describe('refusals', () => {
  test.each([
    [{ model_type: 'lfm2' }, /"lfm2".*ONNX export/],
    [{ hidden_act: 'xielu' }, /"hidden_act" to "xielu"/],
    [{ rope_scaling: { rope_type: 'spiral' } }, /"rope_type" to "spiral"/],
    [{ partial_rotary_factor: 0.5 }, /"partial_rotary_factor"/],
    [{ quantization_config: { bits: 4 } }, /"quantization_config"/],
    [{ layer_types: ['full_attention', 'conv'] }, /"layer_types" to "conv"/],
    [{ layer_types: ['sliding_attention', 'full_attention'] }, /"layer_types" to "sliding_attention"/],
    [{ num_hidden_layers: 1e9 }, /far too large/],
    [{ model_type: 'qwen3' }, /config.json implies \[512, 32\]/],
    [{ tie_word_embeddings: false }, /lack "lm_head.weight"/],
    [{ num_hidden_layers: 1 }, /hold "layers.1.*no place/],
    [{ intermediate_size: 48 }, /shape \[64, 32\], but config.json implies \[48, 32\]/],
    [{ hidden_size: undefined }, /no usable "hidden_size"/],
  ])('%j is refused by name', async (overrides, message) => {
    await expect(describeDecoder({ ...FILES, config: { ...FILES.config, ...overrides } })).rejects.toThrow(message);
  });

  test('a file cut anywhere is called cut off', async () => {
    const [whole] = FILES.weights.shards;
    const property = fc.asyncProperty(fc.nat(whole.size - 1), async (size) => {
      await expect(describeDecoder(withShards([whole.slice(0, size)]))).rejects.toThrow(/cut off/);
    });
    await fc.assert(property, { seed: 1, numRuns: 50 });
  });

  test('a damaged header gives a sentence or the same model, never a crash', async () => {
    const bytes = safetensorsBytes(tinyModel().tensors);
    const { parameters } = await describeDecoder(FILES);
    const property = fc.asyncProperty(fc.nat(1500), fc.nat(255), async (place, byte) => {
      const damaged = Buffer.from(bytes).fill(byte, place, place + 1);
      const outcome = await describeDecoder(withShards([new Blob([damaged])])).catch((error) => error);
      expect(outcome instanceof UserError || outcome.parameters === parameters).toBe(true);
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });
});
