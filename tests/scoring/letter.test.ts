import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { extractLetter } from '../../src/scoring/letter';

const OPTIONS = ['A', 'B', 'C', 'D'];

test.each([
  ['Answer: A\nOn reflection, the **answer** is (C).', 'C'],
  ['answer：[B]', 'B'],
  ['Answer: B\nAnswer: E', 'B'],
  ['The answer is a rash', undefined],
  ['Answer: Aspirin', undefined],
  ['Answer: A. Option D is wrong.', 'A'],
  ['My choice is D', 'D'],
  [' **(B).** \n', 'B'],
  ['B. Aspirin', undefined],
  ['b', undefined],
])('%j picks %s', (reply, letter) => {
  expect(extractLetter(reply, OPTIONS)).toBe(letter);
});

test("the linear cue matches what the protocol's pattern does", () => {
  const protocol = /answer[*_\s]*(?:is)?[*_\s]*[:：]?[*_\s([]*([A-J])(?![A-Za-z])/g;
  const pieces = fc.constantFrom('answer', 'is', ' ', '\n', '*', ':', '：', '(', '[', 'A', 'B', 'E', 'a', 'x');
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 8 }), (parts) => {
      const reply = `answer${parts.join('')}`;
      const letters = [...reply.matchAll(protocol)].map(([, letter]) => letter);
      expect(extractLetter(reply, OPTIONS)).toBe(letters.findLast((letter) => OPTIONS.includes(letter)));
    }),
    { seed: 1, numRuns: 5000 },
  );
});
