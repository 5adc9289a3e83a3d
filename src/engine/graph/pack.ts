import type { WeightFacts } from '../token-model';
import { INPUTS, input, poolInput, poolOutput, SCORES } from './contract';
import type { InputName, PackedFile, PackedShape } from './contract';
import type { Graph, Port } from './graph';
import { addScores } from './head';
import { lowerLinears } from './linear';
import { openRows, type Matrix } from './matrix';
import { serialise } from './serialise';
import { DataType } from './tensor';

/** What a front end hands over: a decoder from embeddings to logits, with tree attention in every layer. */
export interface Decoder extends WeightFacts {
  graph: Graph;
  logits: string;
  embedding: Matrix;
  shape: PackedShape;
}

export const poolIndices = ({ layers }: PackedShape): number[] => Array.from({ length: 2 * layers }, (_, pool) => pool);

/** Adds the scoring head and chooses operators. `widen`: whether quantised weights become fp32. */
export function finishGraph({ graph, logits, shape }: Decoder, widen: boolean): { inputs: Port[]; outputs: Port[] } {
  const { hiddenSize, keyHeads, headSize } = shape;
  const pools = poolIndices(shape);
  const floats = (name: string, ...dims: Port['dims']): Port => ({ name, type: DataType.FLOAT, dims });
  const sizes: Record<string, number> = { hidden: hiddenSize, key_heads: keyHeads };
  const inputs = Object.entries(INPUTS).map(([name, { type, dims }]): Port => {
    return { name: input(name as InputName), type, dims: dims.map((dim) => sizes[dim] ?? dim) };
  });
  inputs.push(...pools.map((pool) => floats(poolInput(pool), keyHeads, 'slots', headSize)));
  const outputs = pools.map((pool) => floats(poolOutput(pool), keyHeads, 'slots', headSize));

  addScores(graph, logits, shape.vocabularySize, pools.map(poolOutput));
  lowerLinears(graph, graph.nodesFor([SCORES]), widen);
  return { inputs, outputs: [floats(SCORES, 'scores'), ...outputs] };
}

export async function pack(decoder: Decoder, widen: boolean): Promise<PackedFile> {
  const { inputs, outputs } = finishGraph(decoder, widen);
  const embed = await openRows(decoder.embedding);
  return { ...(await serialise(decoder.graph, inputs, outputs)), shape: decoder.shape, embed };
}
