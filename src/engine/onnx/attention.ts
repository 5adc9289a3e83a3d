import type { JsonObject } from '../../core/model-files';
import { slidingWindow, unexplainedWindow } from '../config';
import { TreeAttention } from '../graph/attention';
import { input, type PackedShape } from '../graph/contract';
import { MICROSOFT, numberAttribute, type Graph, type Node } from '../graph/graph';
import { TokenRows } from './fuse';
import { behind, hasPerm, uncast } from './match';
import { Unpackable } from './read';

const unknownAttention = (): Unpackable => new Unpackable('its attention has a form that we do not recognise');

/** A value without the scalars that multiply and divide it. */
interface Scaled {
  value: string;
  factor: number;
  /** Scalars that the graph computes from shapes. */
  computed: { op: string; by: string }[];
}

/** Replaces each kind of attention in an export by tree attention. It follows edges, since names differ. */
export class AttentionRewriter {
  private readonly attention: TreeAttention;
  private readonly rows: TokenRows;
  /** The values that depend on the tokens themselves, and not only on how many there are. */
  private readonly activations: Set<string>;

  constructor(
    private readonly graph: Graph,
    private readonly nodes: readonly Node[],
    private readonly shape: PackedShape,
    private readonly config: JsonObject,
  ) {
    this.attention = new TreeAttention(graph, shape);
    this.rows = new TokenRows(graph, shape.headSize);
    const withoutShapes = nodes.filter(({ op }) => op !== 'Shape');
    this.activations = graph.dependents(withoutShapes, [input('embeddings')]);
  }

  run(): void {
    for (const node of this.nodes) {
      if (node.op === 'GroupQueryAttention') this.groupQuery(node);
      else if (node.op === 'MultiHeadAttention') this.multiHead(node);
      else if (node.op === 'Transpose') this.spelledOut(node);
    }
    if (this.attention.layers !== this.shape.layers) throw unknownAttention();
  }

  private groupQuery(node: Node): void {
    const { graph } = this;
    const { heads, keyHeads, headSize } = this.shape;
    // The bias, input 10, only hides padding, of which we have none.
    const [packed, separateKey, separateValue, , , , , cosines, sines, , , ...extras] = node.inputs;
    const sizesAgree =
      numberAttribute(node, 'num_heads', 0) === heads && numberAttribute(node, 'kv_num_heads', 0) === keyHeads;
    if (!sizesAgree || extras.some(Boolean) || numberAttribute(node, 'smooth_softmax', 0) > 0) throw unknownAttention();
    const sizes = [heads, keyHeads, keyHeads].map((count) => count * headSize);
    const [query, key, value] = separateKey ? [packed, separateKey, separateValue] : graph.split(packed, sizes);
    const rotate = (rows: string, count: number): string => {
      if (!numberAttribute(node, 'do_rotary', 0)) return rows;
      const pairs = graph.tensor(uncast(graph, cosines))?.dims[1];
      if (pairs === undefined) throw unknownAttention();
      const interleaved = numberAttribute(node, 'rotary_interleaved', 0);
      const attributes = { num_heads: count, rotary_embedding_dim: 2 * pairs, interleaved };
      return graph.add(`${MICROSOFT}.RotaryEmbedding`, [rows, input('positions'), cosines, sines], attributes);
    };
    const window = numberAttribute(node, 'local_window_size', -1);
    const mixed = this.attention.add({
      query: rotate(query, heads),
      key: rotate(key, keyHeads),
      value,
      scale: this.scaleOf(node),
      softcap: numberAttribute(node, 'softcap', 0),
      slidingWindow: window > 0 ? window : undefined,
    });
    graph.redefine(node.outputs[0], mixed);
  }

  private multiHead(node: Node): void {
    const { graph } = this;
    const [query, key, value, bias] = node.inputs;
    if (!key || !value || bias) throw unknownAttention();
    // With fewer key heads, the export joins its cache and repeats the heads before the operator.
    const fresh = (rows: string): string => {
      const transpose = behind(graph, behind(graph, rows, 'Reshape')?.inputs[0], 'Transpose');
      return transpose ? this.freshRows(transpose.inputs[0]) : rows;
    };
    const layer = { query, key: fresh(key), value: fresh(value), scale: this.scaleOf(node) };
    graph.redefine(node.outputs[0], this.attention.add({ ...layer, slidingWindow: this.configuredWindow() }));
  }

  /** softmax(query * keys + mask) * values, found from the transpose that follows it. */
  private spelledOut(transpose: Node): void {
    const { graph } = this;
    const { heads, headSize } = this.shape;
    const mixing = hasPerm(transpose, [0, 2, 1, 3]) ? behind(graph, transpose.inputs[0], 'MatMul') : undefined;
    // A row that sees nothing is guarded against NaN, but each of ours sees itself.
    const guard = behind(graph, mixing?.inputs[0], 'Where');
    const softmax = behind(graph, guard?.inputs[2] ?? mixing?.inputs[0], 'Softmax');
    if (!mixing || !softmax) return;

    let scores = this.unscaled(this.unmasked(softmax.inputs[0]));
    const tanh = behind(graph, scores.value, 'Tanh');
    const softcap = tanh && scores.factor;
    if (tanh) scores = this.unscaled(tanh.inputs[0]);
    const product = behind(graph, scores.value, 'MatMul');
    if (!product) throw unknownAttention();
    const query = this.unscaled(product.inputs[0]);
    const turnedKeys = this.unscaled(product.inputs[1]);
    const turn = behind(graph, turnedKeys.value, 'Transpose');
    if (!turn) throw unknownAttention();
    const keys = this.unscaled(turn.inputs[0]);
    const parts = [scores, query, turnedKeys, keys];

    const key = hasPerm(turn, [0, 2, 3, 1]) ? keys.value : this.freshRows(keys.value);
    const mixed = this.attention.add({
      query: parts
        .flatMap(({ computed }) => computed)
        .reduce((rows, { op, by }) => graph.add(op, [rows, by]), this.rows.of(query.value, heads)),
      key,
      value: this.freshRows(mixing.inputs[1]),
      scale: parts.reduce((scale, { factor }) => scale * factor, softcap ?? 1),
      softcap,
      slidingWindow: this.configuredWindow(),
    });
    graph.redefine(transpose.outputs[0], graph.reshape(mixed, [1, -1, heads, headSize]));
    // Giving the merged heads directly leaves the shape arithmetic for them unused.
    const merge = this.nodes.find(({ op, inputs }) => op === 'Reshape' && inputs[0] === transpose.outputs[0]);
    if (merge && graph.producer(merge.inputs[1], 'Concat')?.inputs.length === 3)
      graph.redefine(merge.outputs[0], mixed);
  }

  private scaleOf(node: Node): number {
    return numberAttribute(node, 'scale', 0) || this.shape.headSize ** -0.5;
  }

  /** Where the graph spells its window out in mask arithmetic, the config says it plainly. */
  private configuredWindow(): number | undefined {
    const option = unexplainedWindow(this.config);
    if (option) throw new Unpackable(`we cannot tell which of its layers "${option}" applies to`);
    return slidingWindow(this.config, this.attention.layers);
  }

  private isActivation(value: string): boolean {
    return this.activations.has(this.graph.source(value));
  }

  private unmasked(value: string): string {
    const node = behind(this.graph, value, 'Add', 'Where', 'Max');
    const scores = node?.inputs.filter((each) => this.isActivation(each)) ?? [];
    return scores.length === 1 ? this.unmasked(scores[0]) : value;
  }

  private unscaled(value: string): Scaled {
    const node = behind(this.graph, value, 'Mul', 'Div');
    const [inner, by] =
      node?.op === 'Mul' && !this.isActivation(node.inputs[0]) ? node.inputs.toReversed() : (node?.inputs ?? []);
    if (!node || this.isActivation(by)) return { value, factor: 1, computed: [] };
    const scaled = this.unscaled(inner);
    const constant = this.graph.number(uncast(this.graph, by));
    if (constant === undefined) scaled.computed.push({ op: node.op, by });
    else scaled.factor *= node.op === 'Mul' ? constant : 1 / constant;
    return scaled;
  }

  /** This call's keys or values, from behind the repeating of heads and the joining of the cache. */
  private freshRows(value: string): string {
    const { graph } = this;
    const expand = behind(graph, behind(graph, value, 'Reshape')?.inputs[0], 'Expand');
    const joined = behind(graph, expand?.inputs[0], 'Unsqueeze')?.inputs[0] ?? value;
    const concat = behind(graph, joined, 'Concat');
    if (concat && !this.isActivation(concat.inputs[0])) {
      // Whatever else reads the joined value wants only its head size.
      graph.redefine(concat.outputs[0], concat.inputs[1]);
    }
    return this.rows.of(joined, this.shape.keyHeads);
  }
}
