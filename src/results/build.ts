import type { Sample } from '../core/sample';
import type { Suite, Task } from '../core/task';
import { estimate } from '../stats/tally';
import { averagesOf } from './averages';
import { caveatsOf } from './caveats';
import { RESULT_FORMAT, RESULT_VERSION } from './schema';
import type { DataInfo, Result, SuiteInfo, TaskInfo, TaskResult } from './schema';
import { RunningScore, scoreSamples } from './score';

/** A task as plain data. `labels` are those that its `prepare` returned. */
export function describeTask(task: Task, data: DataInfo, labels: readonly string[] = []): TaskInfo {
  const { title, version, kind, protocol, shots, average, approximate } = task;
  const { id, split, expectedRows, licence, citation, confidential } = task.benchmark;
  return {
    title,
    version,
    kind,
    protocol,
    ...(shots !== undefined && { shots }),
    metrics: [...task.metrics],
    average,
    ...(approximate !== undefined && { approximate }),
    labels: [...labels],
    benchmark: { id, split, expectedRows, licence, citation, ...(confidential && { confidential }) },
    data: { ...data, subjectSizes: { ...data.subjectSizes } },
  };
}

export function describeSuites(suites: readonly Suite[]): Record<string, SuiteInfo> {
  const describe = ({ title, averages }: Suite): SuiteInfo => ({
    title,
    averages: averages.map(({ name, label, tasks }) => ({ name, label, tasks: [...tasks] })),
  });
  return Object.fromEntries(suites.map((suite) => [suite.id, describe(suite)]));
}

/** Give the samples in the benchmark's order: links and merges rely on it. */
export function buildTaskResult(info: TaskInfo, samples: Sample[], seconds: number): TaskResult {
  const outcomes = { answered: 0, unparsed: 0, 'cut-short': 0, failed: 0, pending: 0 };
  for (const { outcome } of samples) outcomes[outcome] += 1;

  const tallies = info.metrics.map((metric) => scoreSamples(info, samples, metric));
  const metrics = info.metrics.flatMap(({ name, kind }, index) => {
    const evidence = tallies[index].evidence();
    return evidence ? [[name, estimate(evidence, kind)] as const] : [];
  });
  const score = tallies[0].score();
  return {
    n: samples.length,
    seconds,
    ...(score && { score }),
    metrics: Object.fromEntries(metrics),
    subjects: score ? scoreSubjects(info, samples) : {},
    outcomes,
    ...caveatsOf(info, samples, outcomes),
    info,
    samples,
  };
}

function scoreSubjects(info: TaskInfo, samples: readonly Sample[]): TaskResult['subjects'] {
  const subjects = new Map<string, RunningScore>();
  for (const sample of samples) {
    if (sample.subject === undefined) continue;
    const running = subjects.get(sample.subject) ?? new RunningScore(info);
    subjects.set(sample.subject, running);
    running.add(sample);
  }
  const byName = [...subjects].sort(([a], [b]) => (a < b ? -1 : 1));
  const scores = byName.flatMap(([subject, running]) => {
    const score = running.score();
    if (!score) return [];
    const { metric: _metric, ...figures } = score;
    return [[subject, { n: running.n, ...figures }] as const];
  });
  return Object.fromEntries(scores);
}

export type ResultParts = Pick<Result, 'createdAt' | 'name' | 'recipe' | 'model' | 'runtime' | 'suiteInfo' | 'tasks'> &
  Partial<Pick<Result, 'unavailable'>>;

/** Adds the suites' averages. `suiteInfo` may hold every suite, as `describeSuites(SUITES)` gives them. */
export function buildResult(parts: ResultParts): Result {
  const { createdAt, name, recipe, model, runtime, tasks, unavailable = {} } = parts;
  const isInRun = (id: string): boolean => Object.hasOwn(tasks, id) || Object.hasOwn(unavailable, id);
  const suites = Object.entries(parts.suiteInfo).filter(([, { averages }]) =>
    averages.some((average) => average.tasks.some(isInRun)),
  );
  const averages = suites.map(([id, suite]) => [id, averagesOf(suite, { tasks, unavailable })] as const);
  return {
    format: RESULT_FORMAT,
    version: RESULT_VERSION,
    ...(createdAt !== undefined && { createdAt }),
    ...(name !== undefined && { name }),
    ...(recipe && { recipe }),
    ...(model && { model }),
    ...(runtime && { runtime }),
    suites: Object.fromEntries(averages.filter(([, figures]) => Object.keys(figures).length > 0)),
    suiteInfo: Object.fromEntries(suites),
    unavailable,
    tasks,
  };
}

/** What to call a result in a heading. */
export function nameOf({ name, model, recipe }: Pick<Result, 'name' | 'model' | 'recipe'>): string {
  return name ?? model?.name ?? recipe?.model.source.id ?? 'Recorded answers';
}

/** A task's title, or its id where two suites of the result each have their own MMLU. */
export function titleOf({ tasks }: Pick<Result, 'tasks'>, id: string): string {
  const { title } = tasks[id].info;
  return Object.values(tasks).filter(({ info }) => info.title === title).length > 1 ? id : title;
}
