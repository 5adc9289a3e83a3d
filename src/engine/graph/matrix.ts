import { computedTensor, DataType, decodeFloats, elementCount, floatBytes, isFloat } from './tensor';
import { readFloats, sliceRows, widenedTensor, widenHalves, type Bytes, type Floats, type Tensor } from './tensor';

export interface DenseMatrix {
  kind: 'dense';
  outputs: number;
  inputs: number;
  tensor: Tensor;
  /** Stored as [inputs, outputs], as ONNX and GPT-2 do, and not as PyTorch's [outputs, inputs]. */
  inputsFirst: boolean;
}

/** Each output's row is cut into blocks, and a weight is (its code - the block's zero point) * the block's scale. */
export interface QuantisedMatrix {
  kind: 'quantised';
  outputs: number;
  inputs: number;
  bits: number;
  blockSize: number;
  codes: Tensor;
  /** Whether rows are padded to whole blocks, and their zero points to whole bytes. */
  padded: boolean;
  scales: Tensor;
  zeroPoints?: Tensor;
}

export type Matrix = DenseMatrix | QuantisedMatrix;

/** Writes one output's weights into `target`. */
export type RowReader = (row: number, target: Floats) => void;

export function denseMatrix(tensor: Tensor, inputsFirst: boolean): DenseMatrix {
  const [outputs, inputs] = inputsFirst ? tensor.dims.toReversed() : tensor.dims;
  return { kind: 'dense', outputs, inputs, tensor, inputsFirst };
}

/** Holds the matrix in memory in its stored form, apart from any larger buffer that it came in. */
export async function openRows(matrix: Matrix): Promise<RowReader> {
  if (matrix.kind === 'quantised') return openQuantisedRows(matrix, await ownBytes(matrix.codes));
  const { tensor, inputs, outputs } = matrix;
  const bytes = await ownBytes(tensor);
  const size = floatBytes(tensor.type);
  if (!matrix.inputsFirst) {
    return (row, target) => {
      const stored = bytes.subarray(row * inputs * size, (row + 1) * inputs * size);
      if (tensor.type === DataType.FLOAT) target.set(decodeFloats(tensor.type, stored));
      else widenHalves(tensor.type, stored, target);
    };
  }
  const values = decodeFloats(tensor.type, bytes);
  return (row, target) => {
    for (let input = 0; input < inputs; input++) target[input] = values[input * outputs + row];
  };
}

async function ownBytes(tensor: Tensor): Promise<Bytes> {
  const bytes = await tensor.read();
  return !tensor.inline && bytes.byteLength === bytes.buffer.byteLength ? bytes : bytes.slice();
}

function rowLayout({ inputs, bits, blockSize, padded }: QuantisedMatrix): Record<'blocks' | 'codes' | 'zeros', number> {
  const blocks = Math.ceil(inputs / blockSize);
  const perByte = 8 / bits;
  if (!padded) return { blocks, codes: inputs, zeros: blocks };
  return { blocks, codes: blocks * blockSize, zeros: Math.ceil(blocks / perByte) * perByte };
}

/** Whether a matrix's tensors have the types and sizes that its attributes promise. */
export function isWhole(matrix: QuantisedMatrix): boolean {
  const { outputs, inputs, bits, blockSize, codes, scales, zeroPoints, padded } = matrix;
  const sizesValid = [outputs, inputs, blockSize].every((size) => Number.isInteger(size) && size > 0);
  const codeTypes = padded ? [DataType.UINT8] : [DataType.INT4, DataType.UINT4];
  if (!sizesValid || ![2, 4, 8].includes(bits) || !codeTypes.includes(codes.type)) return false;
  const perRow = rowLayout(matrix);
  const holdsCodes = ({ type, dims }: Tensor, count: number): boolean =>
    type === codes.type && elementCount(dims) * (padded ? 8 / bits : 1) === outputs * count;
  const holdsFloats = ({ type, dims }: Tensor): boolean =>
    isFloat(type) && elementCount(dims) === outputs * perRow.blocks;
  const zerosFit = !zeroPoints || holdsCodes(zeroPoints, perRow.zeros) || holdsFloats(zeroPoints);
  return holdsCodes(codes, perRow.codes) && holdsFloats(scales) && zerosFit;
}

async function openQuantisedRows(matrix: QuantisedMatrix, codes: Bytes): Promise<RowReader> {
  const { inputs, bits, blockSize, zeroPoints } = matrix;
  const perRow = rowLayout(matrix);
  const scales = (await readFloats(matrix.scales)).slice();
  const mask = 2 ** bits - 1;
  const middle = 2 ** (bits - 1);
  // Flipping the top bit turns two's complement into an unsigned code, offset alike for weights and zero points.
  const flip = matrix.codes.type === DataType.INT4 ? middle : 0;
  const byteShift = Math.log2(8 / bits);
  const within = 8 / bits - 1;
  const unpack = (bytes: Uint8Array, index: number): number =>
    ((bytes[index >>> byteShift] >> ((index & within) * bits)) & mask) ^ flip;

  const defaultZero = matrix.codes.type === DataType.UINT4 ? 0 : middle;
  let zeroOf: (row: number, block: number) => number = () => defaultZero;
  if (zeroPoints?.type === matrix.codes.type) {
    const packed = await ownBytes(zeroPoints);
    zeroOf = (row, block) => unpack(packed, row * perRow.zeros + block);
  } else if (zeroPoints) {
    const floats = (await readFloats(zeroPoints)).slice();
    zeroOf = (row, block) => floats[row * perRow.blocks + block];
  }

  return (row, target) => {
    const firstCode = row * perRow.codes;
    for (let block = 0; block < perRow.blocks; block++) {
      const scale = scales[row * perRow.blocks + block];
      const zero = zeroOf(row, block);
      const end = Math.min(inputs, (block + 1) * blockSize);
      for (let input = block * blockSize; input < end; input++) {
        target[input] = (unpack(codes, firstCode + input) - zero) * scale;
      }
    }
  };
}

export function dequantise(matrix: QuantisedMatrix): DenseMatrix {
  const { outputs, inputs } = matrix;
  const tensor = widenedTensor([outputs, inputs], async () => {
    const stored = await matrix.codes.read();
    const readRow = await openQuantisedRows(matrix, stored);
    return {
      stored,
      widenInto(target) {
        for (let row = 0; row < outputs; row++) readRow(row, target.subarray(row * inputs));
        return target;
      },
    };
  });
  return denseMatrix(tensor, false);
}

/** The matrix for outputs `start` to `end`. A quantised one must be padded, so that rows start on bytes. */
export function sliceOutputs(matrix: Matrix, start: number, end: number): Matrix {
  const outputs = end - start;
  const rows = (tensor: Tensor, rowBytes: number, ...dims: number[]): Tensor =>
    sliceRows(tensor, [outputs, ...dims], rowBytes, start, end);
  if (matrix.kind === 'quantised') {
    const { bits, blockSize, zeroPoints } = matrix;
    const { blocks, codes, zeros } = rowLayout(matrix);
    const perBlock = (tensor: Tensor): Tensor => rows(tensor, blocks * floatBytes(tensor.type), blocks);
    const packed = (tensor: Tensor): Tensor => rows(tensor, (zeros * bits) / 8, (zeros * bits) / 8);
    return {
      ...matrix,
      outputs,
      codes: rows(matrix.codes, (codes * bits) / 8, blocks, (blockSize * bits) / 8),
      scales: perBlock(matrix.scales),
      zeroPoints: zeroPoints && (zeroPoints.type === DataType.UINT8 ? packed : perBlock)(zeroPoints),
    };
  }
  const { tensor, inputs } = matrix;
  const size = floatBytes(tensor.type);
  if (outputs === matrix.outputs) return matrix;
  if (!matrix.inputsFirst) return denseMatrix(rows(tensor, inputs * size, inputs), false);
  const columns = computedTensor([inputs, outputs], async () => {
    const values = new Float32Array(inputs * outputs);
    const copyRow = async (input: number): Promise<void> => {
      const bytes = await tensor.read((input * matrix.outputs + start) * size, (input * matrix.outputs + end) * size);
      values.set(decodeFloats(tensor.type, bytes), input * outputs);
    };
    await Promise.all(Array.from({ length: inputs }, (_, input) => copyRow(input)));
    return values;
  });
  return denseMatrix(columns, true);
}
