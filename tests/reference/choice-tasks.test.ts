import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { mmluShots } from '../../src/benchmarks/mmlu';
import { cEval } from '../../src/benchmarks/ceval';
import { suite as lmEval } from '../../src/suites/lm-eval';
import { suite as ultraFineweb } from '../../src/suites/ultra-fineweb';
import { fakeModel, taskContext } from '../support/fake-model';
import { mirrorFiles, readJsonLines, sharedPath } from '../support/shared';

const TASKS = [...ultraFineweb.tasks, ...lmEval.tasks];
const MIRRORED_HELLASWAG_ROWS = 3243;

const referenceFiles = readdirSync(sharedPath('reference'), { recursive: true }).flatMap((path) => {
  const id = /(?:ultra-fineweb|lm-eval)\/[^/]+(?=\.jsonl$)/.exec(path.replaceAll('\\', '/'))?.[0];
  return id ? [{ path, task: TASKS.find((task) => task.id === id) }] : [];
});

const loaded = new Map();
function itemsOf(benchmark) {
  if (!loaded.has(benchmark)) loaded.set(benchmark, benchmark.sources[0](mirrorFiles()));
  return loaded.get(benchmark);
}

/** Runs the record's item on a model that gives the recorded answers. */
async function replay(task, record) {
  const item = (await itemsOf(task.benchmark)).find(({ id }) => id === record.id);
  const requests = [];
  const loglikelihood = async (asked) => {
    requests.push(...asked.map(({ context, continuation }) => [context, continuation]));
    const greedy = record.metrics?.acc === 1;
    return record.loglikelihoods.map((value) => ({ loglikelihood: value, greedy, truncated: false }));
  };
  return { requests, verdict: await task.run(item, taskContext({ ...fakeModel(), loglikelihood })) };
}

describe('choice tasks against the recorded harness', () => {
  test("every task has a recording, but for lm-eval's MMLU", () => {
    const unrecorded = TASKS.filter((task) => !referenceFiles.some((file) => file.task === task));
    expect(unrecorded.map(({ id }) => id)).toEqual(['lm-eval/mmlu']);
  });

  test.each(referenceFiles)('$path has the same requests, gold and metrics', async ({ path, task }) => {
    for (const record of readJsonLines(sharedPath('reference', path))) {
      const { requests, verdict } = await replay(task, record);
      expect(requests).toEqual(record.requests);
      expect(verdict.loglikelihoods).toEqual(record.loglikelihoods);
      if (record.metrics) {
        const accuracies = Object.entries(verdict.metrics).filter(([name]) => name.startsWith('acc'));
        expect(Object.fromEntries(accuracies)).toEqual(record.metrics);
      } else {
        const best = record.loglikelihoods.indexOf(Math.max(...record.loglikelihoods));
        expect(verdict).toMatchObject({ gold: record.gold, metrics: { acc: Number(best === record.gold) } });
      }
    }
  });
});

describe('mirrored benchmarks', () => {
  test.each([...new Set(TASKS.map(({ benchmark }) => benchmark))])('$id has its rows', async (benchmark) => {
    const ids = new Set((await itemsOf(benchmark)).map(({ id }) => id));
    expect(ids.size).toBe(benchmark.title === 'HellaSwag' ? MIRRORED_HELLASWAG_ROWS : benchmark.expectedRows);
  });

  test("C-Eval's Parquet files give the archive's items", async () => {
    expect(await cEval.sources[1](mirrorFiles())).toEqual(await itemsOf(cEval));
  });

  test("each of MMLU's 57 subjects has five shots", async () => {
    const shots = await mmluShots(mirrorFiles());
    expect([...shots.values()].map(({ length }) => length)).toEqual(Array(57).fill(5));
  });
});
