import type { ModelShape } from '../../core/model-shape';
import { input, poolInput, poolOutput } from './contract';
import type { Graph } from './graph';

export interface AttentionLayer {
  /** Each with a token's heads side by side, token after token, and already rotated. */
  query: string;
  key: string;
  value: string;
  scale: number;
  softcap?: number;
  /** A token sees this many positions, its own included. */
  slidingWindow?: number;
}

type KeyKind = 'shared' | 'own';

/** Finite, so that multiplying it by 0 is harmless. */
const HIDDEN = -1e30;

/** Writes tree attention into a graph, one layer at a time. `contract.ts` explains blocks and shared keys. */
export class TreeAttention {
  layers = 0;
  private readonly masks = new Map<number | undefined, string>();

  constructor(
    private readonly graph: Graph,
    private readonly shape: Pick<ModelShape, 'heads' | 'keyHeads' | 'headSize'>,
  ) {}

  /** Returns [1, tokens, heads * head size]. */
  add(layer: AttentionLayer): string {
    const { graph } = this;
    const { heads, keyHeads, headSize } = this.shape;
    const keys = this.gather(2 * this.layers, layer.key);
    const values = this.gather(2 * this.layers + 1, layer.value);
    this.layers++;

    // The heads of a group become extra queries, so keys are never repeated.
    const byKeyHead = (value: string): string => graph.reshape(value, [-1, (heads / keyHeads) * headSize]);
    const blocks = graph.add('Gather', [byKeyHead(graph.scale(layer.query, layer.scale)), input('into_blocks')]);
    const query = graph.reshape(blocks, [0, 0, -1, headSize]);
    const product = (left: string, right: string): string => graph.add('MatMul', [left, right]);
    const withShared = (left: string, right: string): string => {
      const together = graph.add('Reshape', [left, input('shared_layout')]);
      return graph.add('Reshape', [product(together, right), input('block_layout')]);
    };
    const turned = (value: string): string => graph.transpose(value, [0, 1, 3, 2]);

    const parts = [withShared(query, turned(keys.shared)), product(query, turned(keys.own))];
    const scores = graph.softcap(graph.add('Concat', parts, { axis: 3 }), layer.softcap);
    const weights = graph.add('Softmax', [graph.add('Add', [scores, this.mask(layer.slidingWindow)])], { axis: -1 });
    const [sharedWeights, ownWeights] = graph.addMany(2, 'Split', [weights, input('key_counts')], { axis: 3 });
    const mixed = graph.add('Add', [withShared(sharedWeights, values.shared), product(ownWeights, values.own)]);
    return graph.reshape(graph.add('Gather', [byKeyHead(mixed), input('out_of_blocks')]), [1, -1, heads * headSize]);
  }

  /** Returns [key heads, 1, shared, head size] and [key heads, blocks, own, head size]. */
  private gather(pool: number, fresh: string): Record<KeyKind, string> {
    const { graph } = this;
    const { keyHeads, headSize } = this.shape;
    const inputs = [poolInput(pool), input('new_slots'), graph.reshape(fresh, [-1, keyHeads, headSize])];
    graph.insert({ op: 'ScatterND', inputs, outputs: [poolOutput(pool)], attributes: {} });
    const take = (kind: KeyKind): string =>
      graph.add('Gather', [poolOutput(pool), input(`${kind}_slots`)], { axis: 1 });
    return { shared: take('shared'), own: take('own') };
  }

  /** Built from small inputs by float arithmetic alone, which every device runs itself. */
  private mask(slidingWindow: number | undefined): string {
    const known = this.masks.get(slidingWindow);
    if (known) return known;
    const { graph } = this;
    const excess = (value: string, limit: string): string => graph.add('Relu', [graph.add('Sub', [value, limit])]);
    const hidden = (kind: KeyKind): string => {
      const outsideRun = graph.add('Add', [
        excess(input(`${kind}_first_rows`), input('query_rows')),
        excess(input('query_rows'), input(`${kind}_last_rows`)),
      ]);
      if (slidingWindow === undefined) return outsideRun;
      const ages = graph.add('Sub', [input('query_positions'), input(`${kind}_positions`)]);
      return graph.add('Add', [outsideRun, excess(ages, graph.scalar(slidingWindow - 1))]);
    };
    const mask = graph.scale(graph.add('Concat', [hidden('shared'), hidden('own')], { axis: 2 }), HIDDEN);
    this.masks.set(slidingWindow, mask);
    return mask;
  }
}
