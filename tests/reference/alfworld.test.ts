import { expect, test } from 'vitest';
import { Alfworld } from '../../src/environments/alfworld';
import { readGame } from '../../src/environments/alfworld/game';
import { parseProblem } from '../../src/environments/alfworld/problem';
import { World } from '../../src/environments/alfworld/world';
import { alfworld } from '../../src/suites/evosteer/alfworld';
import { mirrorFiles, readJsonLines, sharedPath } from '../support/shared';

const read = (name) => readJsonLines(sharedPath('data/alfworld', name));
const games = read('valid-unseen.jsonl.gz');
const open = (file) => new Alfworld(readGame(file, 'a game'));

/** Walkthroughs name things by their raw ids. */
function walkthrough(file) {
  const world = new World(parseProblem(file.pddl_problem).facts);
  return file.walkthrough.map((command) => command.replace(/\S+_bar_\S+/g, (id) => world.name(id)));
}

test('all 134 walkthroughs win, on their last step and by admissible commands', () => {
  expect(games).toHaveLength(134);
  for (const file of games) {
    const game = open(file);
    const commands = walkthrough(file);
    const wins = commands.map((command) => {
      expect(game.admissibleActions(), file.source_id).toContain(command);
      return game.step(command).done;
    });
    expect(wins.indexOf(true), file.source_id).toBe(commands.length - 1);
  }
});

test('the 95 steps and the command list recorded in the current wording are reproduced', () => {
  let steps = 0;
  let lists = 0;
  for (const episode of read('transcripts-2.1.3.jsonl.gz')) {
    const game = open(episode.game);
    let won = false;
    for (const { action, observation, admissible_commands } of episode.steps) {
      if (action === null) {
        expect(game.admissibleActions()).toEqual(admissible_commands);
        lists++;
        continue;
      }
      const step = game.step(action);
      expect(step.observation, `${episode.source_id}: ${action}`).toBe(observation);
      won = step.done;
      steps++;
    }
    expect(won, episode.source_id).toBe(episode.won);
  }
  expect({ steps, lists }).toEqual({ steps: 95, lists: 1 });
});

test('the 766 steps recorded in the older wording are reproduced', () => {
  let steps = 0;
  for (const episode of read('transcripts-2.1.1.jsonl.gz')) {
    const game = open(games.find((file) => file.source_id === episode.source_id));
    expect(game.reset()).toBe(episode.initial_observation);
    for (const { action, observation, won } of episode.steps) {
      const expected = observation
        .replace(/^You put the (.+) in\/on the /, 'You move the $1 to the ')
        .replace(/^You arrive at loc \d+\./, () => `You arrive at ${action.trim().slice('go to '.length)}.`);
      const step = game.step(action.replace(/^put (.+) in\/on /, 'move $1 to '));
      expect(step, `${episode.source_id}: ${action}`).toMatchObject({ observation: expected, done: won });
      steps++;
    }
  }
  expect(steps).toBe(766);
});

test("EvoSteer's 128 games download, and replaying their walkthroughs wins each", async () => {
  const items = await alfworld.benchmark.sources[0](mirrorFiles());
  expect(items).toHaveLength(128);
  for (const item of items) {
    const verdict = await alfworld.replay(item, walkthrough(games.find((file) => file.source_id === item.id)));
    expect(verdict.metrics, item.id).toEqual({ success: 1 });
  }
});
