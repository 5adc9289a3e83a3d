import { input } from '../graph/contract';
import { LINEAR, numberAttribute, type Graph, type Node } from '../graph/graph';
import { denseMatrix, isWhole, type Matrix, type QuantisedMatrix } from '../graph/matrix';
import { DataType, elementCount, isFloat, type Tensor } from '../graph/tensor';
import { behind, uncast } from './match';
import { Unpackable } from './read';

/** A constant float matrix, perhaps behind the transpose by which a tied head shares the embedding table. */
function floatMatrix(graph: Graph, value: string, inputsFirst: boolean): Matrix | undefined {
  const transpose = behind(graph, value, 'Transpose');
  const tensor = graph.tensor(uncast(graph, transpose?.inputs[0] ?? value));
  if (tensor?.dims.length !== 2 || !isFloat(tensor.type)) return undefined;
  return denseMatrix(tensor, transpose ? !inputsFirst : inputsFirst);
}

/** A constant, perhaps reshaped, as when an embedding table shares the head's codes. */
function storedTensor(graph: Graph, value: string): Tensor {
  const reshape = graph.producer(value, 'Reshape');
  const tensor = graph.tensor(uncast(graph, reshape?.inputs[0] ?? value));
  if (!tensor) throw new Unpackable('its quantised weights are computed, not stored');
  return tensor;
}

function checked(matrix: QuantisedMatrix): QuantisedMatrix {
  if (!isWhole(matrix)) throw new Unpackable('its quantised weights have a layout that we do not recognise');
  return matrix;
}

function quantisedProduct(graph: Graph, node: Node): Matrix {
  const [, codes, scales, zeroPoints, groups] = node.inputs;
  if (groups) throw new Unpackable('its quantised blocks are reordered');
  return checked({
    kind: 'quantised',
    inputs: numberAttribute(node, 'K', 0),
    outputs: numberAttribute(node, 'N', 0),
    bits: numberAttribute(node, 'bits', 4),
    blockSize: numberAttribute(node, 'block_size', 0),
    padded: true,
    codes: storedTensor(graph, codes),
    scales: storedTensor(graph, scales),
    zeroPoints: zeroPoints ? storedTensor(graph, zeroPoints) : undefined,
  });
}

function quantisedTable(graph: Graph, node: Node, hiddenSize: number): QuantisedMatrix {
  const [data, , scales, zeroPoints] = node.inputs;
  if (numberAttribute(node, 'gather_axis', 0) !== 0 || Math.abs(numberAttribute(node, 'quantize_axis', 1)) !== 1) {
    throw new Unpackable('its embedding table is quantised across tokens');
  }
  const codes = storedTensor(graph, data);
  const blockSize = numberAttribute(node, 'block_size', 128);
  const inBytes = codes.type === DataType.UINT8;
  if (inBytes && hiddenSize % blockSize !== 0) throw new Unpackable('its embedding table ends in part of a block');
  const blockScales = storedTensor(graph, scales);
  return checked({
    kind: 'quantised',
    inputs: hiddenSize,
    outputs: elementCount(blockScales.dims) / Math.ceil(hiddenSize / blockSize),
    bits: inBytes ? numberAttribute(node, 'bits', 4) : 4,
    blockSize,
    padded: inBytes,
    codes,
    scales: blockScales,
    zeroPoints: zeroPoints ? storedTensor(graph, zeroPoints) : undefined,
  });
}

/** Takes the token lookup out of the graph, and returns its table. */
export function extractEmbedding(graph: Graph, nodes: readonly Node[], hiddenSize: number): Matrix {
  const isTokens = (value: string): boolean =>
    graph.source(graph.producer(value, 'Reshape')?.inputs[0] ?? value) === 'input_ids';
  const lookups = nodes.filter(({ op, inputs }) => op.startsWith('Gather') && isTokens(inputs[1]));
  const [lookup] = lookups;
  const table =
    lookup?.op === 'GatherBlockQuantized'
      ? quantisedTable(graph, lookup, hiddenSize)
      : lookup && floatMatrix(graph, lookup.inputs[0], false);
  if (lookups.length !== 1 || table?.inputs !== hiddenSize) throw new Unpackable('it has no single embedding table');
  graph.redefine(lookup.outputs[0], input('embeddings'));
  return table;
}

/** Turns products with constant matrices into `Linear` nodes. */
export function markLinears(graph: Graph, nodes: readonly Node[]): void {
  for (const node of nodes) {
    const [activations, weight] = node.inputs;
    if (node.op === 'MatMulNBits') {
      const product = graph.linear(activations, quantisedProduct(graph, node));
      const bias = node.inputs[5];
      graph.redefine(node.outputs[0], bias ? graph.add('Add', [product, bias]) : product);
    } else if (node.op === 'MatMul') {
      const matrix = floatMatrix(graph, weight, true);
      if (matrix) graph.insert({ op: LINEAR, inputs: [activations], outputs: node.outputs, attributes: {}, matrix });
    }
  }
}
