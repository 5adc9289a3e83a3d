import type { Feeds, InputName, PackedFile } from '../graph/contract';
import type { Keys } from './arrange';
import type { Layout } from './blocks';
import { DISCARD_SLOT, PADDING_SLOT } from './slot-cache';
import { NO_SLOT, type TokenNode } from './token-tree';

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

export interface Call {
  rows: readonly TokenNode[];
  layout: Layout;
  picks: readonly Pick[];
  /** Where a token's keys and values are, or will be once this call has made them. */
  slotOf(node: TokenNode): number;
}

type Feed = Feeds[InputName];

const integers = (values: readonly number[], dims = [values.length]): Feed => ({
  data: new BigInt64Array(values.map(BigInt)),
  dims,
});

/** Lists of keys, padded to one length. Padding gets -1 for its last row, so no row sees it. */
function encodeKeys(lists: readonly Keys[][], length: number, { slotOf }: Call): Feed[] {
  const slots = new Int32Array(lists.length * length).fill(PADDING_SLOT);
  const [firstRows, lastRows, positions] = Array.from({ length: 3 }, () => new Float32Array(slots.length).fill(-1));
  lists.forEach((list, index) => {
    let place = index * length;
    for (const { nodes, firstRow, lastRow } of list.toReversed()) {
      firstRows.fill(firstRow, place, place + nodes.length);
      lastRows.fill(lastRow, place, place + nodes.length);
      for (const node of nodes) {
        slots[place] = slotOf(node);
        positions[place++] = node.position;
      }
    }
  });
  const forMask = [firstRows, lastRows, positions].map((data) => ({ data, dims: [lists.length, 1, length] }));
  return [{ data: slots, dims: [lists.length, length] }, ...forMask];
}

/** A short block repeats its last row. */
function encodeQueries({ rows, layout: { blocks, height } }: Call, { heads, keyHeads }: Encoder['shape']): Feed[] {
  const [places, group] = [blocks.length * height, heads / keyHeads];
  const [into, outOf] = [places, rows.length].map((count) => new Int32Array(keyHeads * count));
  const [queryRows, positions] = Array.from({ length: 2 }, () => new Float32Array(places * group));
  for (let place = 0; place < places; place++) {
    const { firstRow, rowCount } = blocks[Math.floor(place / height)];
    const row = firstRow + Math.min(place % height, rowCount - 1);
    queryRows.fill(row, place * group, (place + 1) * group);
    positions.fill(rows[row].position, place * group, (place + 1) * group);
    for (let head = 0; head < keyHeads; head++) {
      into[head * places + place] = row * keyHeads + head;
      outOf[row * keyHeads + head] = head * places + place;
    }
  }
  return [
    { data: into, dims: [keyHeads, blocks.length, height] },
    { data: outOf, dims: [rows.length, keyHeads] },
    ...[queryRows, positions].map((data) => ({ data, dims: [blocks.length, height * group, 1] })),
  ];
}

export function encodeCall(call: Call, { shape, embed, keyAlignment }: Encoder): EncodedCall {
  const { rows, layout, picks } = call;
  const { hiddenSize, keyHeads, vocabularySize } = shape;
  const embeddings = new Float32Array(rows.length * hiddenSize);
  rows.forEach(({ token }, row) => embed(token, embeddings.subarray(row * hiddenSize)));
  const newSlots: number[] = [];
  for (const node of rows) {
    const slot = node.slot === NO_SLOT ? call.slotOf(node) : DISCARD_SLOT;
    for (let head = 0; head < keyHeads; head++) newSlots.push(head, slot);
  }

  // No tensor may be empty.
  const padded = (count: number): number => keyAlignment * Math.ceil(Math.max(count, 1) / keyAlignment);
  const [sharedCount, ownCount] = [padded(layout.sharedCount), padded(layout.ownCount)];
  const ownLists = layout.blocks.map(({ own }) => own);
  const [shared_slots, shared_first_rows, shared_last_rows, shared_positions] = encodeKeys(
    [layout.shared],
    sharedCount,
    call,
  );
  const [own_slots, own_first_rows, own_last_rows, own_positions] = encodeKeys(ownLists, ownCount, call);
  const [into_blocks, out_of_blocks, query_rows, query_positions] = encodeQueries(call, shape);
  // The runtime gives each product to one thread, so an odd number of heads would leave a thread idle.
  const parts = keyHeads % 2 === 1 && (ownLists.length * layout.height) % 2 === 0 ? 2 : 1;

  const scoredRows = [...new Set(picks.map(({ row }) => row))];
  const placeOfRow = new Map(scoredRows.map((row, place) => [row, place]));
  const places = picks.map(({ row }) => placeOfRow.get(row) ?? 0);
  const flatPicks = Int32Array.from(picks, ({ token }, index) => places[index] * vocabularySize + token);
  return {
    feeds: {
      embeddings: { data: embeddings, dims: [1, rows.length, hiddenSize] },
      positions: integers(
        rows.map(({ position }) => position),
        [1, rows.length],
      ),
      row_indices: integers([...rows.keys()], [1, rows.length]),
      new_slots: integers(newSlots, [rows.length, keyHeads, 2]),
      ...{ into_blocks, out_of_blocks, query_rows, query_positions },
      ...{ shared_slots, shared_first_rows, shared_last_rows, shared_positions },
      ...{ own_slots, own_first_rows, own_last_rows, own_positions },
      key_counts: integers([sharedCount, ownCount]),
      block_layout: integers([keyHeads, ownLists.length, -1, 0]),
      shared_layout: integers([keyHeads, parts, -1, 0]),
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
