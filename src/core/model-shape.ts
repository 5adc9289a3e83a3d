import { UserError } from './errors';
import type { JsonObject } from './model-files';

export interface ModelShape {
  layers: number;
  hiddenSize: number;
  heads: number;
  keyHeads: number;
  headSize: number;
  vocabularySize: number;
  /** The most positions that the model was built for. */
  positions: number;
}

/** What lm-eval assumes of a config that states no length. */
const DEFAULT_POSITIONS = 2048;

/** A multimodal model keeps its decoder's settings one level down. */
const decoderOf = (config: JsonObject): JsonObject => (config.text_config as JsonObject | undefined) ?? config;

/** The sizes in a `config.json`, under the names that the various families give them. */
export function modelShape(whole: JsonObject): ModelShape {
  const config = decoderOf(whole);
  const size = (names: string[], fallback?: number): number => {
    const value = names.map((name) => config[name]).find((found) => found !== undefined && found !== null) ?? fallback;
    if (typeof value === 'number' && Number.isInteger(value) && value > 0) return value;
    throw new UserError(`config.json has no usable "${names[0]}". Check that it belongs to a causal language model.`);
  };
  const hiddenSize = size(['hidden_size', 'n_embd', 'd_model']);
  const heads = size(['num_attention_heads', 'n_head', 'num_heads'], 1);
  return {
    layers: size(['num_hidden_layers', 'n_layer', 'num_layers']),
    hiddenSize,
    heads,
    keyHeads: size(['num_key_value_heads'], heads),
    headSize: size(['head_dim'], Math.floor(hiddenSize / heads)),
    vocabularySize: size(['vocab_size']),
    positions: size(['n_positions', 'max_position_embeddings', 'n_ctx'], DEFAULT_POSITIONS),
  };
}

/** An estimate from the config alone, for before the weights are at hand. */
export function estimateParameters(whole: JsonObject): number {
  const config = decoderOf(whole);
  const { layers, hiddenSize, heads, keyHeads, headSize, vocabularySize } = modelShape(config);
  const gated = !/^gpt|^opt$|^bloom$/.test(String(config.model_type));
  const innerSize = Number(config.intermediate_size ?? config.n_inner ?? 4 * hiddenSize);
  const layer = hiddenSize * (2 * (heads + keyHeads) * headSize + (gated ? 3 : 2) * innerSize);
  return layers * layer + (config.tie_word_embeddings === false ? 2 : 1) * vocabularySize * hiddenSize;
}
