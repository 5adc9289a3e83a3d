import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Model } from '../src/core/model';
import type { TaskContext } from '../src/core/task';
import { draw } from '../src/environments/webshop/draw';
import { buildResult, buildTaskResult, describeSuites, describeTask } from '../src/results/build';
import { toJson } from '../src/results/export/json';
import type { Result } from '../src/results/schema';
import { toSample } from '../src/run/samples';
import { groupBySubject } from '../src/stats/order';
import { suite as lmEval } from '../src/suites/lm-eval';
import { suite as ultraFineweb } from '../src/suites/ultra-fineweb';
import { COMMAND } from './command';
import type { OpenApp } from './open-app';
import { printTable } from './table';
import { mirroredFiles } from './workloads';

const SAMPLES = 45_000;

/** Real prompts, answered at random. */
async function largeResult(name: string, mirror: string): Promise<Result> {
  let asked = 0;
  const answer = (): { loglikelihood: number; greedy: boolean } => ({
    loglikelihood: -20 * draw(asked++, name),
    greedy: false,
  });
  const model = { loglikelihood: async (requests) => requests.map(answer) } as Model;
  const tasks: Result['tasks'] = {};
  let left = SAMPLES;
  for (const task of [...ultraFineweb.tasks, ...lmEval.tasks]) {
    if (left === 0) break;
    const items = (await task.benchmark.sources[0](mirroredFiles(mirror))).slice(0, left);
    left -= items.length;
    const samples = items.map(async (item) => toSample(task, item, await task.run(item, { model } as TaskContext)));
    const subjects = [...groupBySubject(items, ({ subject }) => subject)].filter(([subject]) => subject !== '');
    const subjectSizes = Object.fromEntries(subjects.map(([subject, { length }]) => [subject, length]));
    const info = describeTask(task, { digest: task.id, rows: items.length, subjectSizes });
    tasks[task.id] = buildTaskResult(info, await Promise.all(samples), 1);
  }
  return buildResult({ name, suiteInfo: describeSuites([ultraFineweb, lmEval]), tasks });
}

/** Times what a user does with two results of 45,000 samples, in the page and by command. */
export async function benchLargeResults({ page, press, follow, longestBlock }: OpenApp, mirror: string): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'pocket-eval-bench-'));
  const fileOf = (name: string): string => join(folder, `${name}.json`);
  for (const name of ['first', 'second']) writeFileSync(fileOf(name), toJson(await largeResult(name, mirror)));
  const see = (text: string | RegExp): Promise<void> => page.getByText(text).first().waitFor();
  const save = (name: string): Promise<unknown> => Promise.all([page.waitForEvent('download'), press(name)]);
  const command = (...args: string[]): unknown =>
    execFileSync(process.execPath, [COMMAND, ...args], { cwd: folder, stdio: 'ignore' });

  const steps: Record<string, () => unknown> = {
    async 'Import both'() {
      await page.getByLabel('Import results').setInputFiles([fileOf('first'), fileOf('second')]);
      for (const name of ['first', 'second']) await page.getByLabel(`Select ${name}`).waitFor();
    },
    async Compare() {
      for (const name of ['first', 'second']) await page.getByLabel(`Select ${name}`).check();
      await press('Compare two');
      await see(/B better/);
    },
    async 'Open one'() {
      await follow('Runs');
      await follow('first');
      await see('Download JSON');
    },
    'Export JSON': () => save('Download JSON'),
    "Export lm-eval's files": () => press('Other formats').then(() => save("lm-eval's results")),
    'Export the HTML report': () => press('Other formats').then(() => save('Report in one HTML')),
    'List its samples': () => follow('Samples').then(() => see(/^\s*([\d,]+) of \1 samples/)),
    'Search them': () =>
      page
        .getByLabel('Search the text')
        .fill('qqqq')
        .then(() => see(/^\s*0 of [\d,]+ samples/)),
    '`pocket-eval compare`': () => command('compare', 'first.json', 'second.json'),
    '`pocket-eval export --format lm-eval`': () =>
      command('export', 'first.json', '--format', 'lm-eval', '--out', 'out.zip'),
  };
  const rows: string[][] = [];
  await follow('Runs');
  await longestBlock();
  for (const [name, step] of Object.entries(steps)) {
    const startedAt = performance.now();
    await step();
    const seconds = ((performance.now() - startedAt) / 1000).toFixed(1);
    rows.push([name, seconds, name.startsWith('`') ? '' : await longestBlock()]);
  }
  rmSync(folder, { recursive: true });
  printTable(['Results of 45,000 samples', 'Seconds', 'Longest block of the page'], rows);
}
