import type { Arrangement, Keys } from './arrange';
import type { TokenNode } from './token-tree';

/** Neighbouring rows that attend together. */
export interface Block {
  firstRow: number;
  rowCount: number;
  /** Keys that only this block is scored against. */
  own: Keys[];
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

/** A way to cut the rows into blocks, with how many of each run of keys the blocks that see it take as their own. */
interface Plan extends Pick<Layout, 'height' | 'ownCount' | 'sharedCount'> {
  blockOfRow: Int32Array;
  taken: Int32Array;
  cost: number;
}

/** Each row's block, when none holds over `maxHeight` rows, nor goes on past a row at which `breaks` says so. */
function cut(rowCount: number, maxHeight: number, breaks?: readonly boolean[]): Pick<Plan, 'blockOfRow' | 'height'> {
  const blockOfRow = new Int32Array(rowCount);
  let [block, start, height] = [0, 0, 1];
  for (let row = 1; row < rowCount; row++) {
    if (row - start === maxHeight || breaks?.[row]) [block, start] = [block + 1, row];
    blockOfRow[row] = block;
    height = Math.max(height, row - start + 1);
  }
  return { blockOfRow, height };
}

/** Gives a key to the blocks that see it where that costs less than sharing it. */
function weigh(keys: readonly Keys[], { blockOfRow, height }: ReturnType<typeof cut>): Plan {
  const blockCount = blockOfRow[blockOfRow.length - 1] + 1;
  const [ownCost, sharedCost] = [keyCost(height), keyCost(blockCount * height)];
  const taken = new Int32Array(keys.length);
  /** Fills the blocks up to `limit` keys each, and returns how many each got. */
  const handOut = (limit: number): Int32Array => {
    const held = new Int32Array(blockCount);
    keys.forEach(({ nodes, firstRow, lastRow }, index) => {
      const first = blockOfRow[firstRow];
      const last = blockOfRow[lastRow];
      if ((last - first + 1) * ownCost >= sharedCost) return;
      let count = nodes.length;
      for (let block = first; block <= last; block++) count = Math.min(count, limit - held[block]);
      for (let block = first; block <= last; block++) held[block] += count;
      taken[index] = count;
    });
    return held;
  };

  // Blocks are padded to one length, so the few fullest give their excess to the shared keys.
  const fullest = handOut(Infinity).sort().reverse();
  const ownCount = fullest[Math.floor((blockCount * ownCost) / sharedCost)] ?? 0;
  handOut(ownCount);
  const sharedCount = keys.reduce((sum, { nodes }, index) => sum + nodes.length - taken[index], 0);
  const cost = sharedCount * sharedCost + blockCount * ownCount * ownCost;
  return { blockOfRow, height, taken, ownCount, sharedCount, cost };
}

function carryOut({ blockOfRow, taken, height, ownCount, sharedCount }: Plan, keys: readonly Keys[]): Layout {
  const blocks: Block[] = [];
  blockOfRow.forEach((block, row) => (blocks[block] ??= { firstRow: row, rowCount: 0, own: [] }).rowCount++);
  const shared: Keys[] = [];
  keys.forEach(({ nodes, firstRow, lastRow }, index) => {
    const left = nodes.length - taken[index];
    if (left > 0) shared.push({ nodes: nodes.slice(0, left), firstRow, lastRow });
    if (left === nodes.length) return;
    const own = { nodes: nodes.slice(left), firstRow, lastRow };
    for (let block = blockOfRow[firstRow]; block <= blockOfRow[lastRow]; block++) blocks[block].own.push(own);
  });
  return { blocks, shared, sharedCount, height, ownCount };
}

/** The cheapest of a few ways to cut the rows into blocks: evenly, or wherever another sequence starts. */
export function layOut({ rows, keys }: Arrangement): Layout {
  const fed = new Set<TokenNode | undefined>(rows);
  const starts = rows.map(({ parent }) => !fed.has(parent));
  const plans: Plan[] = [];
  for (let step = 1; step < 2 * rows.length; step *= 2) {
    plans.push(weigh(keys, cut(rows.length, Math.ceil(rows.length / step))));
    plans.push(weigh(keys, cut(rows.length, step, starts)));
  }
  const cheapest = plans.reduce((best, plan) => (plan.cost < best.cost ? plan : best));
  return carryOut(cheapest, keys);
}
