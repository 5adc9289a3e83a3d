import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { connectPolicy } from '../../src/files/policy';
import { stickCommand } from '../../src/ui/offline/stick-command';
import { Lane, laneNames } from '../../src/ui/stage/lane.svelte';
import { Race } from '../../src/ui/stage/race.svelte';
import { Show } from '../../src/ui/stage/show.svelte';

const sample = (score) => ({ score, gold: 1, continuations: [' no', ' yes'] });

function showOf(questions, onFinish = () => {}) {
  const race = new Race(['a', 'b'], 'Starter', 30);
  race.start({ onFinish });
  for (let position = 0; position < questions; position++) {
    for (const [side, lane] of race.lanes.entries()) lane.add(position, sample(side));
  }
  return new Show(race);
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('a lane counts an unbroken start of the order, and a failure neither way', () => {
  const lane = new Lane('a');
  lane.add(0, sample(null));
  lane.add(2, sample(1));
  expect([lane.answered, lane.right, lane.failed, lane.at(2)]).toEqual([1, 0, 1, undefined]);
  lane.add(1, sample(0));
  expect([lane.answered, lane.right, lane.failed]).toEqual([3, 1, 1]);
});

test('the last checkpoints of two trainings get different names', () => {
  expect(laneNames([{ name: 'lab/one' }, { name: 'lab/two' }])).toEqual(['one', 'two']);
  expect(laneNames([{ name: 'a/checkpoint-5' }, { name: 'b/checkpoint-5' }])).toEqual([
    'a/checkpoint-5',
    'b/checkpoint-5',
  ]);
});

test('a guess counts only if it came before the answer', () => {
  const show = showOf(3);
  show.guess(1);
  expect(show.tally.guessed).toBe(0);
  show.forward();
  show.guess(0);
  show.forward();
  show.guess(7);
  show.forward();
  expect(show.tally).toEqual({ guessed: 1, right: [1, 0, 1] });
});

test('when time is up, the question that shows gets its answer and the verdict follows', () => {
  const stop = vi.fn();
  const show = showOf(9, stop);
  vi.advanceTimersByTime(30_000);
  show.forward();
  expect([show.revealed, show.ended]).toEqual([true, false]);
  show.forward();
  expect(show.ended).toBe(true);
  // The runs end by their own budget, and so are stored as finished.
  expect(stop).not.toHaveBeenCalled();
});

test('the show waits for the slower model, and ends with the last question', () => {
  const show = showOf(1);
  for (let press = 0; press < 5; press++) show.forward();
  expect([show.position, show.pair, show.ended]).toEqual([1, undefined, false]);
  show.race.runIds = ['a', 'b'];
  show.forward();
  expect(show.ended).toBe(true);
});

test('a mirror adds its origin to the policy, and nothing else', () => {
  expect(connectPolicy('https://user:secret@files.example:8443/a b')).toBe(
    `${connectPolicy()} https://files.example:8443`,
  );
  for (const address of ['https://*', 'https://a;script-src', 'data:,x', 'mirror']) {
    expect(connectPolicy(address)).toBe(connectPolicy());
  }
});

test("the stick's command holds no name that a shell would expand", () => {
  const command = (source) => stickCommand({ model: { source }, tasks: ['starter', 'lm-eval/piqa'] });
  expect(command({ kind: 'hub', id: 'lab/hare', revision: 'step3000' })).toContain(
    '--model lab/hare@step3000 --tasks starter,lm-eval/piqa',
  );
  expect(command({ kind: 'hub', id: 'lab/hare', revision: '$(date)' })).toContain('--model MODEL ');
});
