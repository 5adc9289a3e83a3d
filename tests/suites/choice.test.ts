import { describe, expect, test } from 'vitest';
import { withoutMarkup } from '../../src/benchmarks/hellaswag';
import { choiceTask, cloze } from '../../src/suites/choice';
import { suite as lmEval } from '../../src/suites/lm-eval';
import { suite as starter } from '../../src/suites/starter';
import { suite as ultraFineweb } from '../../src/suites/ultra-fineweb';
import { fakeModel, taskContext } from '../support/fake-model';

/** Gives the answers in turn. A number stands for a log-likelihood alone. */
function answering(answers) {
  const full = answers.map((answer) => (typeof answer === 'number' ? { loglikelihood: answer } : answer));
  return taskContext({ ...fakeModel(), loglikelihood: async () => full });
}

const score = (question, answers) =>
  choiceTask({ normalised: 'acc_norm', pose: () => question }).run({ id: '0' }, answering(answers));
const scoreCloze = (choices, gold, answers) => score(cloze('Q:', { choices, gold }), answers);
const taskOf = (suite, name) => suite.tasks.find(({ id }) => id === `${suite.id}/${name}`);

describe('a choice task', () => {
  test('S12: normalised accuracy divides by characters, not tokens', async () => {
    expect((await scoreCloze(['a', 'abcd'], 0, [-2, -4])).metrics).toMatchObject({ acc: 1, acc_norm: 0 });
    expect((await scoreCloze(['a', 'abcd'], 1, [-2, -4])).metrics).toMatchObject({ acc: 0, acc_norm: 1 });
  });

  test('S12: an emoji is one character, and the joining space is none', async () => {
    expect((await scoreCloze(['🍣', 'ab'], 1, [-2, -3])).metrics.acc_norm).toBe(1);
    expect((await scoreCloze(['a', 'ab'], 1, [-2, -3.5])).metrics.acc_norm).toBe(1);
  });

  test('a tie goes to the first choice', async () => {
    expect((await scoreCloze(['x', 'y', 'y'], 1, [-5, -1, -1])).metrics).toMatchObject({ acc: 1, acc_norm: 1 });
    expect((await scoreCloze(['x', 'y', 'y'], 2, [-5, -1, -1])).metrics).toMatchObject({ acc: 0, acc_norm: 0 });
  });

  test("bits per byte are the right answer's, over every UTF-8 byte that was scored", async () => {
    const eightBits = -8 * Math.LN2;
    expect((await scoreCloze(['no', '是'], 1, [-1, eightBits])).metrics.bits_per_byte).toBeCloseTo(2, 12);
    const movedSpace = { context: 'It is ', continuations: ['hot', 'cold'], gold: 0 };
    expect((await score(movedSpace, [eightBits, -1])).metrics.bits_per_byte).toBeCloseTo(2, 12);
  });

  test('a sample holds the exact strings, the chance level and every departure', async () => {
    const question = { ...cloze('Q: ', { choices: ['a', 'b'], gold: 1 }), changes: ['4 shots'] };
    expect(await score(question, [-1, { loglikelihood: -2, truncated: true }])).toMatchObject({
      prompt: 'Q: ',
      continuations: [' a', ' b'],
      loglikelihoods: [-1, -2],
      gold: 1,
      chance: 0.5,
      changes: ['4 shots', 'prompt cut to fit the window'],
    });
    expect(await scoreCloze(['a', 'b'], 0, [-1, -2])).not.toHaveProperty('changes');
  });
});

describe('Ultra-FineWeb', () => {
  test('Average is over all eleven tasks, and only the exams weight subjects equally', () => {
    expect(ultraFineweb.averages.map(({ name, tasks }) => [name, tasks.length])).toEqual([
      ['Average', 11],
      ['AverageEnglish', 9],
      ['AverageChinese', 2],
    ]);
    const macro = ultraFineweb.tasks.filter(({ average }) => average === 'macro');
    expect(macro.map(({ title }) => title)).toEqual(['MMLU', 'C-Eval', 'CMMLU']);
  });

  test.each(ultraFineweb.published)("$label's published average is the mean of its scores", ({ scores }) => {
    const { name, tasks } = ultraFineweb.averages.find((average) => average.name in scores);
    const mean = tasks.reduce((sum, id) => sum + scores[id], 0) / tasks.length;
    expect(Math.abs(mean - scores[name])).toBeLessThan(0.0051);
  });
});

describe('HellaSwag', () => {
  test("wikiHow's markup goes as it does in Python", () => {
    expect(withoutMarkup('[header] Nap [title] Lie [step] down   now [a\nb] [c\r[d] e]')).toBe(
      ' Nap. Lie down  now [a\nb] e]',
    );
  });

  test('only lm-eval trims before it cleans', async () => {
    const item = { row: { question: 'Naps: [header] Rest ', choices: ['[step] Lie down. ', 'Run.'], gold: 0 } };
    expect(await taskOf(lmEval, 'hellaswag').run(item, answering([-1, -2]))).toMatchObject({
      prompt: 'Naps: Rest',
      continuations: ['  Lie down.', ' Run.'],
    });
    expect(await taskOf(ultraFineweb, 'hellaswag').run(item, answering([-1, -2]))).toMatchObject({
      prompt: 'Naps: Rest ',
      continuations: ['  Lie down. ', ' Run.'],
    });
  });
});

describe('lm-eval', () => {
  test('MMLU is lettered, with a trimmed question', async () => {
    const item = { subject: 'world_religions', row: { question: ' Why?\n', choices: ['a', 'b', 'c', 'd'], gold: 2 } };
    expect(await taskOf(lmEval, 'mmlu').run(item, answering([-3, -3, -1, -3]))).toMatchObject({
      prompt:
        'The following are multiple choice questions (with answers) about world religions.\n\n' +
        'Why?\nA. a\nB. b\nC. c\nD. d\nAnswer:',
      continuations: [' A', ' B', ' C', ' D'],
      metrics: { acc: 1 },
    });
  });

  test.each([true, false])("LAMBADA's accuracy is whether the word is the greedy one: %s", async (greedy) => {
    const context = answering([{ loglikelihood: -0.1, greedy }]);
    expect(await taskOf(lmEval, 'lambada_openai').run({ row: { text: 'He said so.\nBob' } }, context)).toMatchObject({
      prompt: 'He said',
      continuations: [' so.\nBob'],
      metrics: { acc: Number(greedy), perplexity: -0.1 },
    });
  });
});

test('the starter set needs no files, repeats nothing and favours no position', async () => {
  const { benchmark } = starter.tasks[0];
  const rows = (await benchmark.sources[0]()).map(({ row }) => row);
  expect(new Set(rows.map(({ question }) => question)).size).toBe(benchmark.expectedRows);
  expect(rows.every(({ choices }) => new Set(choices).size === 4)).toBe(true);
  expect([0, 1, 2, 3].map((place) => rows.filter(({ gold }) => gold === place).length)).toEqual([15, 15, 15, 15]);
  expect(rows[0].choices[rows[0].gold]).toBe('Tokyo');
});
