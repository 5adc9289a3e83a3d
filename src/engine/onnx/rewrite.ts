import type { JsonObject } from '../../core/model-files';
import { packedShape } from '../config';
import { input, poolOutput, type PackedShape } from '../graph/contract';
import type { Graph, Node, Port } from '../graph/graph';
import type { Matrix } from '../graph/matrix';
import { poolIndices, type Decoder } from '../graph/pack';
import { elementCount, isFloat } from '../graph/tensor';
import { AttentionRewriter } from './attention';
import { fuseNorms } from './fuse';
import { uncast } from './match';
import { precisionOf } from './precision';
import { inputsOf, KEPT_LOGITS, scoresDependOnNeighbours, toGraph, toPort, Unpackable, type OnnxFile } from './read';
import { tabulateRotations } from './rotations';
import { extractEmbedding, markLinears } from './weights';

const LOGITS = 'logits';
const ORDINARY_INPUT = /^(input_ids|attention_mask|position_ids|use_cache_branch|past_key_values\.\d+\.(key|value))$/;

function shapeOf(config: JsonObject, inputs: readonly Port[]): PackedShape {
  if (typeof config.text_config === 'object') throw new Unpackable('it is part of a multimodal model');
  const [, keyHeads, , headSize] = inputs.find(({ name }) => name.endsWith('.key'))?.dims ?? [];
  return packedShape({
    ...config,
    ...(typeof keyHeads === 'number' && { num_key_value_heads: keyHeads }),
    ...(typeof headSize === 'number' && { head_dim: headSize }),
  });
}

/** Gives the graph our positions, wherever it took them from. */
function replacePositions(graph: Graph, nodes: readonly Node[]): void {
  graph.redefine('position_ids', input('positions'));
  // With the lookup gone only the shape of the ids is read, and the positions have the same.
  graph.redefine('input_ids', input('positions'));
  for (const { op, inputs, outputs } of nodes) {
    // With the masks gone, a range can only be counting positions.
    if (op === 'Range') graph.redefine(outputs[0], graph.reshape(input('positions'), [-1]));
    // Older exports cut their rotary tables to the sequence's length before they index them.
    const cutsTable = op === 'Slice' && graph.tensor(uncast(graph, inputs[0])) && !graph.tensor(inputs[2]);
    if (cutsTable) graph.redefine(outputs[0], inputs[0]);
  }
}

function keepAllLogits(graph: Graph, nodes: readonly Node[], inputs: readonly Port[]): void {
  const counts = inputs.map(({ name }) => name).filter((name) => KEPT_LOGITS.test(name));
  const fromCount = graph.dependents(nodes, counts);
  const cut = nodes.find(({ op, inputs }) => op === 'Slice' && fromCount.has(graph.source(inputs[1])));
  if (cut) graph.redefine(cut.outputs[0], cut.inputs[0]);
}

/** Anything that still reads the export's mask or cache would let branches of the tree see each other. */
function requireOwnInputs(graph: Graph, nodes: readonly Node[], inputs: readonly Port[]): void {
  const read = new Set(nodes.flatMap((node) => node.inputs.map((name) => graph.source(name))));
  const left = inputs.find(({ name }) => read.has(name));
  if (left) throw new Unpackable(`it uses "${left.name}" in a way that we do not recognise`);
}

/** A model that reads no positions has them in a bias such as ALiBi, which went with its mask. */
function requirePositions(graph: Graph, nodes: readonly Node[]): void {
  const withoutShapes = nodes.filter(({ op }) => op !== 'Shape');
  if (!graph.dependents(withoutShapes, [input('positions')]).has(graph.source(LOGITS))) {
    throw new Unpackable('its attention mask carries its positions');
  }
}

/** Rotary tables bound the window, since an export may have cut them shorter than its config says. */
function shortestTable(graph: Graph, nodes: readonly Node[]): number {
  const tables = nodes.filter(({ op }) => op === 'RotaryEmbedding').map(({ inputs }) => graph.tensor(inputs[2]));
  return Math.min(...tables.map((table) => table?.dims[0] ?? Infinity));
}

function countParameters(graph: Graph, nodes: readonly Node[], embedding: Matrix, tied: boolean): number {
  const weights = nodes.filter(({ op }) => op !== 'RotaryEmbedding').flatMap(({ inputs }) => inputs);
  const loose = [...new Set(weights.map((name) => graph.tensor(name)))].map((tensor) =>
    tensor && isFloat(tensor.type) && tensor.dims.length > 0 ? elementCount(tensor.dims) : 0,
  );
  const matrices = [...nodes.flatMap(({ matrix }) => matrix ?? []), ...(tied ? [] : [embedding])];
  return [...loose, ...matrices.map(({ inputs, outputs }) => inputs * outputs)].reduce((sum, count) => sum + count, 0);
}

/** Turns a chat export into a packed decoder, or throws `Unpackable`. */
export function rewrite(file: OnnxFile, config: JsonObject): Decoder {
  const inputs = inputsOf(file.main);
  const state = inputs.find(({ name }) => !ORDINARY_INPUT.test(name) && !KEPT_LOGITS.test(name));
  if (state) throw new Unpackable(`a mask cannot keep sequences apart in its input "${state.name}"`);
  if (scoresDependOnNeighbours(file)) throw new Unpackable('dynamic int8 scores depend on what is packed beside them');
  const shape = shapeOf(config, inputs);
  const graph = toGraph(file);
  const live = (): Node[] => graph.nodesFor([LOGITS, ...poolIndices(shape).map(poolOutput)]);

  const embedding = extractEmbedding(graph, live(), shape.hiddenSize);
  keepAllLogits(graph, live(), inputs);
  fuseNorms(graph, live());
  new AttentionRewriter(graph, live(), shape, config).run();
  replacePositions(graph, live());
  markLinears(graph, live());

  const nodes = live();
  requireOwnInputs(graph, nodes, inputs);
  requirePositions(graph, nodes);
  const logitCount = file.main.output.map(toPort).find(({ name }) => name === LOGITS)?.dims[2];
  shape.vocabularySize = embedding.outputs;
  if (typeof logitCount === 'number' && logitCount !== embedding.outputs) {
    throw new Unpackable('its head and its embedding table differ in size');
  }
  shape.window = Math.min(shape.window, shortestTable(graph, nodes));
  const parameters = countParameters(graph, nodes, embedding, config.tie_word_embeddings !== false);
  tabulateRotations(graph, nodes, shape.window);
  return { graph, logits: LOGITS, embedding, shape, parameters, precision: precisionOf(file) };
}
