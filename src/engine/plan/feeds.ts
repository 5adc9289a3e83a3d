import type { Feeds, PackedFile } from '../graph/contract';
import type { Arrangement, Key } from './arrange';
import { PADDING_SLOT } from './slot-cache';

/** A token whose logit is wanted at a row. */
export interface Pick {
  row: number;
  token: number;
}

export interface PickScore {
  logProbability: number;
  /** The likeliest token at that row. */
  best: number;
}

export interface EncodedCall {
  feeds: Feeds;
  /** Reads the graph's output, one score for each pick. */
  decode(scores: Float32Array): PickScore[];
}

export type Encoder = Readonly<{ shape: PackedFile['shape']; embed: PackedFile['embed']; keyAlignment: number }>;

/** How much padding brings `count` to a multiple of `alignment`. A GPU gets at least some, so no tensor is empty. */
const padding = (count: number, alignment: number): number => (alignment === 1 ? 0 : alignment - (count % alignment));

export function encodeCall(arrangement: Arrangement, picks: readonly Pick[], encoder: Encoder): EncodedCall {
  const { rows, shared } = arrangement;
  const { hiddenSize, keyHeads, vocabularySize } = encoder.shape;
  const tokens = rows.length;
  const cachedCount = shared.length + padding(shared.length + tokens, encoder.keyAlignment);
  const longest = Math.max(...arrangement.private.map((nodes) => nodes.length));
  const privateCount = longest + padding(longest, encoder.keyAlignment);

  const embeddings = new Float32Array(tokens * hiddenSize);
  rows.forEach(({ node }, row) => encoder.embed(node.token, embeddings.subarray(row * hiddenSize)));

  const sharedSlots = new Int32Array(cachedCount).fill(PADDING_SLOT);
  shared.forEach(({ node }, index) => (sharedSlots[index] = node.slot));
  const privateSlots = new Int32Array(tokens * privateCount).fill(PADDING_SLOT);
  const privateAges = new Float32Array(tokens * privateCount);
  arrangement.private.forEach((nodes, row) =>
    nodes.forEach(({ slot, position }, index) => {
      privateSlots[row * privateCount + index] = slot;
      privateAges[row * privateCount + index] = rows[row].node.position - position;
    }),
  );
  const poolRows = (slots: Int32Array): Int32Array<ArrayBuffer> => {
    const indices = new Int32Array(keyHeads * slots.length);
    for (let head = 0; head < keyHeads; head++) {
      for (let i = 0; i < slots.length; i++) indices[head * slots.length + i] = slots[i] * keyHeads + head;
    }
    return indices;
  };
  // Padding gets -1 for its last row, so no row sees it.
  const perKey = (value: (key: Key) => number): Feeds['shared_positions'] => {
    const data = new Float32Array(cachedCount + tokens).fill(-1);
    data.set(shared.map(value));
    data.set(rows.map(value), cachedCount);
    return { data, dims: [data.length] };
  };

  const positions = rows.map(({ node }) => node.position);
  const scoredRows = [...new Set(picks.map(({ row }) => row))];
  const placeOfRow = new Map(scoredRows.map((row, place) => [row, place]));
  const places = picks.map(({ row }) => placeOfRow.get(row) ?? 0);
  const flatPicks = Int32Array.from(picks, ({ token }, index) => places[index] * vocabularySize + token);
  return {
    feeds: {
      embeddings: { data: embeddings, dims: [1, tokens, hiddenSize] },
      positions: { data: BigInt64Array.from(positions, BigInt), dims: [1, tokens] },
      row_indices: { data: BigInt64Array.from(rows.keys(), BigInt), dims: [1, tokens] },
      rows: { data: Float32Array.from(rows.keys()), dims: [tokens, 1, 1] },
      row_positions: { data: Float32Array.from(positions), dims: [tokens, 1, 1] },
      shared_slots: { data: poolRows(sharedSlots), dims: [keyHeads, cachedCount] },
      shared_first_rows: perKey((key) => key.firstRow),
      shared_last_rows: perKey((key) => key.lastRow),
      shared_positions: perKey((key) => key.node.position),
      private_slots: { data: poolRows(privateSlots), dims: [keyHeads, tokens, privateCount] },
      private_ages: { data: privateAges, dims: [tokens, 1, privateCount] },
      key_counts: { data: BigInt64Array.from([cachedCount + tokens, privateCount], BigInt), dims: [2] },
      scored_rows: { data: Int32Array.from(scoredRows), dims: [scoredRows.length] },
      picks: { data: flatPicks, dims: [picks.length] },
    },
    decode: (scores) =>
      places.map((place, index) => ({
        logProbability: scores[index] - scores[picks.length + place],
        best: scores[picks.length + scoredRows.length + place],
      })),
  };
}
