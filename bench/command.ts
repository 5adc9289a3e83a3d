import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { mbppPlus } from '../src/benchmarks/evosteer';
import { printTable } from './table';
import { readTotals } from './totals';
import { LONG_QUESTIONS, mirroredFiles } from './workloads';

export const COMMAND = join(import.meta.dirname, '../bin/pocket-eval.js');

const shared = (path: string): string =>
  gunzipSync(readFileSync(join(import.meta.dirname, '../../shared', path))).toString();
const jsonLines = (rows: object[]): string => rows.map((row) => JSON.stringify(row)).join('\n');

async function inputFiles(mirror: string): Promise<Record<string, string>> {
  const ids = new Set((await mbppPlus.sources[0](mirroredFiles(mirror))).map(({ id }) => id));
  const solutions = shared('data/mbpp-plus/test.jsonl.gz')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as { task_id: number; code: string })
    .filter(({ task_id }) => ids.has(String(task_id)));
  return {
    'long.jsonl': LONG_QUESTIONS,
    'mmlu.jsonl': jsonLines([{ id: '0', loglikelihoods: [-1, -2, -3, -4] }]),
    'ifeval.jsonl': shared('reference/ifeval-gpt4.jsonl.gz'),
    'mbpp.jsonl': jsonLines(
      solutions.map(({ task_id, code }) => ({ id: task_id, response: `\`\`\`python\n${code}\n\`\`\`` })),
    ),
  };
}

/** Times whole commands on inputs that the engine was not tuned to. `models` are timed beside the default one. */
export async function benchCommand(mirror: string, models: string[]): Promise<void> {
  const cases = [
    'run',
    ...['', ...models.map((model) => ` --model ${model}`)].map(
      (flag) => `run --tasks ultra-fineweb/arc-easy --limit 48${flag}`,
    ),
    'run --tasks ultra-fineweb --limit 10',
    'run --tasks compute-constrained/mmlu --limit 10',
    'run --tasks long.jsonl',
    'run --tasks compute-constrained/ifeval --limit 16 --max-new-tokens 1000',
    'run --tasks evosteer/alfworld-likeliest --limit 1',
    'score --tasks compute-constrained/mmlu --responses mmlu.jsonl',
    'score --tasks compute-constrained/ifeval --responses ifeval.jsonl',
    'score --tasks evosteer/mbpp-plus --responses mbpp.jsonl',
  ];
  const cwd = mkdtempSync(join(tmpdir(), 'pocket-eval-bench-'));
  for (const [name, text] of Object.entries(await inputFiles(mirror))) writeFileSync(join(cwd, name), text);
  const rows = cases.map((line) => {
    const args = [COMMAND, ...line.split(' '), '--mirror', mirror, '--out', 'result.json'];
    const startedAt = performance.now();
    const { status, stderr } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
    const wholeSeconds = (performance.now() - startedAt) / 1000;
    if (status !== 0) throw new Error(`pocket-eval ${line} failed. ${stderr}`);
    console.error(`${wholeSeconds.toFixed(1)} s: ${line}`);
    const { items, seconds } = readTotals(join(cwd, 'result.json'));
    return [`\`${line}\``, String(items), seconds.toFixed(1), wholeSeconds.toFixed(1)];
  });
  rmSync(cwd, { recursive: true });
  printTable(['`pocket-eval`', 'Items', 'Scoring, s', 'Whole command, s'], rows);
}
