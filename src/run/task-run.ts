import type { Item } from '../core/benchmark';
import type { Sample } from '../core/sample';
import type { Task } from '../core/task';
import type { TaskInfo } from '../results/schema';
import { groupBySubject } from '../stats/order';
import type { BenchmarkItems } from './benchmark-items';
import { withoutText } from './samples';

/** A task whose data is at hand. */
export interface ReadyTask {
  task: Task;
  info: TaskInfo;
  items: BenchmarkItems;
  /** The subset, as places in the benchmark's order. An index into this list is a position. */
  places: number[];
}

export interface Work {
  run: TaskRun;
  position: number;
  item: Item;
}

/** Where one task stands in a run. */
export class TaskRun {
  readonly task: Task;
  readonly size: number;
  /** Subjects in the subset; 1 if the benchmark has none. */
  readonly subjects: number;
  /** By position, without their text. */
  readonly samples: (Sample | undefined)[];
  finished = 0;
  failed = 0;
  /** The length of the longest finished start of the order. Only those samples are scored. */
  scored = 0;
  /** What `scored` was when the run last ended, with the failed items that are now to be tried again. */
  scoredBefore = 0;
  seconds = 0;
  /** Why the task was given up. */
  problem?: string;
  private nextPosition = 0;

  constructor(
    readonly ready: ReadyTask,
    readonly key: string,
  ) {
    this.task = ready.task;
    this.size = ready.places.length;
    this.subjects = new Set(ready.places.map((place) => ready.items.index.entries[place].subject)).size;
    this.samples = Array.from({ length: this.size });
  }

  get hasMore(): boolean {
    return this.problem === undefined && this.samples.indexOf(undefined, this.nextPosition) >= 0;
  }

  /** How many of the first `count` items have no sample. */
  gapsWithin(count: number): number {
    return this.samples.slice(0, count).filter((sample) => sample === undefined).length;
  }

  positionsById(): Map<string, number> {
    return new Map(this.ready.places.map((place, position) => [this.ready.items.index.entries[place].id, position]));
  }

  /** False if the position has its sample already, so that no item can count twice. */
  add(position: number, sample: Sample): boolean {
    if (this.samples[position]) return false;
    this.samples[position] = withoutText(sample);
    this.finished += 1;
    if (sample.outcome === 'failed') this.failed += 1;
    while (this.samples[this.scored]) this.scored += 1;
    return true;
  }

  scoredSamples(): Sample[] {
    return this.samples.slice(0, this.scored).filter((sample) => sample !== undefined);
  }

  /**
   * The next unfinished items, with those of a subject together, since they share a prefix. Subjects keep the order
   * of their first items, so the finished start grows during a round and not only at its end.
   */
  async nextRound(count: number): Promise<Work[]> {
    const positions: number[] = [];
    for (; positions.length < count && this.nextPosition < this.size; this.nextPosition++) {
      if (!this.samples[this.nextPosition]) positions.push(this.nextPosition);
    }
    if (positions.length === 0) return [];
    const items = await this.ready.items.read(positions.map((position) => this.ready.places[position]));
    const round = items.map((item, index) => ({ run: this, position: positions[index], item }));
    if (this.task.promptIgnoresSubject) return round;
    return [...groupBySubject(round, ({ item }) => item.subject).values()].flat();
  }

  /** Offers the items that were handed out and abandoned again. */
  rewind(): void {
    this.nextPosition = this.scored;
  }
}
