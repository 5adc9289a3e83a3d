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

/** Finite, so that multiplying it by 0 is harmless. */
const HIDDEN = -1e30;

/** Writes tree attention into a graph, one layer at a time. `contract.ts` explains shared and private keys. */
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
    const group = heads / keyHeads;
    const keys = this.gather(2 * this.layers, layer.key);
    const values = this.gather(2 * this.layers + 1, layer.value);
    this.layers++;

    // The heads of a group become extra rows, so keys are never repeated.
    const scaled = graph.reshape(graph.scale(layer.query, layer.scale), [-1, keyHeads, group * headSize]);
    const query = graph.transpose(scaled, [1, 0, 2]);
    const together = (value: string, width: number): string => graph.reshape(value, [keyHeads, 1, -1, width]);
    const byToken = (value: string, width: number): string => graph.reshape(value, [keyHeads, -1, group, width]);
    const product = (left: string, right: string): string => graph.add('MatMul', [left, right]);
    const SAME_WIDTH = 0;

    const sharedScores = product(together(query, headSize), graph.transpose(keys.shared, [0, 1, 3, 2]));
    const privateScores = product(byToken(query, headSize), graph.transpose(keys.private, [0, 1, 3, 2]));
    const scores = graph.add('Concat', [byToken(sharedScores, SAME_WIDTH), privateScores], { axis: 3 });
    const masked = graph.add('Add', [graph.softcap(scores, layer.softcap), this.mask(layer.slidingWindow)]);
    const weights = graph.add('Softmax', [masked], { axis: -1 });
    const [sharedWeights, privateWeights] = graph.addMany(2, 'Split', [weights, input('key_counts')], { axis: 3 });

    const fromShared = byToken(product(together(sharedWeights, SAME_WIDTH), values.shared), headSize);
    const mixed = graph.add('Add', [fromShared, product(privateWeights, values.private)]);
    const byHead = graph.reshape(mixed, [keyHeads, -1, group * headSize]);
    return graph.reshape(graph.transpose(byHead, [1, 0, 2]), [1, -1, heads * headSize]);
  }

  /** Returns [key heads, 1, shared, head size] and [key heads, tokens, private, head size]. */
  private gather(pool: number, fresh: string): { shared: string; private: string } {
    const { graph } = this;
    const { keyHeads, headSize } = this.shape;
    const rows = graph.reshape(fresh, [-1, keyHeads, headSize]);
    graph.redefine(poolOutput(pool), rows);
    const cached = graph.add('Gather', [poolInput(pool), input('shared_slots')]);
    const shared = graph.add('Concat', [cached, graph.transpose(rows, [1, 0, 2])], { axis: 1 });
    return {
      shared: graph.reshape(shared, [keyHeads, 1, -1, headSize]),
      private: graph.add('Gather', [poolInput(pool), input('private_slots')]),
    };
  }

  /** Built from small inputs by float arithmetic alone, which every device runs itself. */
  private mask(slidingWindow: number | undefined): string {
    const known = this.masks.get(slidingWindow);
    if (known) return known;
    const { graph } = this;
    const excess = (value: string, limit: string): string => graph.add('Relu', [graph.add('Sub', [value, limit])]);
    const join = (shared: string, own: string): string => graph.add('Concat', [shared, own], { axis: 2 });
    const outsideRun = graph.add('Add', [
      excess(input('shared_first_rows'), input('rows')),
      excess(input('rows'), input('shared_last_rows')),
    ]);
    let hidden = join(outsideRun, excess(graph.scalar(1), input('private_ages')));
    if (slidingWindow !== undefined) {
      const ages = join(graph.add('Sub', [input('row_positions'), input('shared_positions')]), input('private_ages'));
      hidden = graph.add('Add', [hidden, excess(ages, graph.scalar(slidingWindow - 1))]);
    }
    const mask = graph.scale(hidden, HIDDEN);
    this.masks.set(slidingWindow, mask);
    return mask;
  }
}
