import { guessSecondsPerItem, shareBudget, type BudgetLine, type Machine } from '../stats/budget';
import type { Progress } from './api';
import type { TaskRun, Work } from './task-run';

const LEAST_SECONDS_PER_ITEM = 1e-5;

const sumOf = <T>(values: readonly T[], valueOf: (value: T) => number): number =>
  values.reduce((total, value) => total + valueOf(value), 0);

/** What the tasks' speed so far says about the rest of a run. */
export class Forecast {
  constructor(
    private readonly runs: readonly TaskRun[],
    private readonly machine: Machine,
    private readonly budgetSeconds?: number,
  ) {}

  get spentSeconds(): number {
    return sumOf(this.runs, (run) => run.seconds);
  }

  get timeIsUp(): boolean {
    return this.budgetSeconds !== undefined && this.spentSeconds >= this.budgetSeconds;
  }

  get timeIsMostlySpent(): boolean {
    return this.budgetSeconds !== undefined && this.spentSeconds >= this.budgetSeconds / 2;
  }

  /** Measured, or else guessed and corrected by how the guesses for the other tasks turned out. */
  secondsPerItem(run: TaskRun): number {
    if (run.finished > 0) return Math.max(LEAST_SECONDS_PER_ITEM, run.seconds / run.finished);
    const measured = this.runs.filter(({ finished }) => finished > 0);
    const guessed = sumOf(measured, ({ task, finished }) => finished * guessSecondsPerItem(task, this.machine));
    const correction = guessed > 0 ? sumOf(measured, ({ seconds }) => seconds) / guessed : 1;
    return Math.max(LEAST_SECONDS_PER_ITEM, correction * guessSecondsPerItem(run.task, this.machine));
  }

  /** How many items each task should still start, beyond those in flight. */
  itemsToStart(inFlight: readonly Work[]): Map<TaskRun, number> {
    const lines = this.runs.map((run): BudgetLine => {
      const least = Math.min(run.size, run.finished + inFlight.filter((work) => work.run === run).length);
      return { least, most: run.problem === undefined ? run.size : least, secondsPerItem: this.secondsPerItem(run) };
    });
    const owedSeconds = this.spentSeconds + sumOf(inFlight, ({ run }) => this.secondsPerItem(run));
    const counts =
      this.budgetSeconds === undefined
        ? lines.map(({ most }) => most)
        : shareBudget(lines, this.budgetSeconds - owedSeconds);
    return new Map(this.runs.map((run, index) => [run, counts[index] - lines[index].least]));
  }

  progress(ended: boolean): Progress {
    const seconds = this.spentSeconds;
    const timed = this.budgetSeconds !== undefined;
    const toStart = this.itemsToStart([]);
    const left = (run: TaskRun): number => (ended && timed ? 0 : (toStart.get(run) ?? 0));
    const done = sumOf(this.runs, (run) => run.finished);
    const secondsLeft = sumOf(this.runs, (run) => left(run) * this.secondsPerItem(run));
    return {
      done,
      total: done + sumOf(this.runs, left),
      tasks: Object.fromEntries(
        this.runs.map((run) => [run.task.id, { done: run.finished, total: run.finished + left(run) }]),
      ),
      seconds,
      itemsPerSecond: seconds > 0 ? done / seconds : 0,
      ...(done > 0 && { secondsLeft }),
    };
  }
}
