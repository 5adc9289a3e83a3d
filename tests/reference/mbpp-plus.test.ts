import { afterAll, beforeAll, expect, test } from 'vitest';
import { mbppPlus } from '../../src/suites/evosteer/mbpp-plus';
import { fakeModel, taskContext } from '../support/fake-model';
import { openPythonPage } from '../support/python-page';
import { mirrorFiles, readJsonLines, sharedPath } from '../support/shared';

const items = await mbppPlus.benchmark.sources[0](mirrorFiles());
const upstream = readJsonLines(sharedPath('data/mbpp-plus/test.jsonl.gz'));
const solutions = new Map(upstream.map(({ task_id, code }) => [String(task_id), code]));

let site;
let python;
beforeAll(async () => {
  site = await openPythonPage();
  python = await site.runner();
});
afterAll(() => site.close());

function grade(item, code) {
  return mbppPlus.run(item, taskContext(fakeModel({ reply: () => `\`\`\`python\n${code}\n\`\`\`` }), { python }));
}

test('all 128 reference solutions pass in the browser', async () => {
  const verdicts = await Promise.all(items.map((item) => grade(item, solutions.get(item.id))));
  const failures = verdicts.flatMap(({ metrics, detail }, n) => (metrics.pass_at_1 ? [] : [[items[n].id, detail]]));
  expect(failures).toEqual([]);
  expect(verdicts).toHaveLength(128);
});

test('broken copies of them fail, and name the test', async () => {
  for (const item of items.filter((_, index) => index % 16 === 0)) {
    const broken = solutions.get(item.id).replaceAll(/\breturn\b/g, "return 'broken',");
    const { metrics, outcome, detail } = await grade(item, broken);
    expect([outcome, metrics.pass_at_1], item.id).toEqual(['answered', 0]);
    expect(detail).toMatch(/^Test \d+ of \d+ failed: /);
  }
});
