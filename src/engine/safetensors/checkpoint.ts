import * as v from 'valibot';
import { UserError } from '../../core/errors';
import { blobTensor, DataType, elementCount, floatBytes, type Tensor } from '../graph/tensor';

const MAX_HEADER_BYTES = 20e6;
const FLOAT_TYPES: Record<string, DataType> = { F32: DataType.FLOAT, F16: DataType.FLOAT16, BF16: DataType.BFLOAT16 };
/** Saved by older versions of transformers, but derived from the config. */
const BUFFERS = /\.(inv_freq|masked_bias)$|\.(attn|attention)\.bias$/;

const Size = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const HeaderSchema = v.objectWithRest(
  { __metadata__: v.optional(v.unknown()) },
  v.object({ dtype: v.string(), shape: v.array(Size), data_offsets: v.tuple([Size, Size]) }),
);

const damaged = (cause: string): UserError =>
  new UserError(`A safetensors file of this model ${cause}. Download or copy it again.`);

/** A name without what wrappers and base models put before it, so that each way of saving gives the same one. */
export function bareName(name: string): string {
  return name.replaceAll('_orig_mod.', '').replace(/^((module|base_model|model|transformer|gpt_neox)\.)+/, '');
}

/** The tensors of one file by their bare names. No weights are read. */
export async function readSafetensors(file: Blob): Promise<Map<string, Tensor>> {
  if (file.size < 8) throw damaged('is cut off');
  const headerBytes = Number(new DataView(await file.slice(0, 8).arrayBuffer()).getBigUint64(0, true));
  if (headerBytes > MAX_HEADER_BYTES) throw damaged('is not in that format (a Git LFS pointer, perhaps)');
  const start = 8 + headerBytes;
  if (start > file.size) throw damaged('is cut off');
  const header = v.safeParse(v.pipe(v.string(), v.parseJson(), HeaderSchema), await file.slice(8, start).text());
  if (!header.success) throw damaged('has a damaged header');

  const tensors = new Map<string, Tensor>();
  const { __metadata__, ...entries } = header.output;
  for (const [
    name,
    {
      dtype,
      shape,
      data_offsets: [from, to],
    },
  ] of Object.entries(entries)) {
    if (start + to > file.size)
      throw damaged(`is cut off: it has ${file.size} bytes, and "${name}" ends at ${start + to}`);
    if (BUFFERS.test(name)) continue;
    if (!Object.hasOwn(FLOAT_TYPES, dtype)) {
      throw new UserError(`"${name}" is stored as ${dtype}. Use a checkpoint in F32, F16 or BF16, or an ONNX export.`);
    }
    const type = FLOAT_TYPES[dtype];
    if (to - from !== elementCount(shape) * floatBytes(type)) throw damaged(`gives "${name}" the wrong size`);
    tensors.set(bareName(name), blobTensor(type, shape, file.slice(start + from, start + to)));
  }
  return tensors;
}

/** Hands out tensors by name, and notices those that nobody asked for. */
export class Checkpoint {
  private readonly unused: Set<string>;

  constructor(private readonly tensors: ReadonlyMap<string, Tensor>) {
    this.unused = new Set(tensors.keys());
  }

  has(name: string): boolean {
    return this.tensors.has(name);
  }

  take(name: string, dims: number[]): Tensor {
    const tensor = this.tensors.get(name);
    if (!tensor) throw new UserError(`The weights lack "${name}". Check that they belong with this config.json.`);
    if (tensor.dims.join() !== dims.join()) {
      throw new UserError(
        `"${name}" has shape [${tensor.dims.join(', ')}], but config.json implies [${dims.join(', ')}]. ` +
          'Check that the two belong together.',
      );
    }
    this.unused.delete(name);
    return tensor;
  }

  /** The number of parameters. A weight left over would mean that we run another model than the one saved. */
  close(): number {
    const [name] = this.unused;
    if (name !== undefined) {
      throw new UserError(
        `The weights hold "${name}", which has no place in the architecture that config.json names. ` +
          'If the model has code of its own, export it to ONNX and open that instead.',
      );
    }
    return [...new Set(this.tensors.values())].reduce((count, { dims }) => count + elementCount(dims), 0);
  }
}
