import type { ModelShape } from '../../core/model-shape';
import type { RowReader } from './matrix';
import { DataType } from './tensor';

/**
 * What every packed graph takes. A call feeds some tokens of a tree, in depth-first order, so the tokens that may
 * see a key are a run of rows. A token attends to the shared keys (cached ones, then this call's own) whose run
 * holds its row, and to a list of cached keys of its own, which costs the other tokens nothing.
 */
export const INPUTS = {
  embeddings: { type: DataType.FLOAT, dims: [1, 'tokens', 'hidden'] },
  positions: { type: DataType.INT64, dims: [1, 'tokens'] },
  /** 0, 1, 2 and so on: as integers to index with, and as floats for the mask. */
  row_indices: { type: DataType.INT64, dims: [1, 'tokens'] },
  rows: { type: DataType.FLOAT, dims: ['tokens', 1, 1] },
  row_positions: { type: DataType.FLOAT, dims: ['tokens', 1, 1] },
  /** Rows of the key and value pools. */
  shared_slots: { type: DataType.INT32, dims: ['key_heads', 'cached'] },
  shared_first_rows: { type: DataType.FLOAT, dims: ['shared'] },
  shared_last_rows: { type: DataType.FLOAT, dims: ['shared'] },
  shared_positions: { type: DataType.FLOAT, dims: ['shared'] },
  private_slots: { type: DataType.INT32, dims: ['key_heads', 'tokens', 'private'] },
  /** How many positions back each private key lies; 0 marks padding. */
  private_ages: { type: DataType.FLOAT, dims: ['tokens', 1, 'private'] },
  /** The sizes `shared` and `private`. */
  key_counts: { type: DataType.INT64, dims: [2] },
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

/** Two pools a layer, keys then values, as [slots * key heads, head size]. The session owns them. */
export const poolInput = (pool: number): string => `pocket/pool/${pool}`;
/** This call's rows for a pool, as [tokens, key heads * head size]. */
export const poolOutput = (pool: number): string => `pocket/new/${pool}`;

export interface PackedShape extends ModelShape {
  /** The most tokens in a sequence. */
  window: number;
}

/** A packed graph ready for a session, which empties `weights` once the runtime has its own copy. */
export interface PackedFile {
  model: Uint8Array<ArrayBuffer>;
  weights: { path: string; data: Uint8Array<ArrayBuffer> }[];
  shape: PackedShape;
  /** Looks a token up outside the graph: the table may be quantised, or larger than a GPU buffer can be. */
  embed: RowReader;
}
