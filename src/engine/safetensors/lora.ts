import { UserError } from '../../core/errors';
import type { JsonObject } from '../../core/model-files';
import { numberOption, unsupportedOption } from '../config';
import { computedTensor, readFloats, type Tensor } from '../graph/tensor';
import { bareName } from './checkpoint';

const FILE = 'adapter_config.json';
const FACTOR = /^(.*)\.lora_(embedding_)?([AB])(?:\.default)?(?:\.weight)?$/;

/** Variants of LoRA that are more than one product added to a matrix. */
const UNSUPPORTED = [
  'use_dora',
  'use_qalora',
  'use_bdlora',
  'lora_bias',
  'layer_replication',
  'alora_invocation_tokens',
  'trainable_token_indices',
  'target_parameters',
  'arrow_config',
  'kasa_config',
  'monteclora_config',
  'lora_ga_config',
];
/** Other ways to start, such as PiSSA, may change the base model's own weights. */
const PLAIN_STARTS: unknown[] = [true, false, 'gaussian', 'eva', 'orthogonal'];

function refuseUnsupported(config: JsonObject): void {
  if ((config.peft_type ?? 'LORA') !== 'LORA') throw unsupportedOption('peft_type', config.peft_type, FILE);
  const used = UNSUPPORTED.find((name) => config[name]);
  if (used) throw unsupportedOption(used, config[used], FILE);
  const start = config.init_lora_weights ?? true;
  if (!PLAIN_STARTS.includes(start)) throw unsupportedOption('init_lora_weights', start, FILE);
}

function strength(config: JsonObject, module: string, rank: number): number {
  const patterns = Object.entries((config.alpha_pattern ?? {}) as Record<string, number>);
  const unusual = patterns.find(([pattern]) => !/^[\w.]+$/.test(pattern));
  if (unusual) throw unsupportedOption('alpha_pattern', unusual[0], FILE);
  const own = patterns.find(([pattern]) => `.${module}`.endsWith(`.${bareName(pattern)}`));
  return (own?.[1] ?? numberOption(config, 'lora_alpha', 8)) / (config.use_rslora ? Math.sqrt(rank) : rank);
}

function transposed(values: Float32Array, rows: number): Float32Array {
  const columns = values.length / rows;
  return values.map((_, index) => values[(index % rows) * columns + Math.floor(index / rows)]);
}

/** base + factor * up * down, or the product's transpose where the base is stored inputs first. */
function merged(base: Tensor, up: Tensor, down: Tensor, factor: number, inputsFirst: boolean): Tensor {
  const [rows, columns] = base.dims;
  const [rank] = down.dims;
  return computedTensor(base.dims, async () => {
    const values = (await readFloats(base)).slice();
    const [upValues, downValues] = [await readFloats(up), await readFloats(down)];
    const left = inputsFirst ? transposed(downValues, rank) : upValues;
    const right = inputsFirst ? transposed(upValues, columns) : downValues;
    for (let row = 0; row < rows; row++) {
      const target = values.subarray(row * columns, (row + 1) * columns);
      for (let k = 0; k < rank; k++) {
        const weight = factor * left[row * rank + k];
        const source = right.subarray(k * columns, (k + 1) * columns);
        for (let column = 0; column < columns; column++) target[column] += weight * source[column];
      }
    }
    return values;
  });
}

/** Merges a PEFT LoRA adapter into `weights`. `inputsFirst`: how the base model stores its layers' matrices. */
export function mergeAdapter(
  weights: Map<string, Tensor>,
  adapter: ReadonlyMap<string, Tensor>,
  config: JsonObject,
  inputsFirst: boolean,
): void {
  refuseUnsupported(config);
  // Modules that were trained whole replace the base model's, before any factors are added to them.
  for (const [name, tensor] of adapter) {
    if (FACTOR.test(name) || name.includes('.original_module.')) continue;
    const own = name.replace(/\.(base_layer|modules_to_save)\./, '.');
    // The layer under a pair of factors is the base model's own, and stays tied. A module trained whole is a copy.
    const shared = name.includes('.base_layer.') ? weights.get(own) : undefined;
    for (const [other, stored] of weights) if (stored === shared) weights.set(other, tensor);
    weights.set(own, tensor);
  }
  for (const [name, down] of adapter) {
    const [, module, embedding, factor] = FACTOR.exec(name) ?? [];
    if (factor !== 'A') continue;
    const up = adapter.get(name.replace(/(lora_(?:embedding_)?)A/, '$1B'));
    const base = weights.get(`${module}.weight`);
    const flipped = Boolean(embedding) || (inputsFirst && module !== 'lm_head');
    const dims = [up?.dims[0], down.dims[1]];
    if (!up || !base || up.dims[1] !== down.dims[0] || base.dims.join() !== (flipped ? dims.reverse() : dims).join()) {
      throw new UserError(`The adapter's "${module}" does not fit this base model. Choose the one it was trained on.`);
    }
    weights.set(`${module}.weight`, merged(base, up, down, strength(config, module, down.dims[0]), flipped));
  }
}
