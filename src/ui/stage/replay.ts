import type { Sample } from '../../core/sample';
import type { Metric } from '../../core/task';
import { listRuns, readSamples, type RunRecord } from '../../store';
import { laneNames } from './lane.svelte';
import { Race } from './race.svelte';

/** Two stored runs on one task, with the items that both have first and in the same order. */
export interface Recording {
  runs: RunRecord[];
  task: string;
  samples: Sample[][];
}

/** Whether a room can guess along: options to choose from, and no shots to read first. */
export function suitsStage(task: { kind: string; shots?: number; metrics: readonly Metric[] }): boolean {
  return task.kind === 'choice' && !task.shots && task.metrics.every(({ kind }) => kind !== 'perplexity');
}

export function titleOf({ title, protocol }: { title: string; protocol: string }): string {
  return `${title} · ${protocol}`;
}

const weightsOf = ({ summary: { model } }: RunRecord): string =>
  JSON.stringify([model?.name, model?.revision, model?.dtype]);

/**
 * The newest two runs of different models that share questions, on the task `preferred` if there are any.
 * A race that was broken off does not displace a whole one. `firstModel` keeps its lane, and so its colour.
 */
export async function findRecording(preferred: string, firstModel?: string): Promise<Recording | undefined> {
  const isUnfinished = ({ status }: RunRecord): number => Number(status === 'unfinished');
  const runs = (await listRuns().catch(() => [])).toSorted((a, b) => isUnfinished(a) - isUnfinished(b));
  const tasks = runs.flatMap(({ summary }) => Object.entries(summary.tasks)).filter(([, { info }]) => suitsStage(info));

  for (const task of new Set([preferred, ...tasks.map(([id]) => id)])) {
    const [newest, ...older] = runs.filter(({ summary }) => summary.tasks[task]?.n > 0);
    const rival = older.find((run) => weightsOf(run) !== weightsOf(newest));
    if (!rival) continue;
    const pair = newest.summary.recipe?.model.source.id === firstModel ? [newest, rival] : [rival, newest];
    const recording = await readRecording(pair, task);
    if (recording) return recording;
  }
  return undefined;
}

async function readRecording(runs: RunRecord[], task: string): Promise<Recording | undefined> {
  const all = await Promise.all(runs.map(({ id }) => readSamples(id, task, 0, Infinity)));
  const [first, second] = all.map((samples) => new Map(samples.map((sample) => [sample.id, sample])));
  const shared = new Set([...first.keys()].filter((id) => second.has(id)));
  // An imported run may have scores without texts.
  if (![...shared].some((id) => first.get(id)?.continuations && second.get(id)?.continuations)) return undefined;

  const samples = [first, second].map((byId, side) => [
    ...[...shared].flatMap((id) => byId.get(id) ?? []),
    ...all[side].filter(({ id }) => !shared.has(id)),
  ]);
  return { runs, task, samples };
}

/** Plays each run at its own average pace, or both faster if they took longer than `seconds`. */
export function replay({ runs, task, samples }: Recording, seconds: number): Race {
  const results = runs.map(({ summary }) => summary.tasks[task]);
  const names = laneNames(
    runs.map(({ summary: { model } }) => ({ name: model?.name ?? 'Model', dtype: model?.dtype })),
  );
  const race = new Race(names, titleOf(results[0].info), seconds, Math.max(...runs.map((run) => run.createdAt)));
  const speed = Math.max(1, ...results.map((result) => result.seconds / seconds));

  function deliver(untilSeconds: number): void {
    for (const [side, lane] of race.lanes.entries()) {
      const share = Math.min(1, (untilSeconds * speed) / results[side].seconds);
      const due = Math.ceil(share * samples[side].length);
      for (let position = lane.answered; position < due; position++) lane.add(position, samples[side][position]);
    }
    if (race.lanes.every(({ answered }, side) => answered === samples[side].length)) {
      race.runIds ??= runs.map(({ id }) => id);
    }
  }

  race.start({
    onTick: () => deliver(race.secondsLeft === 0 ? Infinity : race.elapsedSeconds),
    onFinish: () => deliver(Infinity),
  });
  return race;
}
