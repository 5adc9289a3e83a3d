import { beforeEach, expect, test } from 'vitest';
import { scoreRecorded } from '../../src/run/recorded';
import { choices, emptyStore, noFiles, replies } from './harness';

beforeEach(emptyStore);

async function score(task, ...lines) {
  const text = lines.map((line) => (typeof line === 'string' ? line : JSON.stringify(line))).join('\r\n');
  const result = await scoreRecorded(task, new File([text], 'answers.jsonl'), { files: noFiles, emit: () => {} });
  return Object.fromEntries(result.tasks[task.id].samples.map((sample) => [sample.id, sample]));
}

test('log-likelihoods are graded for just their items, past a byte-order mark and empty lines', async () => {
  const samples = await score(choices('a'), '\uFEFF{"id": 3, "loglikelihoods": [-1, -2]}', '', {
    id: '9',
    loglikelihoods: [-2, -1],
  });
  expect(samples).toEqual({ 3: expect.objectContaining({ score: 1 }), 9: expect.objectContaining({ score: 0 }) });
});

test('S8: reasoning is not graded, and a reply is cut at the stop', async () => {
  const samples = await score(
    replies('a'),
    { id: '0', response: '<think>no\n\nno</think>yes\n\nQ: more' },
    { id: '1', response: '<think>yes' },
  );
  expect(samples[0]).toMatchObject({ score: 1, response: 'yes', reasoning: 'no\n\nno' });
  expect(samples[1]).toMatchObject({ score: 0, response: '' });
});

test('actions are replayed', async () => {
  const replay = async (_, actions) => ({ outcome: 'answered', metrics: { exact_match: actions.length - 1 } });
  expect((await score(replies('a', { replay }), { id: '0', actions: ['go', 'take'] }))[0].score).toBe(1);
});

const good = { id: '0', loglikelihoods: [-1, -2] };
test.each([
  [[''], 'answers.jsonl is empty'],
  [[good, '{"id": "1", "logl'], 'Line 2 of answers.jsonl is not a JSON object'],
  [[[good]], 'Line 1 of answers.jsonl is not a JSON object'],
  [[{ response: '' }], 'has no "id"'],
  [[good, good], 'Line 2 of answers.jsonl repeats the id "0"'],
  [[{ ...good, id: '999' }], 'test/a has no item with the id "999"'],
  [[{ id: '0', response: 'a' }], 'has no "loglikelihoods"'],
  [[{ id: '0', loglikelihoods: [-1] }], 'needs 2 log-likelihoods'],
  [[{ id: '0', loglikelihoods: [-1, null] }], 'has a bad "loglikelihoods.1"'],
])('%j is refused: %s', async (lines, message) => {
  await expect(score(choices('a'), ...lines)).rejects.toThrow(message);
});
