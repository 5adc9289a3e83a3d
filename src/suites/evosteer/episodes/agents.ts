import { PROMPT_CUT, type ChatPrompt, type Message, type Model } from '../../../core/model';
import type { Verdict } from '../../../core/sample';
import type { TaskContext } from '../../../core/task';
import { ask } from '../../reply';
import { History, plainPrompt, type Turn } from './history';
import type { Agent, Move } from './play';
import { readMove } from './read-reply';

const REPLY_TOKENS = 160;
/** Room for the longest command. */
const COMMAND_TOKENS = 24;
const FORMAT = 'Reply with one "Thought:" line, then one "Action:" line.';
const REMINDER = `That is not a possible action. ${FORMAT}`;

/** How an environment is put to a model. The wording is ours, since EvoSteer's is not on record. */
export interface Briefing {
  /** The same for every episode, and so read once for all of them. */
  rules: string;
  opening(observation: string, admissible: readonly string[]): string;
  feedback(observation: string, admissible: readonly string[]): string;
  /** The action that an attempt stands for, if it is a possible one. */
  accept(attempt: string, admissible: readonly string[]): string | undefined;
}

export interface Player {
  agent: Agent;
  /** Once the episode is over: the first prompt, any departures, and whether no reply ever named an action. */
  report(): Pick<Verdict, 'prompt' | 'changes'> & { speechless: boolean };
}

/** Writes a thought and an action. An impossible action is asked for once more at no cost, then sent as it is. */
export function writingPlayer(context: TaskContext, briefing: Briefing): Player {
  const { model, settings } = context;
  let history: History | undefined;
  let lastReply = '';
  let firstPrompt: string | undefined;
  let speechless = true;

  async function attempt(past: History, retry: Turn[]): Promise<{ move?: Move; text: string }> {
    const render = (opening: string, turns: Turn[]): ChatPrompt => conversation(model, opening, [...turns, ...retry]);
    const prompt = past.fit(render, settings.maxNewTokens ?? REPLY_TOKENS);
    const reply = await ask(context, { prompt, maxNewTokens: REPLY_TOKENS, stop: ['\nObservation:'] });
    for (const change of reply.changes) past.changes.add(change);
    firstPrompt ??= reply.prompt;
    const move = readMove(reply.text);
    if (move) speechless = false;
    return { move, text: reply.text.trim() };
  }

  const agent: Agent = async (observation, admissible) => {
    history?.add({ reply: lastReply, feedback: briefing.feedback(observation, admissible) });
    history ??= new History(model, `${briefing.rules}\n${FORMAT}\n\n${briefing.opening(observation, admissible)}`);
    const accepted = (move?: Move): string | undefined => move && briefing.accept(move.action, admissible);
    let reply = await attempt(history, []);
    if (!accepted(reply.move)) reply = await attempt(history, [{ reply: reply.text, feedback: REMINDER }]);
    const move = { ...reply.move, action: accepted(reply.move) ?? reply.move?.action ?? reply.text };
    lastReply = reply.move ? written(move) : reply.text;
    return move;
  };
  return { agent, report: () => ({ prompt: firstPrompt, changes: [...(history?.changes ?? [])], speechless }) };
}

function written({ thought, action }: Move): string {
  return `${thought ? `Thought: ${thought}\n` : ''}Action: ${action}`;
}

function conversation(model: Model, opening: string, turns: readonly Turn[]): ChatPrompt {
  const messages = turns.flatMap(({ reply, feedback }): Message[] => [
    { role: 'assistant', content: reply },
    { role: 'user', content: feedback },
  ]);
  const chat = model.chatPrompt([{ role: 'user', content: opening }, ...messages]);
  return chat ?? { ...plainPrompt(opening, turns, 'Thought:'), changes: ['no chat template'] };
}

/** Takes the admissible command with the highest log-likelihood, so that every move is legal. */
export function likeliestPlayer({ model }: TaskContext, briefing: Briefing): Player {
  let history: History | undefined;
  let lastReply = '';
  let firstPrompt: string | undefined;

  const agent: Agent = async (observation, admissible) => {
    history?.add({ reply: lastReply, feedback: briefing.feedback(observation, admissible) });
    history ??= new History(model, `${briefing.rules}\n\n${briefing.opening(observation, admissible)}`);
    const context = history.fit((opening, turns) => plainPrompt(opening, turns, 'Action:'), COMMAND_TOKENS).text;
    firstPrompt ??= context;
    // Without the line's end, `go to shelf 12` could never beat `go to shelf 1`.
    const scores = await model.loglikelihood(admissible.map((command) => ({ context, continuation: ` ${command}\n` })));
    if (scores.some(({ truncated }) => truncated)) history.changes.add(PROMPT_CUT);
    const likelihoods = scores.map(({ loglikelihood }) => loglikelihood);
    const move = { action: admissible[likelihoods.indexOf(Math.max(...likelihoods))] };
    lastReply = written(move);
    return move;
  };
  return { agent, report: () => ({ prompt: firstPrompt, changes: [...(history?.changes ?? [])], speechless: false }) };
}
