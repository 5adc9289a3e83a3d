import type { Arrangement, Keys } from './arrange';
import type { TokenNode } from './token-tree';

/** Neighbouring rows that attend together. */
export interface Block {
  firstRow: number;
  rowCount: number;
  /** Keys that only this block is scored against. */
  own: Keys[];
  ownCount: number;
}

export interface Layout {
  blocks: Block[];
  /** Keys that every block is scored against. */
  shared: Keys[];
  sharedCount: number;
  /** What every block is padded to. */
  height: number;
  ownCount: number;
}

/** Fetching a key costs about as much as scoring this many rows against one. */
const FETCH_COST_ROWS = 5;

const keyCost = (rows: number): number => FETCH_COST_ROWS + rows;

const costOf = ({ blocks, height, sharedCount, ownCount }: Layout): number =>
  sharedCount * keyCost(blocks.length * height) + blocks.length * ownCount * keyCost(height);

/** Each row's block, when none holds over `height` rows, nor goes on past a row at which `breaks` says so. */
function cut(rows: readonly TokenNode[], height: number, breaks: (row: number) => boolean): number[] {
  let [block, start] = [0, 0];
  return rows.map((_, row) => {
    if (row > 0 && (row - start === height || breaks(row))) [block, start] = [block + 1, row];
    return block;
  });
}

/** Gives a key to the blocks that see it where that costs less than sharing it. */
function share(keys: readonly Keys[], blockOfRow: readonly number[]): Layout {
  const blocks: Block[] = [];
  blockOfRow.forEach(
    (block, row) => (blocks[block] ??= { firstRow: row, rowCount: 0, own: [], ownCount: 0 }).rowCount++,
  );
  const height = Math.max(...blocks.map(({ rowCount }) => rowCount));
  const sharedCost = keyCost(blocks.length * height);
  const takers = keys.map(({ firstRow, lastRow }) => {
    const [first, end] = [blockOfRow[firstRow], blockOfRow[lastRow] + 1];
    return (end - first) * keyCost(height) < sharedCost ? blocks.slice(first, end) : [];
  });

  // Blocks are padded to one length, so the few fullest give their excess to the shared keys.
  const wished = new Map(blocks.map((block) => [block, 0]));
  keys.forEach(({ nodes }, index) => {
    for (const block of takers[index]) wished.set(block, (wished.get(block) ?? 0) + nodes.length);
  });
  const fullest = [...wished.values()].sort((a, b) => b - a);
  const ownCount = fullest[Math.floor((blocks.length * keyCost(height)) / sharedCost)] ?? 0;

  const layout: Layout = { blocks, shared: [], sharedCount: 0, height, ownCount };
  keys.forEach((all, index) => {
    const room = takers[index].length > 0 ? ownCount - Math.max(...takers[index].map((block) => block.ownCount)) : 0;
    const sharedCount = Math.max(0, all.nodes.length - room);
    if (sharedCount > 0) layout.shared.push({ ...all, nodes: all.nodes.slice(0, sharedCount) });
    layout.sharedCount += sharedCount;
    if (room === 0) return;
    const own = { ...all, nodes: all.nodes.slice(sharedCount) };
    for (const block of takers[index]) {
      block.own.push(own);
      block.ownCount += own.nodes.length;
    }
  });
  return layout;
}

/** The cheapest of a few ways to cut the rows into blocks: evenly, or wherever another sequence starts. */
export function layOut({ rows, keys }: Arrangement): Layout {
  const fed = new Set<TokenNode | undefined>(rows);
  const cuts: number[][] = [];
  for (let step = 1; step < 2 * rows.length; step *= 2) {
    cuts.push(cut(rows, Math.ceil(rows.length / step), () => false));
    cuts.push(cut(rows, step, (row) => !fed.has(rows[row].parent)));
  }
  // Where each reply has one row, half of the cuts are the same.
  const distinct = [...new Map(cuts.map((each) => [each.join(), each])).values()];
  return distinct.map((each) => share(keys, each)).reduce((best, each) => (costOf(each) < costOf(best) ? each : best));
}
