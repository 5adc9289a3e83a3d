import type { Graph, Node } from '../graph/graph';
import { DataType } from '../graph/tensor';

/** Looks through casts to float, which do nothing once a graph's floats are all fp32. */
export function uncast(graph: Graph, value: string): string {
  const cast = graph.producer(value, 'Cast');
  return cast?.attributes.to === DataType.FLOAT ? uncast(graph, cast.inputs[0]) : graph.source(value);
}

/** The node behind a float value, if it is one of `ops`. */
export function behind(graph: Graph, value: string | undefined, ...ops: string[]): Node | undefined {
  return value === undefined ? undefined : graph.producer(uncast(graph, value), ...ops);
}

/** For a node whose two inputs may come in either order: the one made by `op`, and the other. */
export function operand(graph: Graph, node: Node | undefined, op: string): { node: Node; other: string } | undefined {
  for (const index of node ? [0, 1] : []) {
    const found = behind(graph, node?.inputs[index], op);
    if (node && found) return { node: found, other: node.inputs[1 - index] };
  }
  return undefined;
}

export const hasPerm = (node: Node | undefined, perm: number[]): boolean =>
  node?.op === 'Transpose' && String(node.attributes.perm) === String(perm);
