import { UserError } from '../core/errors';
import { yieldToEvents } from '../core/yield';
import type { PackedFile } from './graph/contract';
import { arrange } from './plan/arrange';
import { layOut } from './plan/blocks';
import { encodeCall, type Encoder, type Pick, type PickScore } from './plan/feeds';
import { Guesser, type Guess } from './plan/guesses';
import type { Pace } from './plan/pace';
import { admit, select, type Admitted, type Job, type Selection } from './plan/select';
import { SlotCache } from './plan/slot-cache';
import { NO_SLOT, TokenTree, type TokenNode } from './plan/token-tree';
import type { Session } from './runtime/session';
import { notFinite, type Sequence, type SequenceScore, type TokenModel, type WeightFacts } from './token-model';
import { RuntimeLost } from './types';

const MODEL_CALL = 'model call';

interface WaitingJob extends Job {
  /** The token whose log-probability is wanted after each position. A generating job has none. */
  targets?: readonly number[];
  guess?: Guess;
  /** Takes the score of the next wanted position, and says whether the job goes on. */
  receive(score: PickScore): boolean;
  resolve(): void;
  reject(reason: unknown): void;
}

/** Runs whatever is waiting as one token tree, a call at a time, so that each distinct token is computed once. */
export class PackedModel implements TokenModel {
  readonly window: number;
  private readonly tree = new TokenTree();
  private readonly guesser = new Guesser();
  private readonly cache: SlotCache;
  private readonly encoder: Encoder;
  private readonly jobs = new Set<WaitingJob>();
  private working?: Promise<void>;

  constructor(
    private readonly session: Session,
    { shape, embed }: Omit<PackedFile, 'model' | 'weights'>,
    readonly facts: WeightFacts,
    private readonly pace: Pace,
    private readonly onCall?: () => void,
  ) {
    this.window = shape.window;
    this.cache = new SlotCache(pace.slots);
    this.encoder = { shape, embed, keyAlignment: session.keyAlignment };
  }

  async score({ tokens, scored }: Sequence): Promise<SequenceScore> {
    const total = { loglikelihood: 0, greedy: true };
    let next = tokens.length - scored;
    await this.enqueue(
      tokens,
      { fed: tokens.length - 1, firstWanted: next - 1, targets: tokens.slice(1) },
      ({ logProbability, best }) => {
        total.loglikelihood += logProbability;
        if (best !== tokens[next++]) total.greedy = false;
        return next < tokens.length;
      },
    );
    return total;
  }

  generate(prompt: number[], accept: (token: number) => boolean): Promise<void> {
    return this.enqueue(prompt, { fed: prompt.length, firstWanted: prompt.length - 1 }, ({ best }) => accept(best));
  }

  cancel(reason: unknown): void {
    for (const job of this.jobs) this.end(job, () => job.reject(reason));
  }

  async dispose(): Promise<void> {
    this.cancel(new Error('The model was closed.'));
    await this.working;
    await this.session.dispose();
  }

  private async enqueue(
    tokens: readonly number[],
    { fed, firstWanted, targets }: { fed: number; firstWanted: number; targets?: number[] },
    receive: WaitingJob['receive'],
  ): Promise<void> {
    const { vocabularySize } = this.encoder.shape;
    const unknown = tokens.find((token) => !(token < vocabularySize));
    if (unknown !== undefined) {
      throw new UserError(
        `The tokenizer gave token ${unknown}, but the model knows only ${vocabularySize}. Use the model's own tokenizer.`,
      );
    }
    return new Promise((resolve, reject) => {
      const path = this.tree.hold(tokens.slice(0, fed));
      this.jobs.add({ path, firstWanted, generates: !targets, targets, receive, resolve, reject });
      this.working ??= this.work();
    });
  }

  private end(job: WaitingJob, settle: () => void): void {
    if (!this.jobs.delete(job)) return;
    this.tree.release(job.path);
    settle();
  }

  private async work(): Promise<void> {
    // Yielding lets callers answer the last call's results with new jobs before the next one is planned.
    for (await yieldToEvents(); this.jobs.size > 0; await yieldToEvents()) {
      const admitted = admit(this.jobs, this.pace.slots.maxSlots, this.pace.limits);
      const selection = select(admitted.jobs, this.pace.limits);
      try {
        await this.call(selection, admitted);
      } catch (error) {
        if (error instanceof RuntimeLost) this.cancel(error);
        for (const { job } of selection.portions) this.end(job, () => job.reject(error));
      }
      this.onCall?.();
    }
    this.working = undefined;
  }

  private async call(selection: Selection<WaitingJob>, admitted: Admitted): Promise<void> {
    const arrangement = arrange(selection);
    const nodes = arrangement.rows;
    const rowOf = new Map(nodes.map((node, row) => [node, row]));
    const wanted = selection.portions.map(({ job, end }) =>
      job.path
        .slice(job.firstWanted, end)
        .map((node): Pick => ({ row: rowOf.get(node) ?? 0, token: job.targets?.[node.position] ?? 0 })),
    );
    // A call that only reads still scores a row, which shows whether what it caches is finite.
    const picks = wanted.some((own) => own.length > 0) ? wanted.flat() : [{ row: nodes.length - 1, token: 0 }];

    const fresh = nodes.filter((node) => node.slot === NO_SLOT);
    const slots = new Map(this.cache.reserve(fresh.length, admitted.nodes).map((slot, index) => [fresh[index], slot]));
    const slotOf = (node: TokenNode): number => (node.slot === NO_SLOT ? (slots.get(node) ?? NO_SLOT) : node.slot);
    const { feeds, decode } = encodeCall({ rows: nodes, layout: layOut(arrangement), picks, slotOf }, this.encoder);
    this.session.reserve(this.cache.size);
    const start = performance.now();
    const output = await this.session.run(feeds);
    // Profilers and the benchmark see the measure. Clearing it keeps a long run's memory flat.
    this.pace.record(nodes.length, performance.measure(MODEL_CALL, { start }).duration);
    performance.clearMeasures(MODEL_CALL);
    if (!output.every(Number.isFinite)) throw notFinite();
    // Jobs that were cancelled meanwhile have taken their nodes out of the tree.
    if (!selection.portions.every(({ job }) => this.jobs.has(job))) return;
    this.cache.assign(fresh);

    const scores = decode(output);
    selection.portions.forEach(({ job }, index) => {
      const own = scores.splice(0, wanted[index].length);
      if (own.length === 0) return;
      const goesOn = job.generates ? this.write(job, own, admitted) : this.read(job, own);
      if (!goesOn) this.end(job, job.resolve);
    });
  }

  /** Says whether more of the sequence is still to be scored. */
  private read(job: WaitingJob, scores: readonly PickScore[]): boolean {
    job.firstWanted += scores.length;
    return scores.every((score) => job.receive(score));
  }

  /** Keeps a call's tokens up to the first that was not guessed, then guesses again. Says whether the reply goes on. */
  private write(job: WaitingJob, scores: readonly PickScore[], admitted: Admitted): boolean {
    const { path } = job;
    const written: number[] = [];
    for (const score of scores) {
      if (!job.receive(score)) return false;
      written.push(score.best);
      if (path[++job.firstWanted]?.token !== score.best) break;
    }
    if (job.guess) this.guesser.learn(job.guess, written);
    this.tree.shorten(path, job.firstWanted);
    this.tree.extend(path, written[written.length - 1]);
    job.guess = this.guesser.guess(path, admitted.lanes, admitted.nodes.size, this.pace.limits);
    for (const token of job.guess.tokens.slice(0, -1).slice(0, this.window - path.length))
      this.tree.extend(path, token);
    return true;
  }
}
