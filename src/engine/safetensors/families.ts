import { UserError } from '../../core/errors';
import type { JsonObject } from '../../core/model-files';
import type { ModelShape } from '../../core/model-shape';
import { hasSlidingRule, numberOption, unsupportedOption } from '../config';

/** The names of a layer's modules. A norm that has no name is not there. */
export interface LayerNames {
  attentionNorm?: string;
  /** One module for each of query, key and value, or a single one for all three. */
  projections: string[];
  queryNorm?: string;
  keyNorm?: string;
  output: string;
  attentionOutputNorm?: string;
  mlpNorm?: string;
  /** Gate and up, or a single module: the two fused if `gated`, else up alone. */
  expansions: string[];
  contraction: string;
  mlpOutputNorm?: string;
}

/** One description covers every supported decoder. */
export interface Family {
  embedding: string;
  /** Learned positions, in place of rotary ones. */
  positionEmbedding?: string;
  layerPrefix: string;
  layer: LayerNames;
  finalNorm: string;
  head: string;
  tiedByDefault: boolean;
  /** `rms-from-one` stores each gain less one. */
  norm: 'rms' | 'rms-from-one' | 'layer';
  normEpsilon: number;
  /** Whether query and key norms span all heads at once, and not each alone. */
  normsAcrossHeads?: boolean;
  activation: unknown;
  gated: boolean;
  innerSize: number;
  /** Whether a fused projection holds query, key and value head by head. */
  interleavedHeads?: boolean;
  inputsFirst?: boolean;
  /** Whether the MLP reads the layer's input, and not the attention's result. */
  parallel?: boolean;
  defaultRotaryFraction?: number;
  defaultTheta: number;
  attentionScale(layer: number): number;
  embeddingScale?: number;
  residualScale?: number;
  logitScale?: number;
  logitSoftcap?: number;
}

function llama(config: JsonObject, { headSize }: ModelShape, epsilon = 1e-6): Family {
  return {
    embedding: 'embed_tokens',
    layerPrefix: 'layers',
    layer: {
      attentionNorm: 'input_layernorm',
      projections: ['self_attn.q_proj', 'self_attn.k_proj', 'self_attn.v_proj'],
      output: 'self_attn.o_proj',
      mlpNorm: 'post_attention_layernorm',
      expansions: ['mlp.gate_proj', 'mlp.up_proj'],
      contraction: 'mlp.down_proj',
    },
    finalNorm: 'norm',
    head: 'lm_head',
    tiedByDefault: false,
    norm: 'rms',
    normEpsilon: numberOption(config, 'rms_norm_eps', epsilon),
    activation: config.hidden_act ?? 'silu',
    gated: true,
    innerSize: numberOption(config, 'intermediate_size', 0),
    defaultTheta: 10000,
    attentionScale: () => headSize ** -0.5,
  };
}

const withLayer = (family: Family, names: Partial<LayerNames>): Family => ({
  ...family,
  layer: { ...family.layer, ...names },
});

const HEAD_NORMS = { queryNorm: 'self_attn.q_norm', keyNorm: 'self_attn.k_norm' };
const OUTPUT_NORMS = { attentionOutputNorm: 'post_attention_layernorm', mlpOutputNorm: 'post_feedforward_layernorm' };

const FAMILIES: Record<string, (config: JsonObject, shape: ModelShape) => Family> = {
  llama,
  mistral: llama,
  qwen2: llama,
  qwen3: (config, shape) => withLayer(llama(config, shape), HEAD_NORMS),
  gemma3_text: (config, shape) => ({
    ...withLayer(llama(config, shape), { ...HEAD_NORMS, ...OUTPUT_NORMS, mlpNorm: 'pre_feedforward_layernorm' }),
    tiedByDefault: true,
    norm: 'rms-from-one',
    activation: config.hidden_activation ?? 'gelu_pytorch_tanh',
    defaultTheta: 1e6,
    attentionScale: () => numberOption(config, 'query_pre_attn_scalar', 256) ** -0.5,
    embeddingScale: Math.sqrt(shape.hiddenSize),
    logitSoftcap: numberOption(config, 'final_logit_softcapping', undefined),
  }),
  granite: (config, shape) => ({
    ...llama(config, shape),
    attentionScale: () => numberOption(config, 'attention_multiplier', 1),
    embeddingScale: numberOption(config, 'embedding_multiplier', 1),
    residualScale: numberOption(config, 'residual_multiplier', 1),
    logitScale: 1 / numberOption(config, 'logits_scaling', 1),
  }),
  olmo2: (config, shape) => ({
    ...withLayer(llama(config, shape, 1e-5), {
      ...HEAD_NORMS,
      ...OUTPUT_NORMS,
      attentionNorm: undefined,
      mlpNorm: undefined,
    }),
    normsAcrossHeads: true,
  }),
  phi3: (config, shape) => ({
    ...withLayer(llama(config, shape, 1e-5), { projections: ['self_attn.qkv_proj'], expansions: ['mlp.gate_up_proj'] }),
    defaultRotaryFraction: 1,
  }),
  gpt2: (config, shape) => ({
    ...llama(config, shape),
    embedding: 'wte',
    positionEmbedding: 'wpe',
    layerPrefix: 'h',
    layer: {
      attentionNorm: 'ln_1',
      projections: ['attn.c_attn'],
      output: 'attn.c_proj',
      mlpNorm: 'ln_2',
      expansions: ['mlp.c_fc'],
      contraction: 'mlp.c_proj',
    },
    finalNorm: 'ln_f',
    tiedByDefault: true,
    norm: 'layer',
    normEpsilon: numberOption(config, 'layer_norm_epsilon', 1e-5),
    activation: config.activation_function ?? 'gelu_new',
    gated: false,
    innerSize: numberOption(config, 'n_inner', 4 * shape.hiddenSize),
    inputsFirst: true,
    attentionScale: (layer) =>
      (config.scale_attn_weights === false ? 1 : shape.headSize ** -0.5) /
      (config.scale_attn_by_inverse_layer_idx ? layer + 1 : 1),
  }),
  gpt_neox: (config, shape) => ({
    ...withLayer(llama(config, shape), {
      projections: ['attention.query_key_value'],
      output: 'attention.dense',
      expansions: ['mlp.dense_h_to_4h'],
      contraction: 'mlp.dense_4h_to_h',
    }),
    embedding: 'embed_in',
    finalNorm: 'final_layer_norm',
    head: 'embed_out',
    norm: 'layer',
    normEpsilon: numberOption(config, 'layer_norm_eps', 1e-5),
    activation: config.hidden_act ?? 'gelu',
    gated: false,
    interleavedHeads: true,
    parallel: config.use_parallel_residual !== false,
    defaultRotaryFraction: numberOption(config, 'rotary_pct', 0.25),
    defaultTheta: numberOption(config, 'rotary_emb_base', 10000),
  }),
};

/** Sizes that transformers assumes where a config is silent, and that do not follow from the other sizes. */
const DEFAULT_SIZES: Record<string, JsonObject> = {
  mistral: { num_key_value_heads: 8, max_position_embeddings: 131072 },
  qwen2: { max_position_embeddings: 32768 },
  qwen3: { head_dim: 128, max_position_embeddings: 32768 },
  gemma3_text: {
    head_dim: 256,
    num_attention_heads: 8,
    num_key_value_heads: 4,
    vocab_size: 262208,
    max_position_embeddings: 131072,
  },
  phi3: { max_position_embeddings: 4096 },
};

export const withDefaultSizes = (config: JsonObject): JsonObject => ({
  ...DEFAULT_SIZES[String(config.model_type)],
  ...config,
});

/** Options that change the output when they are set, and that no description above implements. */
const UNSUPPORTED = [
  'quantization_config',
  'add_cross_attention',
  'use_bidirectional_attention',
  'attn_logit_softcapping',
  'clip_qkv',
  'rope_interleaved',
  'no_rope_layers',
  'attention_chunk_size',
];

/** Throws unless the config names a family that we can build. */
export function requireFamily(config: JsonObject): (typeof FAMILIES)[string] {
  const type = String(config.model_type);
  if (!Object.hasOwn(FAMILIES, type)) {
    throw new UserError(
      `Pocket Eval cannot build a "${type}" model from safetensors; it builds ${Object.keys(FAMILIES).join(', ')}. ` +
        'Use an ONNX export of it: look under onnx-community on the Hub, or make one with ' +
        '"python -m onnxruntime_genai.models.builder" or "optimum-cli export onnx".',
    );
  }
  const refused = UNSUPPORTED.find((name) => config[name]) ?? (config.is_causal === false ? 'is_causal' : undefined);
  if (refused) throw unsupportedOption(refused, config[refused]);
  // In a family that has no windows, transformers applies these to its cache but not to its mask.
  if (!hasSlidingRule(config) && [config.layer_types].flat().includes('sliding_attention')) {
    throw unsupportedOption('layer_types', 'sliding_attention');
  }
  return FAMILIES[type];
}
