import type { JsonObject } from '../../core/model-files';
import { numberOption, unsupportedOption } from '../config';
import type { PackedShape } from '../graph/contract';
import type { Family } from './families';

export interface Rotary {
  /** Radians a position, for each pair of a head's rotated values. */
  frequencies: number[];
  amplitude: number;
  /** The longest sequence for which the frequencies hold. */
  maxPositions: number;
}

const asObject = (value: unknown): JsonObject | undefined =>
  typeof value === 'object' && value !== null ? (value as JsonObject) : undefined;

/** One layer's settings in the form that transformers 5 writes. Where both forms are mixed, its precedence holds. */
function rotarySettings(config: JsonObject, local: boolean): JsonObject {
  const [parameters, scaling] = [asObject(config.rope_parameters), asObject(config.rope_scaling)];
  const ofKind = (written?: JsonObject): JsonObject | undefined =>
    asObject(written?.[local ? 'sliding_attention' : 'full_attention']);
  const { rope_theta, partial_rotary_factor, original_max_position_embeddings: original } = config;
  if (config.model_type === 'gemma3_text') {
    const own = ofKind(parameters) ?? ofKind(scaling);
    if (local) return { rope_theta: config.rope_local_base_freq ?? 10000, ...own };
    return { rope_theta, ...(own ?? parameters), ...scaling };
  }
  const written = scaling ?? parameters;
  const settings: JsonObject = { rope_theta, partial_rotary_factor, ...(ofKind(written) ?? written) };
  return { ...settings, original_max_position_embeddings: original ?? settings.original_max_position_embeddings };
}

function rotaryType(config: JsonObject, settings: JsonObject): unknown {
  const type = settings.rope_type ?? settings.type ?? 'default';
  // The first Phi-3 configs gave LongRoPE these names.
  return config.model_type === 'phi3' && (type === 'su' || type === 'yarn') ? 'longrope' : type;
}

function yarnAmplitude(settings: JsonObject, factor: number): number {
  const grown = (rate: number): number => (factor > 1 ? 0.1 * rate * Math.log(factor) + 1 : 1);
  const [rate, allRate] = [numberOption(settings, 'mscale', 0), numberOption(settings, 'mscale_all_dim', 0)];
  return rate && allRate ? grown(rate) / grown(allRate) : grown(1);
}

/** Between 0 at `from` and 1 at `to`. */
const ramp = (value: number, from: number, to: number): number =>
  Math.min(1, Math.max(0, (value - from) / (to - from)));

export function describeRotary(config: JsonObject, family: Family, shape: PackedShape, local: boolean): Rotary {
  const settings = rotarySettings(config, local);
  const number = (name: string, fallback: number): number => numberOption(settings, name, fallback);
  const fraction = number('partial_rotary_factor', family.defaultRotaryFraction ?? 1);
  if (fraction !== 1 && !family.defaultRotaryFraction) throw unsupportedOption('partial_rotary_factor', fraction);
  const size = Math.floor(shape.headSize * fraction);
  if (size % 2 !== 0) throw unsupportedOption('partial_rotary_factor', fraction);
  const theta = number('rope_theta', family.defaultTheta);
  // PyTorch rounds each step to fp32, and far positions magnify any difference.
  const powers = Array.from({ length: size / 2 }, (_, pair) => Math.fround(theta ** Math.fround((2 * pair) / size)));
  const base: Rotary = { frequencies: powers.map((power) => 1 / power), amplitude: 1, maxPositions: shape.positions };
  const original = number('original_max_position_embeddings', shape.positions);
  const factor = number('factor', shape.positions / original);
  const slowed = (share: (frequency: number, pair: number) => number): number[] =>
    base.frequencies.map((frequency, pair) => frequency * (1 - share(frequency, pair) * (1 - 1 / factor)));

  const type = rotaryType(config, settings);
  switch (type) {
    // Dynamic scaling starts only past the window, which no sequence passes here.
    case 'dynamic':
    case 'default':
      return base;
    case 'linear':
      return { ...base, frequencies: slowed(() => 1) };
    case 'llama3': {
      const [low, high] = [number('low_freq_factor', 1), number('high_freq_factor', 4)];
      return { ...base, frequencies: slowed((frequency) => ramp((original * frequency) / (2 * Math.PI), high, low)) };
    }
    case 'yarn': {
      const pairOf = (turns: number): number =>
        (size * Math.log(original / (turns * 2 * Math.PI))) / (2 * Math.log(theta));
      const [fast, slow] = [pairOf(number('beta_fast', 32)), pairOf(number('beta_slow', 1))];
      const [from, to] = settings.truncate === false ? [fast, slow] : [Math.floor(fast), Math.ceil(slow)];
      const [first, last] = [Math.max(from, 0), Math.min(to, size - 1)];
      return {
        ...base,
        frequencies: slowed((_, pair) => ramp(pair, first, last === first ? last + 0.001 : last)),
        amplitude: number('attention_factor', yarnAmplitude(settings, factor)),
      };
    }
    case 'longrope': {
      const divisors = settings.short_factor;
      if (!Array.isArray(divisors) || divisors.length !== size / 2) throw unsupportedOption('short_factor', divisors);
      return {
        frequencies: base.frequencies.map((frequency, pair) => frequency / Number(divisors[pair])),
        amplitude: number('attention_factor', factor > 1 ? Math.sqrt(1 + Math.log(factor) / Math.log(original)) : 1),
        // A longer sequence would turn all its positions by other factors, so that no prefix could be shared.
        maxPositions: original,
      };
    }
    default:
      throw unsupportedOption('rope_type', type);
  }
}
