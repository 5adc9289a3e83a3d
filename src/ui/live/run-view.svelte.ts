import type { RuntimeInfo } from '../../core/model';
import type { Sample } from '../../core/sample';
import type { Download, LiveItem, Progress, RunEvent, Stage, TaskProblem } from '../../run/api';
import type { RunRecord } from '../../store';
import type { Point } from '../charts/types';
import { measuresOf, type Measure } from '../result/measures';

/** Items finish faster than anyone reads, so each one shown stays this long. */
const READING_MS = 1800;
const MOST_POINTS = 300;

/** What one model's run looks like just now, built from its session's events. */
export class RunView {
  stage = $state<Stage>('downloading');
  download = $state.raw<Download>();
  runtime = $state.raw<RuntimeInfo>();
  progress = $state.raw<Progress>();
  writing = $state.raw<LiveItem>();
  shown = $state.raw<{ task: string; sample: Sample }>();
  record = $state.raw<RunRecord>();
  headline = $state.raw<Measure>();
  /** The headline against the number of items. */
  history = $state.raw<Point[]>([]);
  problems = $state.raw<TaskProblem[]>([]);
  notices = $state.raw<string[]>([]);

  #shownAtMs = -Infinity;

  readonly listener = (event: RunEvent): void => {
    switch (event.type) {
      case 'stage':
        this.stage = event.stage;
        break;
      case 'download':
        this.download = event.download;
        break;
      case 'model':
        this.runtime = event.runtime;
        break;
      case 'live':
        this.writing = event.item;
        break;
      case 'samples':
        for (const { sample } of event.batch.samples) this.#finish(event.batch.task, sample);
        break;
      case 'progress':
        this.progress = event.progress;
        break;
      case 'scores':
        this.#score(event.run);
        break;
      case 'problem':
        this.problems = [...this.problems, event.problem];
        break;
      case 'notice':
        this.notices = [...this.notices, event.message];
        break;
      default:
        event satisfies never;
    }
  };

  #finish(task: string, sample: Sample): void {
    const wasWriting = this.writing?.task === task && this.writing.id === sample.id;
    if (wasWriting) this.writing = undefined;
    if (!wasWriting && performance.now() - this.#shownAtMs < READING_MS) return;
    this.shown = { task, sample };
    this.#shownAtMs = performance.now();
  }

  #score(record: RunRecord): void {
    const headline = measuresOf(record.summary).at(0);
    // A mean that has gained a task is another figure, so its line starts afresh.
    let earlier = headline?.key === this.headline?.key ? this.history : [];
    if (earlier.length >= MOST_POINTS) earlier = earlier.filter((_, index) => index % 2 === 0);
    this.history = headline ? [...earlier, { x: headline.n, ...headline.estimate }] : [];
    this.headline = headline;
    this.record = record;
  }
}
