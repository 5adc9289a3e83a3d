import { expect, test } from 'vitest';
import { scoreShortAnswer } from '../../src/scoring/short-answer';

test.each([
  ['Let me think.\nOslo\n\n', 'Oslo'],
  ['The answer is Bergen.\nFinal ANSWER: **"Oslo"**\nI hope that helps.', 'Oslo'],
  ['**Answer:**\n\n`Oslo`.', 'Oslo'],
  ['The answer is:\n"Oslo"', 'Oslo'],
  // A match runs to the end of its line, and so swallows a second cue there.
  ['The answer is Bergen. Answer: Oslo', 'Bergen. Answer: Oslo'],
  [' \n ', ''],
])('takes the answer from %j', (reply, prediction) => {
  expect(scoreShortAnswer(reply, []).prediction).toBe(prediction);
});

test.each([
  ['the  Beatles!', ['Wings', 'Beatles'], 1],
  ['“Pelé”', ['PELÉ'], 1],
  ['Pele', ['Pelé'], 0],
  ['Joseph-Marie', ['joseph marie'], 0],
  ['Yes, both are rivers.', ['yes'], 1],
  ['I think yes', ['yes'], 0],
  ['It is Oslo', ['Oslo'], 0],
  ['', ['the'], 0],
])('exact match of %j with %j is %d', (reply, answers, exactMatch) => {
  expect(scoreShortAnswer(reply, answers).exactMatch).toBe(exactMatch);
});

test('F1 counts each shared word once, takes the best alias, and gives nothing for part of a yes or no', () => {
  expect(scoreShortAnswer('New New York', ['Boston', 'New York City']).f1).toBeCloseTo(2 / 3);
  expect(scoreShortAnswer('Oslo\nis nice', ['Oslo']).f1).toBeCloseTo(0.5);
  expect(scoreShortAnswer('no', ['no doubt']).f1).toBe(0);
  expect(scoreShortAnswer('well no', ['no']).f1).toBe(0);
});
