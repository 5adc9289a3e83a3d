import type { PythonRunner } from '../core/python';
import type { Sample } from '../core/sample';
import type { LoadedModel } from '../engine/types';
import type { RunRecord } from '../store/types';
import type { RunRequest } from './api';
import { AwakeClock } from './clock';
import { sampleKey } from './digest';
import { loadEarlier, runToContinue } from './earlier';
import { Forecast } from './forecast';
import { Pool } from './pool';
import type { Attempt, Emit } from './protocol';
import { noTaskRan, type ReadyTasks } from './ready';
import { Recorder } from './recorder';
import { Schedule } from './schedule';
import { TaskRun, type Work } from './task-run';

const TICK_MS = 100;
/** A task whose first items all fail, twice each, is given up. */
const FAILURES_TO_GIVE_UP = 5;

export interface ExecutionOptions {
  request: RunRequest;
  attempt: Attempt;
  ready: ReadyTasks;
  model: LoadedModel;
  python: PythonRunner;
  emit: Emit;
  clock?: AwakeClock;
}

/** One run of ready tasks on a loaded model, from its earlier samples to its record. */
export class Execution {
  private readonly runs: TaskRun[];
  private readonly continued?: RunRecord;
  private readonly clock: AwakeClock;
  private readonly recorder: Recorder;
  private readonly forecast: Forecast;
  private readonly pool: Pool;
  private readonly schedule: Schedule;
  private tickIsQueued = false;
  private nextProgressMs = 0;
  private liveText?: string;
  private scoring = false;
  private overtimeWasTold = false;

  constructor(private readonly options: ExecutionOptions) {
    const { request, attempt, ready, model, python, emit } = options;
    const { recipe } = request;
    const { settings, subset } = recipe;
    this.clock = options.clock ?? new AwakeClock();
    this.runs = ready.tasks.map((task) => new TaskRun(task, sampleKey(model, settings, task.task.id, task.info)));
    this.continued = runToContinue(attempt.previous, subset, this.runs, emit);

    const heading = {
      id: this.continued?.id ?? attempt.newRunId,
      createdAt: this.continued?.createdAt ?? Date.now(),
      missing: ready.missing,
      parts: { recipe, model: model.info, runtime: model.runtime, unavailable: ready.unavailable },
    };
    this.recorder = new Recorder(heading, this.runs, emit);
    this.forecast = new Forecast(this.runs, { ...model.runtime, parameters: model.info.parameters }, subset.seconds);
    this.pool = new Pool({
      context: { model, settings, python, files: ready.files },
      clock: this.clock,
      attempt,
      emit,
      onSample: (work, sample) => this.keep(work, sample),
    });
    this.schedule = new Schedule(this.runs, this.pool, this.forecast);
  }

  /** If it throws, every finished sample has been sent and stored first. */
  async run(): Promise<{ run?: RunRecord; stored: boolean }> {
    const { request, emit } = this.options;
    for (const run of this.runs) {
      await loadEarlier(run, request, this.continued?.id, (batch) => this.recorder.adopt(batch));
    }
    this.recorder.begin();
    emit({ type: 'stage', stage: 'scoring' });
    this.scoring = true;
    const timer = setInterval(() => this.tick(), TICK_MS);
    try {
      this.tick();
      await (request.recipe.subset.seconds === undefined ? this.schedule.runToCount() : this.schedule.runToTime());
      const problems = this.runs.flatMap(({ task, problem }) =>
        problem ? { title: task.title, reason: problem } : [],
      );
      if (problems.length === this.runs.length) throw noTaskRan(problems);
    } catch (error) {
      this.schedule.stop();
      await this.recorder.close('unfinished');
      throw error;
    } finally {
      this.scoring = false;
      clearInterval(timer);
    }
    const closed = await this.recorder.close(this.schedule.stopped ? 'unfinished' : 'finished');
    emit({ type: 'progress', progress: this.forecast.progress(!this.schedule.stopped) });
    return closed;
  }

  stop(): void {
    this.schedule.stop();
  }

  /** The engine holds this thread during its calls, so timers alone would come late. */
  callEnded(): void {
    this.clock.callEnded();
    this.queueTick();
  }

  private keep({ run, position }: Work, sample: Sample): void {
    if (!run.add(position, sample)) return;
    this.recorder.add(run, position, sample);
    if (run.failed === run.finished && run.failed >= Math.min(FAILURES_TO_GIVE_UP, run.size) && !run.problem) {
      run.problem = `No item of ${run.task.title} could be scored. ${sample.detail}`;
      this.options.emit({ type: 'problem', problem: { task: run.task.id, message: run.problem, missing: [] } });
    }
    this.queueTick();
  }

  /** After the other items that the same call finished, and before the next call. */
  private queueTick(): void {
    if (this.tickIsQueued) return;
    this.tickIsQueued = true;
    queueMicrotask(() => {
      this.tickIsQueued = false;
      this.tick();
    });
  }

  private tick(): void {
    if (!this.scoring) return;
    const { emit } = this.options;
    this.pool.charge();
    this.schedule.watchTime();
    if (!this.overtimeWasTold && this.forecast.timeIsUp && this.runs.some((run) => run.scored === 0 && !run.problem)) {
      this.overtimeWasTold = true;
      emit({ type: 'notice', message: 'Time is up, but the run goes on until every task has a score.' });
    }
    const flushed = this.recorder.flushIfDue();
    if (!flushed && performance.now() < this.nextProgressMs) return;
    this.nextProgressMs = performance.now() + 2 * TICK_MS;
    emit({ type: 'progress', progress: this.forecast.progress(false) });
    const item = this.pool.live;
    if (item && item.text !== this.liveText) emit({ type: 'live', item });
    this.liveText = item?.text;
  }
}
