import type { Sample } from '../../core/sample';
import { yieldToEvents } from '../../core/yield';
import { readSamples, type RunRecord } from '../../store';
import { matcherOf, type SampleFilter } from './filter';

export interface Entry {
  key: string;
  task: string;
  sample: Sample;
}

/** Samples read or searched in one go: few enough that the page never stalls on them. */
const BATCH = 1000;

/** The samples of one run that pass a filter. They are read from the store once, as they are first needed. */
export class SampleBrowser {
  matches = $state.raw<Entry[]>([]);
  searching = $state(true);

  readonly #run: RunRecord;
  readonly #pages: Record<string, Promise<Entry[]>> = {};

  constructor(run: RunRecord) {
    this.#run = run;
  }

  async search(tasks: readonly string[], filter: SampleFilter, signal: AbortSignal): Promise<void> {
    const passes = matcherOf(filter);
    let found: Entry[] = [];
    this.searching = true;
    for (const task of tasks) {
      for (let offset = 0; offset < this.#run.summary.tasks[task].n; offset += BATCH) {
        const [page] = await Promise.all([this.#readPage(task, offset), yieldToEvents()]);
        if (signal.aborted) return;
        found = found.concat(page.filter(({ sample }) => passes(sample)));
        this.matches = found;
      }
    }
    this.matches = found;
    this.searching = false;
  }

  #readPage(task: string, offset: number): Promise<Entry[]> {
    return (this.#pages[`${task} ${offset}`] ??= readSamples(this.#run.id, task, offset, BATCH).then((samples) =>
      samples.map((sample, index) => ({ key: `${task} ${offset + index}`, task, sample })),
    ));
  }
}
