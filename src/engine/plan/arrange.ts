import type { Selection } from './select';
import { sharedLength, type TokenNode, type TokenPath } from './token-tree';

/** Neighbouring tokens of a path, and the run of rows that descend from them. */
export interface Keys {
  nodes: TokenNode[];
  firstRow: number;
  lastRow: number;
}

export interface Arrangement {
  /** The fed tokens, depth first. */
  rows: TokenNode[];
  /** Each key that a row sees is here once. Of any path, the deepest come first. */
  keys: Keys[];
}

function depthFirst(first: TokenPath, second: TokenPath): number {
  const fork = sharedLength(first, second);
  return (first[fork]?.token ?? -1) - (second[fork]?.token ?? -1);
}

/** Lays a selection out as the graph's rows and keys. */
export function arrange({ portions, fed }: Selection): Arrangement {
  const rows: TokenNode[] = [];
  const keys: Keys[] = [];
  const open: Omit<Keys, 'lastRow'>[] = [];
  const closeFrom = (depth: number): void => {
    for (let top = open.at(-1); top; top = open.at(-1)) {
      const nodes = top.nodes.splice(Math.max(0, depth - top.nodes[0].position));
      if (nodes.length > 0) keys.push({ nodes, firstRow: top.firstRow, lastRow: rows.length - 1 });
      if (top.nodes.length > 0) return;
      open.pop();
    }
  };
  let previous: TokenPath = [];
  for (const path of portions.map(({ job, end }) => job.path.slice(0, end)).sort(depthFirst)) {
    let start = sharedLength(previous, path);
    closeFrom(start);
    for (let end = start + 1; end <= path.length; end++) {
      if (!fed.has(path[end - 1])) continue;
      open.push({ nodes: path.slice(start, end), firstRow: rows.length });
      rows.push(path[end - 1]);
      start = end;
    }
    previous = path;
  }
  closeFrom(0);
  return { rows, keys };
}
