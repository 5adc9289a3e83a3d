import { NO_SLOT, prune, type PathSet, type TokenNode } from './token-tree';

/** Never written, so that padding can point at zeros. */
export const PADDING_SLOT = 0;
/** Never read: it takes the keys of tokens that are cached already, and fed again for their logits. */
export const DISCARD_SLOT = 1;
const GROWTH = 1.5;

export interface SlotLimits {
  /** Up to this size the cache grows before it forgets anything. */
  idleSlots: number;
  /** Past this size it forgets even what waiting jobs will need again. */
  maxSlots: number;
}

/** Decides which tokens' keys and values are kept, and where. The session holds the values themselves. */
export class SlotCache {
  /** Slots that the session must have, those two included. */
  size = 2;
  /** In descending order, so that a sequence's keys lie side by side. */
  private free: number[] = [];
  private readonly cached = new Set<TokenNode>();

  constructor(private readonly limits: SlotLimits) {}

  /** Makes `count` slots free without touching the `active` nodes, and returns them. They stay free until `assign`. */
  reserve(count: number, active: PathSet): number[] {
    const { idleSlots, maxSlots } = this.limits;
    if (this.free.length < count) this.grow(count, idleSlots);
    if (this.free.length < count) this.evict(count, (node) => node.users === 0);
    if (this.free.length < count) this.grow(count, maxSlots);
    if (this.free.length < count) this.evict(count, (node) => !active.has(node));
    // The first job runs even if it alone is over the limit.
    if (this.free.length < count) this.grow(count, this.size + count);
    return this.free.slice(this.free.length - count).reverse();
  }

  /** Gives the nodes the slots that `reserve` returned. */
  assign(nodes: readonly TokenNode[]): void {
    for (const node of nodes) {
      node.slot = this.free.pop() ?? NO_SLOT;
      this.cached.add(node);
    }
  }

  private grow(count: number, limit: number): void {
    const size = Math.min(limit, Math.ceil(GROWTH * (this.size + count)));
    if (size <= this.size) return;
    this.free = [...Array.from({ length: size - this.size }, (_, index) => size - 1 - index), ...this.free];
    this.size = size;
  }

  /** Takes the longest unused first and, of one path, its end first. Takes some to spare, as sorting costs. */
  private evict(count: number, evictable: (node: TokenNode) => boolean): void {
    const victims = [...this.cached]
      .filter(evictable)
      .sort((a, b) => Math.sign(a.users) - Math.sign(b.users) || a.releasedAt - b.releasedAt || b.position - a.position)
      .slice(0, count - this.free.length + (this.size >> 4));
    for (const node of victims) {
      this.free.push(node.slot);
      this.cached.delete(node);
      node.slot = NO_SLOT;
      prune(node);
    }
    this.free.sort((a, b) => b - a);
  }
}
