import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runCommand } from '../support/browser';
import { mirrorPath, sharedPath } from '../support/shared';

test('the Ultra-FineWeb suite runs by command, and each average is the mean of its tasks', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'pocket-eval-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const out = join(folder, 'result.json');
  const model = ['--model', sharedPath('reference/tiny/llama'), '--mirror', mirrorPath()];
  const { code, stderr } = await runCommand([
    'run',
    ...model,
    '--tasks',
    'ultra-fineweb',
    '--limit',
    '70',
    '--out',
    out,
  ]);
  expect(code, stderr).toBe(0);

  const { tasks, suites } = JSON.parse(readFileSync(out, 'utf8'));
  const all = Object.keys(tasks);
  const chinese = all.filter((id) => /ceval|cmmlu/.test(id));
  const mean = (ids) => ({
    value: expect.closeTo((100 * ids.reduce((sum, id) => sum + tasks[id].score.value, 0)) / ids.length, 6),
  });
  expect(all).toHaveLength(11);
  expect(suites['ultra-fineweb']).toMatchObject({
    Average: mean(all),
    AverageChinese: mean(chinese),
    AverageEnglish: mean(all.filter((id) => !chinese.includes(id))),
  });
});
