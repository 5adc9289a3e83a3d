import { afterAll, beforeAll, expect, test } from 'vitest';
import { mbppPlus } from '../../src/suites/evosteer/mbpp-plus';
import { fakeModel, taskContext } from '../support/fake-model';
import { openPythonPage } from '../support/python-page';
import { mirrorFiles, readJsonLines, sharedPath, WHOLE } from '../support/shared';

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

test('there are 128 problems', () => expect(items).toHaveLength(128));

const solved = items.filter((_, index) => WHOLE || index % 4 === 0);
test.each(solved)('the reference solution of problem $id passes in the browser', async (item) => {
  const { metrics, detail } = await grade(item, solutions.get(item.id));
  expect(metrics, detail).toEqual({ pass_at_1: 1 });
});

test.each(items.filter((_, index) => index % 16 === 0))(
  'a broken copy of $id fails, and names the test',
  async (item) => {
    const broken = solutions.get(item.id).replaceAll(/\breturn\b/g, "return 'broken',");
    expect(await grade(item, broken)).toMatchObject({
      outcome: 'answered',
      metrics: { pass_at_1: 0 },
      detail: expect.stringMatching(/^Test \d+ of \d+ failed: /),
    });
  },
);
