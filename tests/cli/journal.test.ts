import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Journal } from '../../src/cli/journal';

test("the journal keeps a confidential task's scores and none of its text", async () => {
  const folder = mkdtempSync(join(tmpdir(), 'pocket-eval-journal-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const scores = { id: '7', outcome: 'answered', score: 1, metrics: { acc: 1 }, chance: 0.25 };
  const batchOf = (task, sample) => ({ task, key: 'k', seconds: 2, samples: [{ position: 0, sample }] });
  const withText = (text) => ({ ...scores, prompt: text, response: text, reasoning: text, answers: [text] });

  const journal = new Journal(join(folder, 'out.json'));
  journal.append(batchOf('evosteer/gpqa-diamond', withText('secret')));
  journal.append(batchOf('evosteer/medqa', withText('public')));
  expect(readFileSync(journal.path, 'utf8')).not.toContain('secret');
  await journal.dropEarlierRuns();
  expect(await journal.read()).toEqual([
    batchOf('evosteer/gpqa-diamond', scores),
    batchOf('evosteer/medqa', withText('public')),
  ]);
});
