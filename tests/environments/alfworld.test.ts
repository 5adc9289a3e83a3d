import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Alfworld } from '../../src/environments/alfworld';
import { readGame } from '../../src/environments/alfworld/game';
import { KITCHEN, KITCHEN_SOLUTION } from '../support/kitchen';

function after(...actions) {
  const game = new Alfworld(KITCHEN);
  const steps = actions.map((action) => game.step(action));
  return { ...steps.at(-1), admissible: game.admissibleActions() };
}
const HEATED = KITCHEN_SOLUTION.slice(0, 4);

test('the game is won when the goal holds, and reset undoes it', () => {
  const game = new Alfworld(KITCHEN);
  const opening = game.reset();
  expect(opening).toContain('you see a fridge 1, a microwave 1, and a table 1.\n\nYour task is to: put a hot apple');
  expect(KITCHEN_SOLUTION.map((action) => game.step(action).reward)).toEqual([0, 0, 0, 0, 0, 1]);
  expect(game.reset()).toBe(opening);
  expect(game.step('look').done).toBe(false);
});

test('cooling undoes heating', () => {
  expect(after(...HEATED, 'examine apple 1').observation).toBe('This is a hot apple 1.');
  expect(after(...HEATED, 'cool apple 1 with fridge 1', 'examine apple 1').observation).toBe('This is a cold apple 1.');
  expect(after(...HEATED, 'cool apple 1 with fridge 1', ...KITCHEN_SOLUTION.slice(4)).done).toBe(false);
});

test('receptacles that share a location are both in reach, and nothing goes into a closed or unfit one', () => {
  expect(after(...HEATED, 'look').observation).toBe(
    'You are facing the fridge 1, and microwave 1. Next to it, you see nothing.',
  );
  const places = ({ admissible }) => admissible.filter((command) => /^(go|move) /.test(command));
  expect(places(after(...HEATED))).toEqual(['go to table 1']);
  expect(places(after(...HEATED, 'open fridge 1', 'open microwave 1'))).toEqual([
    'go to table 1',
    'move apple 1 to fridge 1',
  ]);
});

test('a held knife slices', () => {
  const sliced = ['go to table 1', 'take knife 1 from table 1', 'slice apple 1 with knife 1'];
  expect(after(...sliced).observation).toBe('You sliced the apple 1 with the knife 1.');
  const examined = after(...sliced, 'move knife 1 to table 1', 'take apple 1 from table 1', 'examine apple 1');
  expect(examined.observation).toBe('This is a sliced apple 1.');
});

test('commands are trimmed and matched exactly', () => {
  expect(after(' help\n').observation).toBe(KITCHEN.help);
  for (const action of ['Go to table 1', 'go to table', 'take apple 1 from table 1', '', 'constructor']) {
    expect(after(action).observation).toBe('Nothing happens.');
  }
});

test('every admissible command does something', () => {
  const walk = (choices) => {
    const game = new Alfworld(KITCHEN);
    for (const choice of choices) {
      const admissible = game.admissibleActions();
      expect(game.step(admissible[choice % admissible.length]).observation).not.toMatch(
        /Nothing happens|undefined|_bar_/,
      );
    }
  };
  fc.assert(fc.property(fc.array(fc.nat(99), { minLength: 30, maxLength: 50 }), walk), { seed: 9, numRuns: 30 });
});

test('a file that is no game is named', () => {
  expect(() => readGame({ grammar: '' }, 'game.tw-pddl')).toThrow(/game.tw-pddl is not a game/);
  expect(() => new Alfworld({ ...KITCHEN, problem: '(define)' })).toThrow(/no :goal section/);
});
