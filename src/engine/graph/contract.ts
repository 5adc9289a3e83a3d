import type { ModelShape } from '../../core/model-shape';
import type { RowReader } from './matrix';
import { DataType } from './tensor';
import type { WeightFiles } from './weight-files';

/**
 * What every packed graph takes. A call feeds some tokens of a tree, in depth-first order, so the tokens that may
 * see a key are a run of rows. Their keys and values go into the pools first. Then the rows attend in blocks of equal
 * height: to the shared keys, and to keys of the block's own, which cost the other blocks nothing.
 */
export const INPUTS = {
  embeddings: { type: DataType.FLOAT, dims: [1, 'tokens', 'hidden'] },
  positions: { type: DataType.INT64, dims: [1, 'tokens'] },
  /** 0, 1, 2 and so on. */
  row_indices: { type: DataType.INT64, dims: [1, 'tokens'] },
  /** Where a token's keys and values go: a head and a slot. */
  new_slots: { type: DataType.INT64, dims: ['tokens', 'key_heads', 2] },
  /** These two move queries into blocks, and what they gather back into rows. */
  into_blocks: { type: DataType.INT32, dims: ['key_heads', 'blocks', 'height'] },
  out_of_blocks: { type: DataType.INT32, dims: ['tokens', 'key_heads'] },
  query_rows: { type: DataType.FLOAT, dims: ['blocks', 'queries', 1] },
  query_positions: { type: DataType.FLOAT, dims: ['blocks', 'queries', 1] },
  shared_slots: { type: DataType.INT32, dims: [1, 'shared'] },
  shared_first_rows: { type: DataType.FLOAT, dims: [1, 1, 'shared'] },
  shared_last_rows: { type: DataType.FLOAT, dims: [1, 1, 'shared'] },
  shared_positions: { type: DataType.FLOAT, dims: [1, 1, 'shared'] },
  own_slots: { type: DataType.INT32, dims: ['blocks', 'own'] },
  own_first_rows: { type: DataType.FLOAT, dims: ['blocks', 1, 'own'] },
  own_last_rows: { type: DataType.FLOAT, dims: ['blocks', 1, 'own'] },
  own_positions: { type: DataType.FLOAT, dims: ['blocks', 1, 'own'] },
  /** The sizes `shared` and `own`. */
  key_counts: { type: DataType.INT64, dims: [2] },
  /** Shapes that group a head's queries: by block, and for their products with the shared keys. */
  block_layout: { type: DataType.INT64, dims: [4] },
  shared_layout: { type: DataType.INT64, dims: [4] },
  scored_rows: { type: DataType.INT32, dims: ['scored'] },
  /** Places in the scored rows' logits, flattened. */
  picks: { type: DataType.INT32, dims: ['picks'] },
} as const;

export type InputName = keyof typeof INPUTS;
export type InputData = Float32Array<ArrayBuffer> | Int32Array<ArrayBuffer> | BigInt64Array<ArrayBuffer>;
export type Feeds = Record<InputName, { data: InputData; dims: number[] }>;

/** An input by its name in the graph, apart from any name that an export may use. */
export const input = (name: InputName): string => `pocket/${name}`;

/** The picked logits, then each scored row's log-sum-exp, then each one's argmax: a single read-back. */
export const SCORES = 'pocket/scores';

/** Two pools a layer, keys then values, as [key heads, slots, head size]. The session owns them. */
export const poolInput = (pool: number): string => `pocket/pool/${pool}`;
/** The pool with this call's tokens. A session gives it the input's memory, so that nothing is copied. */
export const poolOutput = (pool: number): string => `pocket/new/${pool}`;

export interface PackedShape extends ModelShape {
  /** The most tokens in a sequence. */
  window: number;
}

/** A packed graph ready for a session. */
export interface PackedFile {
  model: Uint8Array<ArrayBuffer>;
  weights: WeightFiles;
  shape: PackedShape;
  /** Looks a token up outside the graph: the table may be quantised, or larger than a GPU buffer can be. */
  embed: RowReader;
}
