import * as v from 'valibot';
import { UserError } from '../../core/errors';

/** What differs between games. All share one domain and one grammar, which this folder implements. */
export interface Game {
  /** The PDDL problem. */
  problem: string;
  /** `Your task is to: ….` */
  task: string;
  help: string;
}

const GameFileSchema = v.object({ grammar: v.string(), pddl_problem: v.string() });

/** Takes the JSON of a `game.tw-pddl` file. */
export function readGame(json: unknown, name: string): Game {
  const file = v.is(GameFileSchema, json) ? json : undefined;
  const task = file?.grammar.match(/"(Your task is to: [^"]*)"/)?.[1];
  const help = file?.grammar.match(/template :: "help";\s*feedback :: "([^"]*)"/)?.[1];
  if (!file || !task || !help) {
    throw new UserError(`${name} is not a game of ALFWorld's release 2.1.3. Download it again, or check the mirror.`);
  }
  return { problem: file.pddl_problem.replace(/\s+/g, ' '), task, help };
}
