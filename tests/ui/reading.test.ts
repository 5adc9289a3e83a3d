import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { matcherOf } from '../../src/ui/samples/filter';
import { optionsOf, questionOf, standingOf } from '../../src/ui/samples/reading';

const sample = (fields) => ({ id: '0', outcome: 'answered', score: 1, metrics: {}, ...fields });

test('the options’ probabilities add up to 1, however unlikely each is', () => {
  const loglikelihoods = fc.array(fc.double({ min: -5000, max: 0, noNaN: true }), { minLength: 2, maxLength: 10 });
  fc.assert(
    fc.property(loglikelihoods, (values) => {
      const options = optionsOf(sample({ loglikelihoods: values }));
      expect(options.reduce((sum, { probability }) => sum + probability, 0)).toBeCloseTo(1, 9);
      expect(options.filter(({ picked }) => picked)).toHaveLength(1);
    }),
    { seed: 1 },
  );
});

test('a lone continuation shows its own probability, not 100%', () => {
  expect(optionsOf(sample({ loglikelihoods: [Math.log(0.2)] }))[0].probability).toBeCloseTo(0.2);
});

test('options that differ in their context show the words that differ', () => {
  const cloze = sample({
    contexts: ['It fell because the cat', 'It fell because the cup'],
    continuations: [' slipped.', ' slipped.'],
    loglikelihoods: [-2, -1],
  });
  expect(optionsOf(cloze).map(({ text }) => text)).toEqual(['cat slipped.', 'cup slipped.']);
  expect(questionOf(cloze)).toBe('It fell because the …');
});

test('the question is shown without its shots or its chat template', () => {
  const question = 'Which planet lies nearest to the Sun of them all?';
  expect(questionOf({ prompt: `Q: One and one?\nA: Two\n\nQ: ${question}\nA:` })).toBe(question);
  const chat = `<|im_start|>system\nBe kind.<|im_end|>\n<|im_start|>user\n${question}<|im_end|>\n<|im_start|>assistant\n`;
  expect(questionOf({ prompt: chat })).toBe(question);
});

test('a failure of ours is neither called wrong nor listed as wrong', () => {
  const failed = sample({ outcome: 'failed', score: null });
  expect(standingOf(failed).label).toBe('Failed on our side');
  expect(matcherOf({ show: 'wrong', subject: '', text: '' })(failed)).toBe(false);
  expect(matcherOf({ show: 'irregular', subject: '', text: '' })(failed)).toBe(true);
});

test('a close call is judged on the two likeliest options', () => {
  const isClose = matcherOf({ show: 'close', subject: '', text: '' });
  expect(isClose(sample({ loglikelihoods: [-9, -1.1, -1] }))).toBe(true);
  expect(isClose(sample({ loglikelihoods: [-9, -9.01, -1] }))).toBe(false);
  expect(isClose(sample({ loglikelihoods: [-1] }))).toBe(false);
});
