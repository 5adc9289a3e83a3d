import { UserError } from '../core/errors';
import type { JsonObject } from '../core/model-files';
import { modelShape } from '../core/model-shape';
import { CACHE_LIMIT_BYTES, cacheBytesPerToken } from '../files/memory-estimate';
import type { PackedShape } from './graph/contract';

const MAX_WINDOW = 32768;
const MIN_CACHE_TOKENS = 128;

/** The model's sizes, with a window no longer than one whose keys and values fit the cache. */
export function packedShape(config: JsonObject): PackedShape {
  const shape = modelShape(config);
  const cacheTokens = Math.floor(CACHE_LIMIT_BYTES / cacheBytesPerToken(shape));
  if (cacheTokens < MIN_CACHE_TOKENS) {
    throw new UserError('config.json describes a model far too large for a browser. Choose a smaller one.');
  }
  return { ...shape, window: Math.min(shape.positions, MAX_WINDOW, cacheTokens) };
}

export function unsupportedOption(name: string, value: unknown, file = 'config.json'): UserError {
  return new UserError(
    `${file} sets "${name}" to ${JSON.stringify(value)}, which changes the model's output and which Pocket Eval ` +
      'does not implement. Export the model to ONNX and open that instead.',
  );
}

/** A number that the config may leave out or set to null. */
export function numberOption<Fallback extends number | undefined>(
  config: JsonObject,
  name: string,
  fallback: Fallback,
): number | Fallback {
  const value = config[name] ?? fallback;
  if (value !== undefined && typeof value !== 'number') throw unsupportedOption(name, value);
  return value as number | Fallback;
}

/** Whether each layer attends locally, where `layer_types` does not say, by model type. */
const SLIDING_RULES: Record<string, (config: JsonObject, layer: number) => boolean> = {
  mistral: () => true,
  phi3: () => true,
  gpt_neo: (config, layer) => Array.isArray(config.attention_layers) && config.attention_layers[layer] === 'local',
  gemma2: (_, layer) => layer % 2 === 0,
  gemma3_text: (config, layer) => (layer + 1) % numberOption(config, 'sliding_window_pattern', 6) !== 0,
  qwen2: qwenSlides,
  qwen3: qwenSlides,
};

function qwenSlides(config: JsonObject, layer: number): boolean {
  return config.use_sliding_window === true && layer >= numberOption(config, 'max_window_layers', 28);
}

export const hasSlidingRule = (config: JsonObject): boolean => Object.hasOwn(SLIDING_RULES, String(config.model_type));

/** An option that narrows attention, in a model of which we cannot tell the layers that it applies to. */
export function unexplainedWindow(config: JsonObject): string | undefined {
  if (hasSlidingRule(config) || Array.isArray(config.layer_types)) return undefined;
  return Object.keys(config).find((name) => /window(_size)?$|attention_chunk/.test(name) && config[name]);
}

const DEFAULT_SLIDING_WINDOW = 4096;

function windowSize(config: JsonObject): number | undefined {
  if (config.model_type === 'gpt_neo') return numberOption(config, 'window_size', 256);
  const defaulted = config.sliding_window === undefined && config.model_type !== 'phi3';
  return numberOption(config, 'sliding_window', defaulted ? DEFAULT_SLIDING_WINDOW : undefined);
}

export function slidingWindow(config: JsonObject, layer: number): number | undefined {
  const size = windowSize(config);
  if (!Array.isArray(config.layer_types)) {
    return hasSlidingRule(config) && SLIDING_RULES[String(config.model_type)](config, layer) ? size : undefined;
  }
  const type: unknown = config.layer_types[layer];
  if (type !== 'sliding_attention' && type !== 'full_attention') throw unsupportedOption('layer_types', type);
  return type === 'sliding_attention' ? size : undefined;
}
