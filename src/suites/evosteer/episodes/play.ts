import type { Environment } from '../../../core/environment';
import type { Metric } from '../../../core/task';
import type { Verdict } from '../../../core/sample';

export const SUCCESS: Metric = { name: 'success', label: 'Success', kind: 'proportion' };

export interface Move {
  action: string;
  thought?: string;
}

/** Sees each observation once, in order. It returns no move when it has none left. */
export type Agent = (observation: string, admissible: readonly string[]) => Promise<Move | undefined>;

export interface Episode {
  transcript: NonNullable<Verdict['transcript']>;
  done: boolean;
  reward: number;
}

/** The one loop for every environment and agent. */
export async function play(environment: Environment, agent: Agent): Promise<Episode> {
  let step = { observation: environment.reset(), done: false, reward: 0 };
  const transcript: Episode['transcript'] = [{ observation: step.observation }];
  while (!step.done && transcript.length <= environment.maxSteps) {
    const move = await agent(step.observation, environment.admissibleActions());
    if (!move) break;
    step = environment.step(move.action);
    transcript.push({ ...move, observation: step.observation });
  }
  return { transcript, done: step.done, reward: step.reward };
}

/** Sends recorded actions exactly as they are. */
export function recordedAgent(actions: readonly string[]): Agent {
  let played = 0;
  return async () => (played < actions.length ? { action: actions[played++] } : undefined);
}
