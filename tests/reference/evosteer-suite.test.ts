import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runCommand } from '../support/browser';
import { mirrorPath, sharedPath } from '../support/shared';

test('evosteer runs as one suite, and names the two tasks that need a file', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'evosteer-suite-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const out = join(folder, 'result.json');
  const subset = '--tasks evosteer --limit 1 --max-new-tokens 1'.split(' ');
  const places = ['--model', sharedPath('reference/tiny/llama'), '--mirror', mirrorPath(), '--out', out];
  const { stderr } = await runCommand(['run', ...subset, ...places]);
  expect(stderr).toContain(`Wrote ${out}`);

  const { tasks, unavailable } = JSON.parse(await readFile(out, 'utf8'));
  expect(Object.keys(unavailable)).toEqual(['evosteer/gpqa-diamond', 'evosteer/webshop']);
  expect(stderr).toContain('needs a catalogue pack');
  expect(Object.values(tasks).map(({ n, outcomes }) => [n, outcomes.failed])).toEqual(Array(10).fill([1, 0]));
  expect(tasks['evosteer/alfworld'].samples[0].transcript).toHaveLength(51);
});
