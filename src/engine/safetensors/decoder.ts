import type { JsonObject, SafetensorsWeights } from '../../core/model-files';
import { packedShape, slidingWindow, unsupportedOption } from '../config';
import { TreeAttention } from '../graph/attention';
import { input, type PackedShape } from '../graph/contract';
import { Graph, MICROSOFT } from '../graph/graph';
import { denseMatrix, type Matrix } from '../graph/matrix';
import type { Decoder } from '../graph/pack';
import { rotaryTables } from '../graph/rotary-tables';
import { computedTensor, readFloats, type Tensor } from '../graph/tensor';
import { Checkpoint, readSafetensors } from './checkpoint';
import { requireFamily, withDefaultSizes, type Family } from './families';
import { mergeAdapter } from './lora';
import { describeRotary } from './rotary';

const OPSET = 21;

/** Writes a family's decoder into a graph, taking each weight from the checkpoint as it goes. */
class DecoderBuilder {
  private readonly graph = new Graph(OPSET);
  private readonly attention: TreeAttention;
  /** By whether the layer attends locally. */
  private readonly rotations = new Map<boolean, { tables: string[]; size: number }>();

  constructor(
    private readonly config: JsonObject,
    private readonly family: Family,
    private readonly shape: PackedShape,
    private readonly checkpoint: Checkpoint,
  ) {
    this.attention = new TreeAttention(this.graph, shape);
  }

  build(): Decoder {
    const { graph, family, shape } = this;
    let hidden = graph.scale(input('embeddings'), family.embeddingScale ?? 1);
    if (family.positionEmbedding) {
      const table = this.checkpoint.take(`${family.positionEmbedding}.weight`, [shape.positions, shape.hiddenSize]);
      hidden = graph.add('Add', [hidden, graph.add('Gather', [graph.constant(table), input('positions')])]);
    }
    for (let layer = 0; layer < shape.layers; layer++) hidden = this.layer(hidden, layer);
    const head = graph.linear(this.norm(hidden, family.finalNorm), this.table(family.head));
    const logits = graph.softcap(graph.scale(head, family.logitScale ?? 1), family.logitSoftcap);
    const embedding = this.table(family.embedding);
    return { graph, logits, embedding, shape, parameters: this.checkpoint.close() };
  }

  private table(name: string): Matrix {
    const { vocabularySize, hiddenSize } = this.shape;
    return denseMatrix(this.checkpoint.take(`${name}.weight`, [vocabularySize, hiddenSize]), false);
  }

  private layer(hidden: string, layer: number): string {
    const { graph, family } = this;
    const names = family.layer;
    const prefix = `${family.layerPrefix}.${layer}.`;
    const norm = (value: string, name?: string): string => (name ? this.norm(value, prefix + name) : value);
    const plus = (residual: string, update: string): string =>
      graph.add('Add', [residual, graph.scale(update, family.residualScale ?? 1)]);

    const attended = this.attend(norm(hidden, names.attentionNorm), prefix, layer);
    const middle = plus(hidden, norm(attended, names.attentionOutputNorm));
    const expanded = this.mlp(norm(family.parallel ? hidden : middle, names.mlpNorm), prefix);
    return plus(middle, norm(expanded, names.mlpOutputNorm));
  }

  private attend(hidden: string, prefix: string, layer: number): string {
    const { graph, family } = this;
    const { heads, keyHeads, headSize, hiddenSize } = this.shape;
    const names = family.layer;
    const window = slidingWindow(this.config, layer);
    const sizes = [heads, keyHeads, keyHeads].map((count) => count * headSize);
    let projected: string[];
    if (family.interleavedHeads) {
      const fused = this.linear(hidden, prefix + names.projections[0], hiddenSize, 3 * sizes[0]);
      projected = graph
        .split(graph.reshape(fused, [-1, 3 * headSize]), [headSize, headSize, headSize])
        .map((part) => graph.reshape(part, [1, -1, sizes[0]]));
    } else {
      projected = this.project(hidden, prefix, names.projections, sizes);
    }
    const place = (value: string, count: number, normName?: string): string => {
      const width = family.normsAcrossHeads ? count * headSize : headSize;
      if (normName) {
        value = graph.reshape(this.norm(graph.reshape(value, [-1, width]), prefix + normName, width), [
          1,
          -1,
          count * headSize,
        ]);
      }
      return family.positionEmbedding ? value : this.rotate(value, count, window !== undefined);
    };
    const mixed = this.attention.add({
      query: place(projected[0], heads, names.queryNorm),
      key: place(projected[1], keyHeads, names.keyNorm),
      value: projected[2],
      scale: family.attentionScale(layer),
      slidingWindow: window,
    });
    return this.linear(mixed, prefix + names.output, sizes[0], hiddenSize);
  }

  private rotate(value: string, heads: number, local: boolean): string {
    const { graph, shape } = this;
    let rotation = this.rotations.get(local);
    if (!rotation) {
      const rotary = describeRotary(this.config, this.family, shape, local);
      shape.window = Math.min(shape.window, rotary.maxPositions);
      const frequencies = computedTensor([rotary.frequencies.length], async () =>
        Float32Array.from(rotary.frequencies),
      );
      const tables = rotaryTables(frequencies, shape.window, rotary.amplitude).map((table) => graph.constant(table));
      rotation = { tables, size: 2 * rotary.frequencies.length };
      this.rotations.set(local, rotation);
    }
    const attributes = { num_heads: heads, rotary_embedding_dim: rotation.size };
    return graph.add(`${MICROSOFT}.RotaryEmbedding`, [value, input('positions'), ...rotation.tables], attributes);
  }

  private mlp(hidden: string, prefix: string): string {
    const { gated, innerSize, layer: names } = this.family;
    const [first, up] = this.project(hidden, prefix, names.expansions, gated ? [innerSize, innerSize] : [innerSize]);
    const activated = this.activate(first);
    const inner = gated ? this.graph.add('Mul', [activated, up]) : activated;
    return this.linear(inner, prefix + names.contraction, innerSize, this.shape.hiddenSize);
  }

  private activate(value: string): string {
    switch (this.family.activation) {
      case 'silu':
      case 'swish':
        return this.graph.add(`${MICROSOFT}.QuickGelu`, [value], { alpha: { float: 1 } });
      case 'gelu':
        return this.graph.add('Gelu', [value]);
      case 'gelu_new':
      case 'gelu_fast':
      case 'gelu_pytorch_tanh':
        return this.graph.add('Gelu', [value], { approximate: 'tanh' });
      case 'relu':
        return this.graph.add('Relu', [value]);
      default:
        throw unsupportedOption('hidden_act', this.family.activation);
    }
  }

  /** Products of the given sizes, from a module each or from a single fused one. */
  private project(hidden: string, prefix: string, modules: string[], sizes: number[]): string[] {
    const linear = (module: string, size: number): string =>
      this.linear(hidden, prefix + module, this.shape.hiddenSize, size);
    if (modules.length === sizes.length) return modules.map((module, index) => linear(module, sizes[index]));
    const total = sizes.reduce((sum, size) => sum + size);
    return this.graph.split(linear(modules[0], total), sizes);
  }

  private linear(value: string, module: string, inputs: number, outputs: number): string {
    const { graph, checkpoint } = this;
    const inputsFirst = this.family.inputsFirst ?? false;
    const weight = checkpoint.take(`${module}.weight`, inputsFirst ? [inputs, outputs] : [outputs, inputs]);
    const product = graph.linear(value, denseMatrix(weight, inputsFirst));
    if (!checkpoint.has(`${module}.bias`)) return product;
    return graph.add('Add', [product, graph.constant(checkpoint.take(`${module}.bias`, [outputs]))]);
  }

  private norm(value: string, module: string, size = this.shape.hiddenSize): string {
    const { graph, checkpoint, family } = this;
    const stored = checkpoint.take(`${module}.weight`, [size]);
    const fromOne = computedTensor([size], async () => (await readFloats(stored)).map((gain) => 1 + gain));
    const gains = graph.constant(family.norm === 'rms-from-one' ? fromOne : stored);
    const attributes = { axis: -1, epsilon: { float: family.normEpsilon } };
    if (family.norm !== 'layer') return graph.add('SimplifiedLayerNormalization', [value, gains], attributes);
    const bias = graph.constant(checkpoint.take(`${module}.bias`, [size]));
    return graph.add('LayerNormalization', [value, gains, bias], attributes);
  }
}

/** A tied pair is saved once, under either name. */
function tie(weights: Map<string, Tensor>, family: Family): void {
  const names = [family.embedding, family.head].map((module) => `${module}.weight`);
  const table = weights.get(names[0]) ?? weights.get(names[1]);
  for (const name of names) if (table && !weights.has(name)) weights.set(name, table);
}

export async function buildDecoder(saved: JsonObject, { shards, adapter }: SafetensorsWeights): Promise<Decoder> {
  const describe = requireFamily(saved);
  const config = withDefaultSizes(saved);
  const shape = packedShape(config);
  const family = describe(config, shape);
  const weights = new Map((await Promise.all(shards.map(readSafetensors))).flatMap((shard) => [...shard]));
  // Before the adapter, which may change one of the pair and leave the other.
  if (config.tie_word_embeddings ?? family.tiedByDefault) tie(weights, family);
  if (adapter) {
    mergeAdapter(weights, await readSafetensors(adapter.weights), adapter.config, !!family.inputsFirst);
    // An adapter that was trained with added tokens brings longer tables.
    shape.vocabularySize = weights.get(`${family.embedding}.weight`)?.dims[0] ?? shape.vocabularySize;
  }
  return new DecoderBuilder(config, family, shape, new Checkpoint(weights)).build();
}
