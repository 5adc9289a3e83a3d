import { yieldToEvents } from '../../core/yield';
import { notFinite, type Sequence, type SequenceScore } from '../token-model';
import type { ShippedGraph, State } from './shipped-graph';

type Forwarder = Pick<ShippedGraph, 'start' | 'continues' | 'forward' | 'free'>;

/** Bounds the logits of a long prompt, which a shipped file computes for every token. */
const PIECE_TOKENS = 256;
/** A shorter stretch is not worth a call of its own. */
const MIN_SHARED_TOKENS = 8;
const MAX_SAVED_STATES = 3;
const MAX_RESUME_GAP = 1e-3;

function readRow(logits: Float32Array, token = 0): { logProbability: number; best: number } {
  let best = 0;
  for (let i = 1; i < logits.length; i++) if (logits[i] > logits[best]) best = i;
  let sum = 0;
  for (let i = 0; i < logits.length; i++) sum += Math.exp(logits[i] - logits[best]);
  const logProbability = logits[token] - logits[best] - Math.log(sum);
  if (!Number.isFinite(logProbability)) throw notFinite();
  return { logProbability, best };
}

function commonLength(first: readonly number[], second: readonly number[]): number {
  const fork = first.findIndex((token, index) => token !== second[index]);
  return fork < 0 ? first.length : fork;
}

/** Runs one sequence at a time, in the order asked. */
export class PlainModel {
  /** Whether several tokens after a saved state score as they do in one call. */
  private resumes = false;
  /** States after ever longer starts of `savedTokens`. */
  private readonly saved: State[] = [];
  private savedTokens: number[] = [];
  private readonly waiting = new Set<number[]>();
  private queue: Promise<unknown> = Promise.resolve();
  private cancelled?: { reason?: Error };

  constructor(
    private readonly graph: Forwarder,
    private readonly onCall?: () => void,
  ) {}

  /** Turns on the reuse of shared prefixes, if a trial shows that it leaves scores unchanged. */
  async tryResuming(): Promise<void> {
    const { graph } = this;
    if (!graph.continues) return;
    const tokens = Array.from({ length: 12 }, (_, index) => 40 + 7 * index);
    const whole = await graph.forward(graph.start, tokens, 5);
    const head = await graph.forward(graph.start, tokens.slice(0, 7), 1);
    const tail = await graph.forward(head.state, tokens.slice(7), 5);
    const gaps = whole.logits.map(
      (row, index) => readRow(row).logProbability - readRow(tail.logits[index]).logProbability,
    );
    this.resumes = gaps.every((gap) => Math.abs(gap) < MAX_RESUME_GAP);
    for (const { state } of [whole, head, tail]) graph.free(state);
  }

  score({ tokens, scored }: Sequence): Promise<SequenceScore> {
    const fed = tokens.slice(0, -1);
    return this.inTurn(fed, async () => {
      const { logits, state } = await this.read(fed, scored);
      this.graph.free(state);
      const targets = tokens.slice(-scored);
      const rows = logits.map((row, index) => readRow(row, targets[index]));
      return {
        loglikelihood: rows.reduce((sum, { logProbability }) => sum + logProbability, 0),
        greedy: rows.every(({ best }, index) => best === targets[index]),
      };
    });
  }

  generate(prompt: number[], accept: (token: number) => boolean | Promise<boolean>): Promise<void> {
    return this.inTurn(prompt, async (throwIfCancelled) => {
      const { graph } = this;
      const tokens = [...prompt];
      let step = await this.read(prompt, 1);
      try {
        for (;;) {
          const { best } = readRow(step.logits[0]);
          if (!(await accept(best))) return;
          throwIfCancelled();
          tokens.push(best);
          const { state } = step;
          step = await (graph.continues ? this.forward(state, [best], 1) : this.forward(graph.start, tokens, 1));
          graph.free(state);
        }
      } finally {
        graph.free(step.state);
      }
    });
  }

  cancel(reason: Error): void {
    if (this.cancelled) this.cancelled.reason = reason;
    this.cancelled = undefined;
  }

  private inTurn<T>(tokens: number[], work: (throwIfCancelled: () => void) => Promise<T>): Promise<T> {
    const cancelled = (this.cancelled ??= {});
    const throwIfCancelled = (): void => {
      if (cancelled.reason) throw cancelled.reason;
    };
    this.waiting.add(tokens);
    const turn = this.queue.then(async () => {
      await yieldToEvents();
      this.waiting.delete(tokens);
      throwIfCancelled();
      return work(throwIfCancelled);
    });
    this.queue = turn.catch(() => undefined);
    return turn;
  }

  private async forward(state: State, tokens: number[], rows: number): ReturnType<Forwarder['forward']> {
    const step = await this.graph.forward(state, tokens, rows);
    this.onCall?.();
    return step;
  }

  /** Feeds a whole sequence, from the longest saved start of it, and saves the starts that waiting ones share. */
  private async read(tokens: number[], rows: number): ReturnType<Forwarder['forward']> {
    const { graph, saved } = this;
    if (!this.resumes) return this.forward(graph.start, tokens, rows);
    const unscored = tokens.length - rows;
    const reusable = Math.min(unscored, commonLength(tokens, this.savedTokens));
    const stale = saved.findIndex(({ length }) => length > reusable);
    if (stale >= 0) for (const state of saved.splice(stale)) graph.free(state);
    this.savedTokens = tokens;

    const forks = new Set([...this.waiting].map((other) => Math.min(unscored, commonLength(tokens, other))));
    let state = saved.at(-1) ?? graph.start;
    const leave = (left: State): void => (saved.includes(left) ? undefined : graph.free(left));
    try {
      for (let end = state.length + MIN_SHARED_TOKENS; end <= unscored; end++) {
        const shared = forks.has(end) && end - state.length >= MIN_SHARED_TOKENS;
        if (!shared && end - state.length < PIECE_TOKENS) continue;
        const previous = state;
        ({ state } = await this.forward(previous, tokens.slice(previous.length, end), 1));
        leave(previous);
        if (shared) saved.push(state);
        for (const dropped of saved.splice(0, Math.max(0, saved.length - MAX_SAVED_STATES))) graph.free(dropped);
      }
      return await this.forward(state, tokens.slice(state.length), rows);
    } finally {
      leave(state);
    }
  }
}
