import type { Forecast } from './forecast';
import type { Pool } from './pool';
import type { TaskRun } from './task-run';

/** Bounds the rows in memory. */
const LARGEST_ROUND = 4096;
/** In a suite, every task first gets a few items, so that its average shows early. */
const OPENING_ROUND = 8;
/** How much of a task's remaining time each pass spends. Early speeds are rough, so early passes hold back. */
const SHARE_BY_PASS = [0.15, 0.4, 0.7];
/** A round sorted by subject is mostly lost if time runs out in it, so it never takes all that is left. */
const SHARE_FOR_SORTED_ROUND = 0.7;
/** A round rests on the speed of the items before it, so it may be only this many times their number. */
const LARGEST_GROWTH = 16;

/** Decides which items start when. Tasks take turns, a round each. */
export class Schedule {
  stopped = false;
  private overtime = false;
  /** Until the run has caught up with its earlier part, the clock is not obeyed. */
  private caughtUp = false;

  constructor(
    private readonly runs: readonly TaskRun[],
    private readonly pool: Pool,
    private readonly forecast: Forecast,
  ) {}

  async runToCount(): Promise<void> {
    await this.showFirstAnswer();
    for (let pass = 0; !this.stopped && this.runs.some((run) => run.hasMore); pass++) {
      for (const run of this.inTurn()) await this.feed(run, this.countedRound(run, pass));
    }
    await this.pool.drain();
  }

  async runToTime(): Promise<void> {
    await this.catchUp();
    await this.showFirstAnswer();
    for (let pass = 0; !this.pool.paused; pass++) {
      let started = 0;
      for (const run of this.inTurn()) {
        const count = this.timedRound(run, pass);
        started += count;
        await this.feed(run, count);
        // A small round must end before its speed is known. A large one's tail overlaps the next.
        if (count > 0 && count < 2 * this.pool.capacity(run)) await this.pool.drain();
      }
      if (started === 0 && this.pool.inFlight.length === 0) break;
      if (started === 0) await this.pool.drain();
    }
    await this.pool.drain();
    await this.giveEveryTaskAnItem();
  }

  stop(): void {
    this.stopped = true;
    this.pool.abandon();
  }

  /** Call it often. When time is up it drops what is in flight, unless a task's very first item is among it. */
  watchTime(): void {
    if (!this.caughtUp || this.overtime || !this.forecast.timeIsUp) return;
    this.pool.paused = true;
    if (this.pool.inFlight.some(({ position }) => position === 0)) return;
    this.overtime = true;
    this.pool.abandon();
  }

  /**
   * A resumed run is scored only up to its first gap, so items that failed come first. And a task that joins when the
   * time is mostly spent gets as many items as the smallest of the others, since it weighs as much in their average.
   */
  private async catchUp(): Promise<void> {
    const earlier = this.runs.map((run) => run.scoredBefore).filter((count) => count > 0);
    const forLatecomers = earlier.length > 0 && this.forecast.timeIsMostlySpent ? Math.min(...earlier) : 0;
    for (const run of this.inTurn()) {
      for (let owed = run.gapsWithin(run.scoredBefore || forLatecomers); owed > 0; owed -= LARGEST_ROUND) {
        await this.feed(run, Math.min(owed, LARGEST_ROUND));
      }
    }
    await this.pool.drain();
    this.caughtUp = true;
  }

  /** Choices first, so that generation tasks are neighbours and fill each other's batches. */
  private inTurn(): TaskRun[] {
    const open = this.runs.filter((run) => run.hasMore);
    return [...open.filter(({ task }) => task.kind === 'choice'), ...open.filter(({ task }) => task.kind !== 'choice')];
  }

  private async feed(run: TaskRun, count: number): Promise<void> {
    if (count === 0 || this.pool.paused) return;
    // Time spent on choices beside a generation could not be told apart.
    const generating = this.pool.inFlight.some((work) => work.run.task.kind !== 'choice');
    if (run.task.kind === 'choice' && generating) await this.pool.drain();
    await this.pool.feed(await run.nextRound(count));
  }

  /** A full call takes seconds on a CPU, and one item a moment. With shots, it would read them an extra time. */
  private async showFirstAnswer(): Promise<void> {
    const [first] = this.inTurn();
    if (first?.task.kind !== 'choice' || first.task.shots || this.forecast.timeIsUp) return;
    await this.feed(first, 1);
    await this.pool.drain();
  }

  /** Each round reads every subject's prefix again, so rounds are large where prefixes are long. */
  private countedRound(run: TaskRun, pass: number): number {
    const inSuite = this.runs.length > 1;
    if (inSuite && pass === 0 && run.size > 4 * OPENING_ROUND) return OPENING_ROUND;
    const first = Math.max(this.pool.capacity(run), run.subjects * (run.task.shots ? 16 : 4));
    const count = Math.min(LARGEST_ROUND, first * 2 ** (pass - Number(inSuite && pass > 0)));
    const left = run.size - run.finished;
    return left < 1.5 * count ? left : count;
  }

  private timedRound(run: TaskRun, pass: number): number {
    this.pool.charge();
    this.watchTime();
    if (this.pool.paused) return 0;
    const planned = this.forecast.itemsToStart(this.pool.inFlight).get(run) ?? 0;
    const share = SHARE_BY_PASS[pass] ?? 1;
    const sorted = run.subjects > 1 && planned > run.subjects;
    const count = Math.ceil(planned * (sorted ? Math.min(share, SHARE_FOR_SORTED_ROUND) : share));
    const opening = run.task.kind === 'choice' ? OPENING_ROUND / 2 : this.pool.capacity(run);
    return Math.min(count, LARGEST_ROUND, Math.max(opening, LARGEST_GROWTH * run.finished));
  }

  /** A suite has no average while a task has no score, so this is worth running over for. */
  private async giveEveryTaskAnItem(): Promise<void> {
    this.overtime = true;
    for (const run of this.runs) {
      if (this.stopped || run.scored > 0 || run.problem !== undefined) continue;
      this.pool.paused = false;
      run.rewind();
      await this.feed(run, 1);
    }
    await this.pool.drain();
  }
}
