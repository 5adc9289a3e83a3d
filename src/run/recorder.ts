import type { Sample } from '../core/sample';
import { buildResult, buildTaskResult, describeSuites, type ResultParts } from '../results/build';
import type { TaskResult } from '../results/schema';
import { readRows, SAMPLES_PER_PAGE, saveRun } from '../store/runs';
import type { RunRecord, SampleBatch } from '../store/types';
import { SUITES } from '../suites';
import type { Emit } from './protocol';
import type { TaskRun } from './task-run';

const FLUSH_EVERY_MS = 250;
/** Summing up takes longer as samples gather, so it waits this many times as long as it last took. */
const SUMMARY_PATIENCE = 200;

export interface RunHeading extends Pick<RunRecord, 'id' | 'createdAt' | 'missing'> {
  parts: Required<Pick<ResultParts, 'recipe' | 'model' | 'runtime' | 'unavailable'>>;
}

/** Sends finished samples to the page and to storage in batches, and keeps the run's record up to date. */
export class Recorder {
  private readonly waiting = new Map<TaskRun, SampleBatch['samples']>();
  private readonly sentSeconds = new Map<TaskRun, number>();
  private readonly summaries = new Map<TaskRun, TaskResult>();
  private nextFlushMs = 0;
  private nextSummaryMs = 0;
  private summaryIsStale = false;
  private writes: Promise<unknown> = Promise.resolve();
  private recordWasStored = false;
  private storageFailed = false;

  constructor(
    private readonly heading: RunHeading,
    private readonly runs: readonly TaskRun[],
    private readonly emit: Emit,
  ) {}

  /** For samples scored before, which this run's storage or the page does not have yet. */
  adopt(batch: SampleBatch): void {
    this.emit({ type: 'samples', batch });
    this.write([batch], this.recordWasStored ? undefined : this.record('unfinished'));
  }

  /** Call it once, when earlier samples are in and scoring starts. */
  begin(): void {
    for (const run of this.runs) this.sentSeconds.set(run, run.seconds);
    this.summaryIsStale = this.runs.some(({ finished }) => finished > 0);
  }

  add(run: TaskRun, position: number, sample: Sample): void {
    const samples = this.waiting.get(run) ?? [];
    this.waiting.set(run, samples);
    samples.push({ position, sample });
    this.summaryIsStale = true;
  }

  /** Does nothing if it was called a moment ago. Returns whether it sent samples. */
  flushIfDue(): boolean {
    const nowMs = performance.now();
    if (nowMs < this.nextFlushMs) return false;
    const hasSamples = this.waiting.size > 0;
    if (hasSamples) this.nextFlushMs = nowMs + FLUSH_EVERY_MS;
    let record: RunRecord | undefined;
    if (this.summaryIsStale && nowMs >= this.nextSummaryMs) {
      record = this.record('unfinished');
      this.summaryIsStale = false;
      this.nextSummaryMs = nowMs + SUMMARY_PATIENCE * Math.min(25, performance.now() - nowMs);
    }
    this.flush(record);
    return hasSamples;
  }

  /** A run in which nothing finished leaves no record. */
  async close(status: RunRecord['status']): Promise<{ run?: RunRecord; stored: boolean }> {
    const empty = status === 'unfinished' && this.runs.every(({ finished }) => finished === 0);
    const run = empty ? undefined : this.record(status);
    this.flush(run);
    await this.writes;
    return { run, stored: !this.storageFailed };
  }

  private flush(record?: RunRecord): void {
    const batches = [...this.waiting].map(([run, samples]): SampleBatch => {
      const seconds = run.seconds - (this.sentSeconds.get(run) ?? 0);
      this.sentSeconds.set(run, run.seconds);
      return { task: run.task.id, key: run.key, seconds, samples };
    });
    this.waiting.clear();
    for (const batch of batches) this.emit({ type: 'samples', batch });
    if (record) this.emit({ type: 'scores', run: record });
    if (record || batches.length > 0) this.write(batches, record);
  }

  /** After one failure nothing more is written, so a stored record never counts samples that storage lacks. */
  private write(batches: SampleBatch[], record?: RunRecord): void {
    if (this.storageFailed) return;
    const expectsRecord = this.recordWasStored;
    this.recordWasStored ||= record !== undefined;
    const saving = saveRun(this.heading.id, batches, record);
    this.writes = Promise.all([saving, this.writes])
      .then(async ([hadRecord]) => {
        if (this.storageFailed) return;
        this.emit({ type: 'saved', batches: batches.length });
        if (expectsRecord && !hadRecord && record) await this.restoreScores();
      })
      .catch(() => this.giveUpStorage());
  }

  private giveUpStorage(): void {
    if (this.storageFailed) return;
    this.storageFailed = true;
    const message =
      "The browser's storage is full or denied, so the run goes on in memory. Export it before you close this page.";
    this.emit({ type: 'notice', message });
  }

  /** Storage was cleared under the run. The text is gone, but memory still has every score. */
  private async restoreScores(): Promise<void> {
    for (const run of this.runs) {
      for (let start = 0; start < run.size; start += SAMPLES_PER_PAGE) {
        const end = start + SAMPLES_PER_PAGE;
        const candidates = run.samples.slice(start, end).flatMap((sample, offset) => {
          return sample ? [{ position: start + offset, sample }] : [];
        });
        if (candidates.length === 0) continue;
        const waiting = this.waiting.get(run) ?? [];
        const stored = await readRows(this.heading.id, run.task.id, start, end);
        const safe = new Set([...waiting, ...stored].map(({ position }) => position));
        const samples = candidates.filter(({ position }) => !safe.has(position));
        const seconds = (samples.length * run.seconds) / run.finished;
        await saveRun(this.heading.id, [{ task: run.task.id, key: run.key, seconds, samples }]);
      }
    }
    const message = "The browser's storage was cleared during the run. All scores are kept, but not the earlier texts.";
    this.emit({ type: 'notice', message });
  }

  private record(status: RunRecord['status']): RunRecord {
    const { id, createdAt, missing, parts } = this.heading;
    const unavailable = { ...parts.unavailable };
    const tasks: Record<string, TaskResult> = {};
    for (const run of this.runs) {
      if (run.problem !== undefined) unavailable[run.task.id] = { title: run.task.title, reason: run.problem };
      else if (run.scored > 0 || run.size === 0) tasks[run.task.id] = this.summaryOf(run);
    }
    // A suite's averages are computed from samples, so these are dropped only afterwards.
    const result = buildResult({
      ...parts,
      createdAt: new Date(createdAt).toISOString(),
      suiteInfo: describeSuites(SUITES),
      unavailable,
      tasks,
    });
    const emptied = Object.entries(tasks).map(([task, scores]) => [task, { ...scores, samples: [] }]);
    return {
      id,
      createdAt,
      updatedAt: Date.now(),
      status,
      summary: { ...result, tasks: Object.fromEntries(emptied) },
      keys: Object.fromEntries(this.runs.map(({ task, key }) => [task.id, key])),
      problems: Object.fromEntries(Object.entries(unavailable).map(([task, { reason }]) => [task, reason])),
      missing,
    };
  }

  private summaryOf(run: TaskRun): TaskResult {
    let summary = this.summaries.get(run);
    if (summary?.n !== run.scored) {
      summary = buildTaskResult(run.ready.info, run.scoredSamples(), 0);
      this.summaries.set(run, summary);
    }
    return { ...summary, seconds: run.seconds };
  }
}
