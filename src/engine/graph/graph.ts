import type { Matrix } from './matrix';
import { DataType, inlineTensor, smallValues, type Tensor } from './tensor';

/** A bare number is an integer. */
export type Attribute = number | number[] | string | { float: number } | { floats: number[] } | { tensor: Tensor };
export type Attributes = Record<string, Attribute>;

export const MICROSOFT = 'com.microsoft';
/** Not an ONNX operator: a product with `matrix`, until `lowerLinears` picks the operator that suits the device. */
export const LINEAR = 'Linear';

export interface Node {
  op: string;
  domain?: string;
  inputs: string[];
  outputs: string[];
  attributes: Attributes;
  matrix?: Matrix;
}

export interface Port {
  name: string;
  type: DataType;
  /** A string is a size known only at run time. */
  dims: (number | string)[];
}

/** A graph as values and the nodes that produce them. It has no order, so any value can be redefined in place. */
export class Graph {
  readonly constants = new Map<string, Tensor>();
  private readonly producers = new Map<string, Node>();
  private named = 0;

  constructor(readonly opset: number) {}

  /** Makes `node` the producer of its outputs, in place of any other. */
  insert(node: Node): void {
    for (const output of node.outputs) {
      if (output === '') continue;
      this.constants.delete(output);
      this.producers.set(output, node);
    }
  }

  /** `op` may be prefixed by its domain, as in `com.microsoft.RotaryEmbedding`. */
  addMany(outputCount: number, op: string, inputs: string[], attributes: Attributes = {}): string[] {
    const dot = op.lastIndexOf('.');
    const outputs = Array.from({ length: outputCount }, () => this.freshName());
    this.insert({ op: op.slice(dot + 1), domain: op.slice(0, Math.max(dot, 0)), inputs, outputs, attributes });
    return outputs;
  }

  add(op: string, inputs: string[], attributes: Attributes = {}): string {
    return this.addMany(1, op, inputs, attributes)[0];
  }

  linear(input: string, matrix: Matrix): string {
    const output = this.freshName();
    this.insert({ op: LINEAR, inputs: [input], outputs: [output], attributes: {}, matrix });
    return output;
  }

  /** From now on, whatever reads `name` gets `value`. */
  redefine(name: string, value: string): void {
    this.insert({ op: 'Identity', inputs: [value], outputs: [name], attributes: {} });
  }

  constant(tensor: Tensor): string {
    const name = this.freshName();
    this.constants.set(name, tensor);
    return name;
  }

  scalar(value: number): string {
    return this.shared(`pocket/float/${value}`, () => inlineTensor(DataType.FLOAT, [], Float32Array.of(value)));
  }

  integers(values: number[]): string {
    const make = (): Tensor => inlineTensor(DataType.INT64, [values.length], BigInt64Array.from(values, BigInt));
    return this.shared(`pocket/integers/${values.join()}`, make);
  }

  reshape(input: string, dims: number[]): string {
    return this.add('Reshape', [input, this.integers(dims)]);
  }

  transpose(input: string, perm: number[]): string {
    return this.add('Transpose', [input], { perm });
  }

  scale(input: string, factor: number): string {
    return factor === 1 ? input : this.add('Mul', [input, this.scalar(factor)]);
  }

  /** Cuts the last axis into parts of these sizes. */
  split(input: string, sizes: number[]): string[] {
    return this.addMany(sizes.length, 'Split', [input, this.integers(sizes)], { axis: -1 });
  }

  /** Bounds values smoothly to within ±cap. */
  softcap(input: string, cap: number | undefined): string {
    return cap ? this.scale(this.add('Tanh', [this.scale(input, 1 / cap)]), cap) : input;
  }

  /** Follows `Identity` nodes back to the value that they pass on. */
  source(name: string): string {
    let node = this.producers.get(name);
    for (let hops = this.producers.size; node?.op === 'Identity' && hops > 0; hops--) {
      name = node.inputs[0];
      node = this.producers.get(name);
    }
    return name;
  }

  /** The node that produces a value, if it is one of `ops`, or any where none is given. */
  producer(name: string | undefined, ...ops: string[]): Node | undefined {
    const node = name === undefined ? undefined : this.producers.get(this.source(name));
    return node && (ops.length === 0 || ops.includes(node.op)) ? node : undefined;
  }

  tensor(name: string | undefined): Tensor | undefined {
    return name === undefined ? undefined : this.constants.get(this.source(name));
  }

  /** The value of a constant that has a single element. */
  number(name: string | undefined): number | undefined {
    const values = smallValues(this.tensor(name));
    return values?.length === 1 ? values[0] : undefined;
  }

  /** The nodes that these values need, each after those that it reads from. */
  nodesFor(values: readonly string[]): Node[] {
    const ordered: Node[] = [];
    const entered = new Set<Node>();
    // A stack of our own, since a deep model would overflow the call stack.
    const stack: { node: Node; next: number }[] = [];
    const enter = (name: string): void => {
      const node = this.producer(name);
      if (!node || entered.has(node)) return;
      entered.add(node);
      stack.push({ node, next: 0 });
    };
    for (const value of values) {
      enter(value);
      for (let top = stack.at(-1); top; top = stack.at(-1)) {
        if (top.next < top.node.inputs.length) enter(top.node.inputs[top.next++]);
        else ordered.push(...stack.splice(-1).map(({ node }) => node));
      }
    }
    return ordered;
  }

  /** The values among the nodes' outputs that depend on any of `sources`, and the sources themselves. */
  dependents(nodes: readonly Node[], sources: readonly string[]): Set<string> {
    const found = new Set(sources);
    for (const { inputs, outputs } of nodes) {
      if (!inputs.some((input) => found.has(this.source(input)))) continue;
      for (const output of outputs) if (output !== '') found.add(output);
    }
    return found;
  }

  private shared(name: string, make: () => Tensor): string {
    if (!this.constants.has(name)) this.constants.set(name, make());
    return name;
  }

  private freshName(): string {
    return `pocket/${this.named++}`;
  }
}

export function numberAttribute(node: Node, name: string, fallback: number): number {
  const value = node.attributes[name];
  if (typeof value === 'number') return value;
  return typeof value === 'object' && 'float' in value ? value.float : fallback;
}
