import type { Selection } from './select';
import { sharedLength, type TokenNode, type TokenPath } from './token-tree';

/** A token's key, and the run of rows that descend from it. */
export interface Key {
  node: TokenNode;
  firstRow: number;
  lastRow: number;
}

export interface Arrangement {
  /** The fed tokens, depth first. */
  rows: Key[];
  /** Cached keys that every row is scored against, then masked. */
  shared: Key[];
  /** For each row, cached keys that it alone is scored against. */
  private: TokenNode[][];
}

/** Fetching a key costs about as much as scoring this many rows against one. */
const FETCH_COST_ROWS = 4;

function depthFirst(first: TokenPath, second: TokenPath): number {
  const fork = sharedLength(first, second);
  return (first[fork]?.token ?? -1) - (second[fork]?.token ?? -1);
}

/** Lays a selection out as the graph's rows and keys. */
export function arrange({ portions, fed }: Selection): Arrangement {
  const rows: Key[] = [];
  const cached: Key[] = [];
  const open: Key[] = [];
  const closeFrom = (depth: number): void => {
    for (const key of open.splice(depth)) key.lastRow = rows.length - 1;
  };
  let previous: TokenPath = [];
  for (const path of portions.map(({ job, end }) => job.path.slice(0, end)).sort(depthFirst)) {
    closeFrom(sharedLength(previous, path));
    for (const node of path.slice(open.length)) {
      const key = { node, firstRow: rows.length, lastRow: rows.length };
      open.push(key);
      (fed.has(node) ? rows : cached).push(key);
    }
    previous = path;
  }
  closeFrom(0);

  // Private lists are padded to one length, so the few longest give their excess to the shared keys.
  const lone = rows.map(() => 0);
  for (const key of cached) if (key.firstRow === key.lastRow) lone[key.firstRow]++;
  const maxPrivate = lone.toSorted((a, b) => b - a)[Math.floor((rows.length - 1) / FETCH_COST_ROWS)];
  const arrangement: Arrangement = { rows, shared: [], private: rows.map(() => []) };
  for (const key of cached) {
    const own = arrangement.private[key.firstRow];
    if (key.firstRow === key.lastRow && own.length < maxPrivate) own.push(key.node);
    else arrangement.shared.push(key);
  }
  return arrangement;
}
