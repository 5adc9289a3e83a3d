export const NO_SLOT = -1;

export class TokenNode {
  readonly children = new Map<number, TokenNode>();
  readonly position: number;
  /** Where its keys and values are cached. */
  slot = NO_SLOT;
  /** How many unfinished jobs have it on their path. */
  users = 0;
  /** When a job last let go of it. */
  releasedAt = 0;

  constructor(
    readonly token: number,
    readonly parent?: TokenNode,
  ) {
    this.position = parent ? parent.position + 1 : -1;
  }
}

export type TokenPath = TokenNode[];

/** How many tokens two paths share. They share a node only if they share all before it, so this can bisect. */
export function sharedLength(first: readonly TokenNode[], second: readonly TokenNode[]): number {
  let [low, high] = [0, Math.min(first.length, second.length)];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (first[middle] === second[middle]) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The nodes on some paths. It never walks them: replies are long, and a call needs this anew. */
export class PathSet {
  /** How many nodes it has. */
  size = 0;
  private readonly paths: TokenPath[] = [];

  /** How much of a path's start it has. */
  knownLength(path: TokenPath): number {
    return this.paths.reduce((longest, other) => {
      const goesFurther = longest < path.length && other[longest] === path[longest];
      return goesFurther ? sharedLength(path, other) : longest;
    }, 0);
  }

  add(path: TokenPath, known = this.knownLength(path)): void {
    this.size += path.length - known;
    this.paths.push(path);
  }

  has(node: TokenNode): boolean {
    return this.paths.some((path) => path[node.position] === node);
  }
}

/** Every sequence in use or in the cache, with shared prefixes held once. */
export class TokenTree {
  private readonly root = new TokenNode(-1);
  private clock = 0;

  /** The caller must `release` the path. */
  hold(tokens: readonly number[]): TokenPath {
    const path: TokenPath = [];
    for (const token of tokens) this.extend(path, token);
    return path;
  }

  extend(path: TokenPath, token: number): void {
    const parent = path.at(-1) ?? this.root;
    const node = parent.children.get(token) ?? new TokenNode(token, parent);
    parent.children.set(token, node);
    node.users++;
    path.push(node);
  }

  /** Takes wrong guesses off a path. They do not count as used, so their slots are the first to be given up. */
  shorten(path: TokenPath, length: number): void {
    for (const node of path.splice(length).reverse()) {
      node.users--;
      prune(node);
    }
  }

  release(path: TokenPath): void {
    this.clock++;
    for (const node of path) {
      node.users--;
      node.releasedAt = this.clock;
    }
    prune(path[path.length - 1]);
  }
}

/** Forgets a node, and then its ancestors, while nothing needs them. */
export function prune(leaf: TokenNode): void {
  for (let node = leaf; node.parent; node = node.parent) {
    if (node.users > 0 || node.slot !== NO_SLOT || node.children.size > 0) return;
    node.parent.children.delete(node.token);
  }
}
