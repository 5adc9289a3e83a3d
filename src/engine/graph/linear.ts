import { MICROSOFT, type Graph, type Node } from './graph';
import { dequantise, sliceOutputs, type Matrix } from './matrix';
import { DataType } from './tensor';

/** In fp32. Well under WebGPU's smallest buffer limit; it also bounds the copy that WASM makes to pack a matrix. */
const MAX_PIECE_BYTES = 32 * 2 ** 20;

function product(graph: Graph, input: string, matrix: Matrix): string {
  const { inputs, outputs } = matrix;
  if (matrix.kind === 'quantised') {
    const { codes, scales, zeroPoints, bits, blockSize } = matrix;
    const constants = [codes, scales, ...(zeroPoints ? [zeroPoints] : [])].map((tensor) => graph.constant(tensor));
    // With no accuracy level, activations stay fp32 and a score cannot depend on its neighbours.
    const attributes = { K: inputs, N: outputs, bits, block_size: blockSize };
    return graph.add(`${MICROSOFT}.MatMulNBits`, [input, ...constants], attributes);
  }
  const weight = graph.constant(matrix.tensor);
  if (matrix.inputsFirst) return graph.add('MatMul', [input, weight]);
  // Gemm reads PyTorch's layout as it is, which saves transposing every weight at load.
  return graph.reshape(graph.add('Gemm', [graph.reshape(input, [-1, inputs]), weight], { transB: 1 }), [
    1,
    -1,
    outputs,
  ]);
}

/** Turns each `Linear` node into ONNX operators, in pieces where the matrix is large. */
export function lowerLinears(graph: Graph, nodes: readonly Node[], widen: boolean): void {
  for (const { matrix, inputs, outputs } of nodes) {
    if (!matrix) continue;
    const pieceCount = Math.ceil((4 * matrix.inputs * matrix.outputs) / MAX_PIECE_BYTES);
    const pieceOutputs = 64 * Math.ceil(matrix.outputs / pieceCount / 64);
    const pieces: string[] = [];
    for (let start = 0; start < matrix.outputs; start += pieceOutputs) {
      let piece = sliceOutputs(matrix, start, Math.min(matrix.outputs, start + pieceOutputs));
      // WebGPU's operator takes only packed zero points.
      if (piece.kind === 'quantised' && (widen || (piece.zeroPoints && piece.zeroPoints.type !== DataType.UINT8))) {
        piece = dequantise(piece);
      }
      pieces.push(product(graph, inputs[0], piece));
    }
    graph.redefine(outputs[0], pieces.length === 1 ? pieces[0] : graph.add('Concat', pieces, { axis: -1 }));
  }
}
