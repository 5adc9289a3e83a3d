import type { Environment, Step } from '../../core/environment';
import { possibleCommands } from './commands';
import { describeRoom } from './descriptions';
import type { Game } from './game';
import { parseProblem, type Problem } from './problem';
import { World } from './world';

/** ALFWorld's text game (Shridhar et al., 2021), in the wording of release 2.1.3. */
export class Alfworld implements Environment {
  readonly maxSteps = 50;
  readonly #game: Game;
  readonly #problem: Problem;
  #world: World;

  constructor(game: Game) {
    this.#game = game;
    this.#problem = parseProblem(game.problem);
    this.#world = new World(this.#problem.facts);
  }

  reset(): string {
    this.#world = new World(this.#problem.facts);
    const receptacles = this.#world.all('receptacleatlocation').map(([receptacle]) => receptacle);
    const room = describeRoom(this.#world, receptacles.sort());
    return `-= Welcome to TextWorld, ALFRED! =-\n\n${room}\n\n${this.#game.task}`;
  }

  step(action: string): Step {
    const observation = this.#commands().get(action.trim())?.() ?? 'Nothing happens.';
    const won = this.#world.satisfies(this.#problem.goal);
    return { observation, done: won, reward: won ? 1 : 0 };
  }

  admissibleActions(): string[] {
    return [...this.#commands().keys()].sort();
  }

  #commands(): Map<string, () => string> {
    return new Map([...possibleCommands(this.#world), ['help', () => this.#game.help]]);
  }
}
