import { expect, test } from 'vitest';
import { mergeResults } from '../../src/results/merge';
import { resultOf, suiteResult, taskOf } from '../support/results';

const PIQA = 'ultra-fineweb/piqa';
const whole = suiteResult(23, 0.5, 1);

function shardsOf(count) {
  return Array.from({ length: count }, (_, turn) => {
    const tasks = Object.entries(whole.tasks).map(([id, { samples, info }]) => {
      const task = taskOf(
        samples.filter((_, position) => position % count === turn),
        info,
      );
      return [id, { ...task, seconds: Number(turn === 0) }];
    });
    const recipe = { ...whole.recipe, subset: { limit: 23, shard: { index: turn + 1, count } } };
    return { name: `${turn + 1}.json`, result: structuredClone(resultOf(Object.fromEntries(tasks), { recipe })) };
  });
}

test.each([1, 3, 8, 30])('%i shards, in any order, merge into the single run', (count) => {
  expect(mergeResults(shardsOf(count).reverse())).toEqual(whole);
});

test('missing and repeated shards are named', () => {
  const [first, , third] = shardsOf(4);
  expect(() => mergeResults([first, third])).toThrow('Missing shards: 2/4, 4/4.');
  expect(() => mergeResults([first, first])).toThrow('are both shard 1/4');
  expect(() => mergeResults([{ name: 'whole.json', result: whole }])).toThrow('whole.json is not a shard');
});

test.each([
  ['different model files', (result) => (result.model.files['model.safetensors'] = 'other')],
  ['different precisions', (result) => (result.model.dtype = 'q4')],
  ['different subsets', (result) => (result.recipe.subset.seed = 5)],
  ['different settings', (result) => (result.recipe.settings.maxNewTokens = 5)],
  ['different tasks', (result) => Reflect.deleteProperty(result.tasks, PIQA)],
  [`different versions of ${PIQA}`, (result) => (result.tasks[PIQA].info.version += 1)],
  [`different data for ${PIQA}`, (result) => (result.tasks[PIQA].info.data.digest = 'other')],
  [`2.json stopped before it finished ${PIQA}`, (result) => result.tasks[PIQA].samples.pop()],
  [
    `${PIQA} could not run in 2.json: No host.`,
    (result) => {
      Reflect.deleteProperty(result.tasks, PIQA);
      result.unavailable[PIQA] = { title: 'PIQA', reason: 'No host.' };
    },
  ],
])('refused: %s', (message, spoil) => {
  const shards = shardsOf(2);
  spoil(shards[1].result);
  expect(() => mergeResults(shards)).toThrow(message);
});
