import { TensorProto_DataType as DataType } from 'onnx-buf';
import { readFreeable } from '../../core/buffers';

export { DataType };
export type Bytes = Uint8Array<ArrayBuffer>;
export type Floats = Float32Array<ArrayBuffer>;

/** An fp32 tensor as it was stored, in fewer bits. */
export interface NarrowFloats {
  stored: Bytes;
  /** Fills `target` and returns it. */
  widenInto(target: Floats): Floats;
}

/** A constant whose bytes are read only when they are needed, and never all at once if a part will do. */
export interface Tensor {
  type: DataType;
  dims: number[];
  read(startByte?: number, endByte?: number): Promise<Bytes>;
  /** The bytes, where they are in memory already. */
  inline?: Bytes;
  readNarrow?(): Promise<NarrowFloats>;
}

export const elementCount = (dims: readonly number[]): number => dims.reduce((count, dim) => count * dim, 1);

export const bytesOf = (view: ArrayBufferView<ArrayBuffer>): Bytes =>
  new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

export function inlineTensor(type: DataType, dims: number[], data: ArrayBufferView<ArrayBuffer>): Tensor {
  const inline = bytesOf(data);
  return { type, dims, inline, read: async (start, end) => inline.subarray(start, end) };
}

export function blobTensor(type: DataType, dims: number[], blob: Blob): Tensor {
  return { type, dims, read: (start, end) => readFreeable(blob.slice(start, end)) };
}

/** An fp32 tensor that is computed each time it is read. */
export function computedTensor(dims: number[], compute: () => Promise<Floats>): Tensor {
  return { type: DataType.FLOAT, dims, read: async (start, end) => bytesOf(await compute()).subarray(start, end) };
}

export function widenedTensor(dims: number[], readNarrow: () => Promise<NarrowFloats>): Tensor {
  const compute = async (): Promise<Floats> => (await readNarrow()).widenInto(new Float32Array(elementCount(dims)));
  return { ...computedTensor(dims, compute), readNarrow };
}

export const isFloat = (type: DataType): boolean =>
  type === DataType.FLOAT || type === DataType.FLOAT16 || type === DataType.BFLOAT16;

export const floatBytes = (type: DataType): number => (type === DataType.FLOAT ? 4 : 2);

/** A typed array must start at a multiple of its element size, which bytes inside a file need not. */
const aligned = (bytes: Bytes, size: number): Bytes => (bytes.byteOffset % size === 0 ? bytes : bytes.slice());

let halfValues: Float32Array | undefined;

function halfValue(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >> 10) & 31;
  const fraction = (bits & 1023) / 1024;
  if (exponent === 31) return fraction === 0 ? sign * Infinity : NaN;
  return sign * (exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15));
}

/** Writes fp16 or bf16 bytes to the start of `floats`. */
export function widenHalves(type: DataType, data: Bytes, floats: Floats): Floats {
  const { buffer, byteOffset } = aligned(data, 2);
  const count = data.length / 2;
  const halves = new Uint16Array(buffer, byteOffset, count);
  if (type === DataType.BFLOAT16) {
    const words = new Int32Array(floats.buffer, floats.byteOffset, count);
    for (let i = 0; i < count; i++) words[i] = halves[i] << 16;
  } else {
    const values = (halfValues ??= Float32Array.from({ length: 2 ** 16 }, (_, bits) => halfValue(bits)));
    for (let i = 0; i < count; i++) floats[i] = values[halves[i]];
  }
  return floats;
}

/** fp32, fp16 or bf16 bytes as floats. Aligned fp32 bytes are shared, not copied. */
export function decodeFloats(type: DataType, data: Bytes): Floats {
  if (type !== DataType.FLOAT) return widenHalves(type, data, new Float32Array(data.length / 2));
  const { buffer, byteOffset, length } = aligned(data, 4);
  return new Float32Array(buffer, byteOffset, length / 4);
}

export async function readFloats(tensor: Tensor): Promise<Floats> {
  return decodeFloats(tensor.type, await tensor.read());
}

/** fp16 and bf16 as fp32; any other tensor as it is. */
export function widenFloats(tensor: Tensor): Tensor {
  if (!isFloat(tensor.type) || tensor.type === DataType.FLOAT) return tensor;
  return widenedTensor(tensor.dims, async () => {
    const stored = await tensor.read();
    return { stored, widenInto: (target) => widenHalves(tensor.type, stored, target) };
  });
}

/** Rows `start` to `end` of a tensor whose rows take `rowBytes` each. */
export function sliceRows(tensor: Tensor, dims: number[], rowBytes: number, start: number, end: number): Tensor {
  const [first, last] = [start * rowBytes, end * rowBytes];
  return { type: tensor.type, dims, read: (from = 0, to = last - first) => tensor.read(first + from, first + to) };
}

/** The values of a small inline tensor, such as a shape or a scale. */
export function smallValues(tensor: Tensor | undefined): number[] | undefined {
  if (!tensor?.inline || elementCount(tensor.dims) > 16) return undefined;
  if (isFloat(tensor.type)) return [...decodeFloats(tensor.type, tensor.inline)];
  if (tensor.type === DataType.INT64) return Array.from(new BigInt64Array(tensor.inline.slice().buffer), Number);
  return undefined;
}
