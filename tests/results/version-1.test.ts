import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { writeVerdict } from '../../src/results/compare/verdict';
import { readResult } from '../../src/results/import';
import { marksOf, readLink } from '../../src/results/link/read';

// These files stand for what people have saved and sent. Never write them again: every release must open them.
const fixture = (name) => readFileSync(new URL(`../fixtures/v1/${name}`, import.meta.url), 'utf8');
const links = JSON.parse(fixture('links.json'));
const open = (name) => readLink(links[name].split('#/shared/')[1]);

test('a result of version 1 opens with the scores and samples that it was saved with', async () => {
  const saved = JSON.parse(fixture('result.json'));
  const opened = await readResult(new File([fixture('result.json')], 'result.json'));
  expect(opened).toMatchObject({ recipe: saved.recipe, model: saved.model, unavailable: saved.unavailable });
  expect(Object.keys(opened.tasks)).toHaveLength(3);
  for (const [id, { samples, score }] of Object.entries(saved.tasks)) {
    expect(opened.tasks[id]).toMatchObject({ samples, score: { value: expect.closeTo(score.value, 10) } });
  }
});

test('links of version 1 open', () => {
  const { run } = open('result');
  expect(run.tasks[0]).toMatchObject({ id: 'ultra-fineweb/piqa', n: 5, score: { value: 0.75 } });
  expect(marksOf(run.tasks[0])).toEqual([true, false, true, true, undefined]);
  expect(open('recipe').recipe).toEqual(JSON.parse(fixture('result.json')).recipe);
  for (const name of ['comparison', 'short']) {
    expect(writeVerdict(open(name).comparison)).toMatch(
      /360M-Instruct beats .*135M-Instruct on Ultra-FineWeb Average by 6\.9 points/,
    );
  }
});
