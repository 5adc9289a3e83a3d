import { alfworld as benchmark } from '../../benchmarks/evosteer/alfworld';
import type { Item } from '../../core/benchmark';
import type { Environment } from '../../core/environment';
import type { Game } from '../../environments/alfworld/game';
import { likeliestPlayer, writingPlayer, type Briefing } from './episodes/agents';
import { SUCCESS } from './episodes/play';
import { matchCommand } from './episodes/read-reply';
import { episodeTask } from './episodes/task';

/** The many `go to` commands only repeat the room's description, so one phrase stands for them. */
function feedback(observation: string, admissible: readonly string[]): string {
  const local = admissible.filter((command) => !command.startsWith('go to '));
  return `Observation: ${observation}\nCommands: ${[...local, 'go to <place>'].join(', ')}`;
}

const briefing: Briefing = {
  rules:
    'You do a household task in a text game, one command at a time. Find the object, opening closed places, and take it. ' +
    'Clean it with a sinkbasin, heat it with a microwave or cool it with a fridge if the task says so, then move it to its place. ' +
    'To examine it under a lamp, carry it there and use the lamp. You can hold one thing at a time.\n' +
    'An action is one of the listed commands. A place is anything that you see in the room, with its number.',
  opening: (observation, admissible) => feedback(observation.replace(/^-=.*=-\s+/, ''), admissible),
  feedback,
  accept: matchCommand,
};

async function environment({ row }: Item<Game>): Promise<Environment> {
  const { Alfworld } = await import('../../environments/alfworld');
  return new Alfworld(row);
}

export const alfworld = episodeTask(
  {
    id: 'evosteer/alfworld',
    title: 'ALFWorld',
    version: 1,
    protocol: 'thought and action, our prompt, 50 steps',
    benchmark,
    metrics: [SUCCESS],
    cost: { readTokens: 5000, writtenTokens: 4000 },
    environment,
  },
  (context) => writingPlayer(context, briefing),
);

export const alfworldLikeliest = episodeTask(
  {
    id: 'evosteer/alfworld-likeliest',
    title: 'ALFWorld, likeliest command',
    version: 1,
    protocol: 'likeliest admissible command, our prompt, 50 steps',
    benchmark,
    metrics: [SUCCESS],
    cost: { readTokens: 8000, writtenTokens: 0 },
    prepare: async () => ['picks the likeliest command, unlike EvoSteer'],
    environment,
  },
  (context) => likeliestPlayer(context, briefing),
);
