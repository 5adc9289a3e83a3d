import { describe, expect, test, vi } from 'vitest';
import { bbhTask } from '../../src/suites/compute-constrained/bbh';
import { ifevalTask } from '../../src/suites/compute-constrained/ifeval';
import { mmluTask } from '../../src/suites/compute-constrained/mmlu';
import { bbhCotFewshot } from '../../src/suites/lm-eval/bbh';
import { fakeModel, taskContext } from '../support/fake-model';

vi.mock('../../src/benchmarks/mmlu', async (original) => {
  const shots = [1, 2, 3, 4, 5].map((n) => ({ question: `Shot ${n}?`, choices: [...'wxyz'], gold: 1 }));
  return { ...(await original()), mmluShots: async () => new Map([['small_talk', shots]]) };
});

const run = (task, row, options) => task.run({ id: '0', subject: 'small_talk', row }, taskContext(fakeModel(options)));
const UNFINISHED = { text: '', reasoning: 'a', finish: 'length' };

describe('MMLU', () => {
  const ask = (question, options) => run(mmluTask, { question, choices: [...'abcd'], gold: 2 }, options);

  test('only the last token of each letter is scored', async () => {
    const score = ({ continuation, lastTokenOnly }) => (lastTokenOnly && continuation === ' C' ? -1 : -2);
    expect((await ask('Why?', { score })).metrics.acc).toBe(1);
  });

  test('an item too long for the window loses its last shot, and the next item has all five', async () => {
    const { prompt } = await ask('Why?');
    const window = prompt.length + 1;
    const long = await ask('Why so?', { window });
    expect(long.changes).toEqual(['4 of 5 shots, to fit the window']);
    expect(long.prompt).toContain('Shot 4?');
    expect(long.prompt).not.toContain('Shot 5?');
    expect(await ask('Why?', { window })).toEqual(await ask('Why?'));
  });
});

describe('BBH', () => {
  const answer = (task, reply, target) => run(task, { shots: '', input: '?', target }, { reply: () => reply });

  test("S9: a trailing space does not spoil the answer, except in lm-eval's own metric", async () => {
    const reply = 'So the answer is (B). ';
    expect((await answer(bbhTask, reply, '(B)')).metrics).toEqual({ exact_match: 1, exact_match_authors: 1 });
    expect((await answer(bbhTask, reply, '(A)')).metrics).toEqual({ exact_match: 0, exact_match_authors: 0 });
    expect((await answer(bbhCotFewshot, reply, '(B)')).metrics).toEqual({ exact_match: 0, exact_match_repaired: 1 });
    expect((await answer(bbhCotFewshot, reply, '(A)')).metrics).toEqual({ exact_match: 0, exact_match_repaired: 0 });
  });

  test("only lm-eval's task has its prompt cut to leave room for the whole cap", async () => {
    const reply = vi.fn(() => '');
    for (const task of [bbhCotFewshot, bbhTask]) await run(task, { shots: '', input: '?', target: 'No' }, { reply });
    expect(reply.mock.calls.map(([{ reserveCap }]) => reserveCap)).toEqual([true, undefined]);
  });

  test("-5 matches 5 only by the authors' metric", async () => {
    const { metrics } = await answer(bbhTask, 'So the answer is -5.', '5');
    expect(metrics).toEqual({ exact_match: 0, exact_match_authors: 1 });
  });

  test.each([
    ['So the answer is\nSo the answer is YES. So the answer is no.', 'answered', 1],
    [' yes', 'answered', 1],
    [' No', 'answered', 0],
    [" Let's think step by step.", 'unparsed', 0],
    ['', 'unparsed', 0],
    [{ text: ' First', finish: 'length' }, 'cut-short', 0],
  ])('%j is %s and scores %d', async (reply, outcome, score) => {
    expect(await answer(bbhTask, reply, 'Yes')).toMatchObject({
      outcome,
      metrics: { exact_match: score },
      chance: 0.5,
    });
  });

  test('S8: unfinished reasoning scores 0, even against a target that is all punctuation', async () => {
    const verdict = await answer(bbhTask, UNFINISHED, ')');
    expect(verdict).toMatchObject({ outcome: 'cut-short', metrics: { exact_match: 0, exact_match_authors: 0 } });
  });
});

describe('IFEval', () => {
  const NO_COMMA = { id: 'punctuation:no_comma', kwargs: {} };
  const follow = (reply, instructions = [NO_COMMA], chat = true) =>
    run(ifevalTask, { prompt: 'Hi', instructions }, { reply: () => reply, chat });

  test('S8: reasoning is not graded, and unfinished reasoning scores 0 as cut short', async () => {
    const finished = await follow({ text: 'Yes', reasoning: 'a, b' });
    expect(finished).toMatchObject({ outcome: 'answered', reasoning: 'a, b' });
    expect(Object.values(finished.metrics)).toEqual([1, 1, 1, 1]);
    const unfinished = await follow(UNFINISHED);
    expect(unfinished.outcome).toBe('cut-short');
    expect(Object.values(unfinished.metrics)).toEqual([0, 0, 0, 0]);
  });

  test('instruction-level metrics weigh a prompt by its instructions', async () => {
    const { metrics, weights } = await follow('*"a"*', [NO_COMMA, { id: 'startend:quotation', kwargs: {} }]);
    expect(metrics).toEqual({
      prompt_level_strict_acc: 0,
      inst_level_strict_acc: 0.5,
      prompt_level_loose_acc: 1,
      inst_level_loose_acc: 1,
    });
    expect(weights).toEqual({ inst_level_strict_acc: 2, inst_level_loose_acc: 2 });
  });

  test("a model without a chat template gets the paper's format", async () => {
    expect((await follow('a', [NO_COMMA], false)).prompt).toBe('<|user|>\nHi\n<|assistant|>\n');
  });
});
