import { input } from '../graph/contract';
import type { Graph, Node } from '../graph/graph';
import { rotaryTables } from '../graph/rotary-tables';
import { behind, hasPerm, uncast } from './match';

function unshaped(graph: Graph, value: string): string {
  const node = behind(graph, value, 'Expand', 'Unsqueeze', 'Reshape');
  return node ? unshaped(graph, node.inputs[0]) : uncast(graph, value);
}

/**
 * Replaces the cosines and sines of PyTorch's rotary angles, concat(a, a) with a = frequencies * positions, by tables.
 * WebGPU promises its own only to 0.0005, and nothing at all past π.
 */
export function tabulateRotations(graph: Graph, nodes: readonly Node[], window: number): void {
  for (const { op, inputs, outputs } of nodes) {
    const wave = ['Cos', 'Sin'].indexOf(op);
    const halves = (wave < 0 ? undefined : behind(graph, inputs[0], 'Concat'))?.inputs ?? [];
    if (halves.length !== 2 || uncast(graph, halves[0]) !== uncast(graph, halves[1])) continue;
    const turn = behind(graph, halves[0]);
    const product = hasPerm(turn, [0, 2, 1]) ? behind(graph, turn?.inputs[0], 'MatMul') : undefined;
    const [source, positions] = product?.inputs.map((factor) => unshaped(graph, factor)) ?? [];
    const frequencies = graph.tensor(source);
    if (!frequencies || positions !== input('positions')) continue;
    const half = graph.add('Gather', [graph.constant(rotaryTables(frequencies, window)[wave]), positions]);
    graph.redefine(outputs[0], graph.add('Concat', [half, half], { axis: -1 }));
  }
}
