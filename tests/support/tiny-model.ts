import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const CHAT_TEMPLATE =
  "{% for m in messages %}{{ m.role + ': ' + m.content + '\\n' }}{% endfor %}{% if add_generation_prompt %}assistant:{% endif %}";

/** Uniform in (-1, 1), by the Lehmer generator. */
export function seededNumbers(seed) {
  let state = seed * 7919 + 1;
  return () => ((state = (state * 48271) % 2147483647) / 2147483647) * 2 - 1;
}

/** A byte-level tokenizer: three special tokens, one token a byte, then the given merges. */
export function byteTokenizer({ merges = [], addsBos = false } = {}) {
  const printable = (byte) => (byte > 32 && byte < 127) || (byte > 160 && byte !== 173);
  let shifted = 256;
  const bytes = Array.from({ length: 256 }, (_, byte) => String.fromCharCode(printable(byte) ? byte : shifted++));
  const specials = ['<s>', '</s>', '<pad>'];
  const tokens = [...specials, ...bytes, ...merges.map((pair) => pair.join(''))];
  const byteLevel = { type: 'ByteLevel', add_prefix_space: false, use_regex: true };
  const single = [{ SpecialToken: { id: '<s>', type_id: 0 } }, { Sequence: { id: 'A', type_id: 0 } }];
  return {
    added_tokens: specials.map((content, id) => ({ id, content, special: true, normalized: false })),
    normalizer: null,
    pre_tokenizer: byteLevel,
    post_processor: addsBos ? { type: 'TemplateProcessing', single, pair: single } : null,
    decoder: byteLevel,
    model: { type: 'BPE', vocab: Object.fromEntries(tokens.map((token, id) => [token, id])), merges },
  };
}

/** `tensors` maps a name to its `shape` and Float32Array `values`. */
export function safetensorsBytes(tensors) {
  const header = {};
  let offset = 0;
  for (const [name, { shape, values }] of Object.entries(tensors)) {
    header[name] = { dtype: 'F32', shape, data_offsets: [offset, (offset += values.byteLength)] };
  }
  const json = Buffer.from(JSON.stringify(header));
  const length = Buffer.from(BigUint64Array.of(BigInt(json.length)).buffer);
  return Buffer.concat([length, json, ...Object.values(tensors).map(({ values }) => Buffer.from(values.buffer))]);
}

/** A two-layer Llama with seeded random weights. */
export function tinyModel({ seed = 1, config: overrides = {}, chatTemplate = CHAT_TEMPLATE } = {}) {
  const config = {
    model_type: 'llama',
    architectures: ['LlamaForCausalLM'],
    hidden_size: 32,
    intermediate_size: 64,
    num_hidden_layers: 2,
    num_attention_heads: 4,
    num_key_value_heads: 2,
    vocab_size: 260,
    max_position_embeddings: 2048,
    tie_word_embeddings: true,
    eos_token_id: 1,
    ...overrides,
  };
  const next = seededNumbers(seed);
  const tensors = {};
  const add = (name, ...shape) => {
    const draw = shape.length === 1 ? () => 1 + next() / 4 : () => (2 * next()) / Math.sqrt(shape[1]);
    const values = new Float32Array(shape.reduce((size, dim) => size * dim)).map(draw);
    tensors[`model.${name}.weight`] = { shape, values };
  };
  const { hidden_size: hidden, intermediate_size: inner } = config;
  const keys = (hidden / config.num_attention_heads) * config.num_key_value_heads;
  add('embed_tokens', config.vocab_size, hidden);
  add('norm', hidden);
  for (let layer = 0; layer < config.num_hidden_layers; layer++) {
    const shapes = {
      input_layernorm: [hidden],
      'self_attn.q_proj': [hidden, hidden],
      'self_attn.k_proj': [keys, hidden],
      'self_attn.v_proj': [keys, hidden],
      'self_attn.o_proj': [hidden, hidden],
      post_attention_layernorm: [hidden],
      'mlp.gate_proj': [inner, hidden],
      'mlp.up_proj': [inner, hidden],
      'mlp.down_proj': [hidden, inner],
    };
    for (const [name, shape] of Object.entries(shapes)) add(`layers.${layer}.${name}`, ...shape);
  }
  const tokenizerConfig = { bos_token: '<s>', eos_token: '</s>', chat_template: chatTemplate ?? undefined };
  return { config, tensors, tokenizer: byteTokenizer(), tokenizerConfig };
}

/** Writes `tinyModel` as a Hugging Face folder, and returns the folder. */
export function writeTinyModel(folder, options = {}) {
  const { config, tensors, tokenizer, tokenizerConfig } = tinyModel(options);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'config.json'), JSON.stringify(config));
  writeFileSync(join(folder, 'tokenizer.json'), JSON.stringify(tokenizer));
  writeFileSync(join(folder, 'tokenizer_config.json'), JSON.stringify(tokenizerConfig));
  writeFileSync(join(folder, 'model.safetensors'), safetensorsBytes(tensors));
  return folder;
}
