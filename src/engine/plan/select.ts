import { NO_SLOT, PathSet, type TokenNode, type TokenPath } from './token-tree';

export interface Job {
  /** The tokens to feed. A generating job's path grows with each call, and may end in guesses. */
  path: TokenPath;
  /** The job wants the logits of this node of its path and of all after it. */
  firstWanted: number;
  generates: boolean;
}

export interface CallLimits {
  /** Sequences that may share a call. */
  jobs: number;
  tokens: number;
  scoredRows: number;
  /** Answers written side by side. */
  lanes: number;
  /** Tokens times keys, which bounds the attention's memory. */
  pairs: number;
  /** The attention, in pairs of unrelated tokens, that costs as much as one more call does. */
  wastedPairs: number;
  /** How many rows cost as much as a call does by itself. At 0, replies get no guesses. */
  callCostRows: number;
}

/** The part of a job that a call serves: its path up to `end`, whose last node is fed. */
export interface Portion<J extends Job = Job> {
  job: J;
  end: number;
}

export interface Selection<J extends Job = Job> {
  portions: Portion<J>[];
  fed: Set<TokenNode>;
}

/** Room that a new answer must find for each running one, or it would be set aside again at once. */
const HEADROOM_TOKENS = 64;

/** Whether all that is left to feed is the token just written, and any guesses after it. */
const isWriting = ({ generates, path, firstWanted }: Job): boolean =>
  generates && path[firstWanted - 1]?.slot !== NO_SLOT;

export interface Admitted<J extends Job = Job> {
  jobs: J[];
  /** All that is on their paths. */
  nodes: PathSet;
  /** How many of them generate. */
  lanes: number;
}

/** The oldest jobs whose tokens fit the cache together. When answers outgrow it, the youngest waits again. */
export function admit<J extends Job>(waiting: Iterable<J>, maxSlots: number, limits: CallLimits): Admitted<J> {
  const jobs: J[] = [];
  const nodes = new PathSet();
  let lanes = 0;
  for (const job of waiting) {
    const known = nodes.knownLength(job.path);
    const slots = nodes.size + job.path.length - known;
    const lanesWithJob = lanes + Number(job.generates);
    const headroom = job.generates && !isWriting(job) ? lanesWithJob * HEADROOM_TOKENS : 0;
    const full = slots + headroom > maxSlots || lanesWithJob > limits.lanes || jobs.length >= limits.jobs;
    if (full && jobs.length > 0) break;
    jobs.push(job);
    nodes.add(job.path, known);
    lanes = lanesWithJob;
  }
  return { jobs, nodes, lanes };
}

/**
 * Chooses the next call's tokens, oldest job first. Prompts are read in calls of their own: beside running
 * answers, each of their tokens would pay for attention over all of those.
 */
export function select<J extends Job>(admitted: readonly J[], limits: CallLimits): Selection<J> {
  const reading = admitted.filter((job) => !isWriting(job));
  const portions: Portion<J>[] = [];
  const seen = new PathSet();
  const fed = new Set<TokenNode>();
  const scored = new Set<TokenNode>();
  let cachedKeys = 0;

  for (const job of reading.length > 0 ? reading : admitted) {
    const { path, firstWanted } = job;
    const needed = path.filter((node) => node.slot === NO_SLOT || node.position >= firstWanted);
    let maxTokens = limits.tokens;
    if (reading.length > 0) {
      const shared = seen.knownLength(path);
      seen.add(path, shared);
      const ownKeys = Math.max(0, needed[0].position - shared);
      const foreignKeys = Math.max(0, cachedKeys - shared);
      const waste = fed.size * ownKeys + Math.min(needed.length, limits.tokens - fed.size) * foreignKeys;
      if (waste > limits.wastedPairs && !needed.every((node) => fed.has(node))) break;
      cachedKeys += ownKeys;
      maxTokens = Math.min(maxTokens, Math.ceil(limits.pairs / (cachedKeys + limits.tokens)));
    }
    let end = 0;
    for (const node of needed) {
      const wanted = node.position >= firstWanted;
      if (!fed.has(node) && fed.size >= maxTokens) break;
      if (wanted && !scored.has(node) && scored.size >= limits.scoredRows) break;
      fed.add(node);
      if (wanted) scored.add(node);
      end = node.position + 1;
    }
    if (end === 0) break;
    portions.push({ job, end });
  }
  return { portions, fed };
}
