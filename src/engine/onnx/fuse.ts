import { input } from '../graph/contract';
import { MICROSOFT, type Graph, type Node } from '../graph/graph';
import { smallValues } from '../graph/tensor';
import { behind, hasPerm, operand, uncast } from './match';

/**
 * Replaces PyTorch's spelling of RMS norm, gains * (x * (1 / sqrt(mean(x²) + ε))), by the one operator.
 * The runtime's own fusion knows only the form that divides x.
 */
export function fuseNorms(graph: Graph, nodes: readonly Node[]): void {
  for (const node of nodes) {
    const normalised = node.op === 'Mul' ? operand(graph, node, 'Mul') : undefined;
    const inverse = operand(graph, normalised?.node, 'Div');
    const shifted = behind(graph, behind(graph, inverse?.node.inputs[1], 'Sqrt')?.inputs[0], 'Add');
    const mean = operand(graph, shifted, 'ReduceMean');
    const square = behind(graph, mean?.node.inputs[0], 'Pow');
    if (!normalised || !inverse || !mean || !square) continue;
    const epsilon = graph.number(mean.other);
    const axes = mean.node.attributes.axes ?? smallValues(graph.tensor(mean.node.inputs[1]));
    const isNorm =
      graph.number(inverse.node.inputs[0]) === 1 &&
      graph.number(square.inputs[1]) === 2 &&
      String(axes) === '-1' &&
      uncast(graph, square.inputs[0]) === uncast(graph, inverse.other) &&
      graph.tensor(uncast(graph, normalised.other))?.dims.length === 1;
    if (!isNorm || epsilon === undefined) continue;
    const attributes = { axis: -1, epsilon: { float: epsilon } };
    const inputs = [inverse.other, normalised.other];
    graph.redefine(node.outputs[0], graph.add('SimplifiedLayerNormalization', inputs, attributes));
  }
}

const SWAP_TOKENS_AND_HEADS = [0, 2, 1, 3];

/** Turns [1, heads, tokens, head size] values, as PyTorch's attention has them, back into one row a token. */
export class TokenRows {
  private readonly tables = new Map<string, string>();

  constructor(
    private readonly graph: Graph,
    private readonly headSize: number,
  ) {}

  /** Undoes the export's own transpose where it can, which also drops the shape arithmetic before it. */
  of(value: string, heads: number): string {
    const { graph } = this;
    const node = behind(graph, value);
    if (node && hasPerm(node, SWAP_TOKENS_AND_HEADS)) return this.unshaped(node.inputs[0]);
    if (node?.op === 'SimplifiedLayerNormalization') {
      const rows = graph.reshape(this.of(node.inputs[0], heads), [-1, this.headSize]);
      return graph.add(node.op, [rows, node.inputs[1]], node.attributes);
    }
    return (node?.op === 'Add' && this.rotated(node, heads)) || graph.transpose(value, SWAP_TOKENS_AND_HEADS);
  }

  private unshaped(value: string): string {
    return behind(this.graph, value, 'Reshape')?.inputs[0] ?? value;
  }

  /** x * cos + concat(-second half of x, first half of x) * sin, as one operator. */
  private rotated(sum: Node, heads: number): string | undefined {
    const { graph, headSize } = this;
    const [straight, turned] = sum.inputs.map((term) => behind(graph, term, 'Mul'));
    const halves = behind(graph, turned?.inputs[0], 'Concat');
    const second = behind(graph, behind(graph, halves?.inputs[0], 'Neg')?.inputs[0], 'Slice');
    if (!straight || !turned || !second || halves?.inputs.length !== 2) return undefined;
    const [x, cosines] = straight.inputs;
    if (uncast(graph, second.inputs[0]) !== uncast(graph, x)) return undefined;
    const rows = graph.reshape(this.of(x, heads), [1, -1, heads * headSize]);
    const inputs = [rows, input('row_indices'), this.table(cosines), this.table(turned.inputs[1])];
    return graph.add(`${MICROSOFT}.RotaryEmbedding`, inputs, { num_heads: heads, rotary_embedding_dim: headSize });
  }

  /** The export's values for this call's tokens. Their two halves are equal, and the operator takes one. */
  private table(waves: string): string {
    const { graph, headSize } = this;
    const source = graph.source(graph.producer(waves, 'Unsqueeze')?.inputs[0] ?? waves);
    const table =
      this.tables.get(source) ?? graph.split(graph.reshape(source, [-1, headSize]), [headSize / 2, headSize / 2])[0];
    this.tables.set(source, table);
    return table;
  }
}
