import type { Sample } from '../../core/sample';

export interface Option {
  text: string;
  loglikelihood: number;
  /** Its share of the probability that the model gives to all the options; a lone option's own probability. */
  probability: number;
  picked: boolean;
  gold: boolean;
}

export interface Standing {
  label: string;
  tone: 'good' | 'bad' | 'warn' | 'plain';
}

/** The two likeliest options are this close, in nats, when the second is at least four fifths as likely. */
const CLOSE_CALL_NATS = Math.log(5 / 4);
const CHAT_MARKER = /<\|[^|>]*\|>|<\w+_of_turn>|\[\/?INST\]|<\/?think>/;
const CHAT_ROLE = /^\s*(system|user|assistant|model)(\n|$)/;
const QUESTION_CUE = /^(?:Question|Q):\s/m;
const ANSWER_CUE = /\n(Answer|A):$/;
const SHORTEST_QUESTION = 40;

export function standingOf({ outcome, score }: Sample): Standing {
  if (outcome === 'failed') return { label: 'Failed on our side', tone: 'warn' };
  if (outcome === 'pending') return { label: 'Awaiting the harness', tone: 'plain' };
  if (score === 1) return { label: 'Right', tone: 'good' };
  if (outcome === 'unparsed') return { label: 'No answer found', tone: 'bad' };
  if (outcome === 'cut-short') return { label: 'Cut short', tone: 'bad' };
  return score === 0 ? { label: 'Wrong', tone: 'bad' } : { label: `Score ${score?.toFixed(2)}`, tone: 'plain' };
}

export function optionsOf({ loglikelihoods = [], continuations, contexts, gold }: Sample): Option[] {
  const best = Math.max(...loglikelihoods);
  const total = loglikelihoods.reduce((sum, value) => sum + Math.exp(value - best), 0);
  const shared = sharedStart(contexts ?? []).length;
  return loglikelihoods.map((loglikelihood, index) => ({
    text: `${contexts?.[index]?.slice(shared) ?? ''}${continuations?.[index] ?? `Option ${index + 1}`}`,
    loglikelihood,
    probability: loglikelihoods.length > 1 ? Math.exp(loglikelihood - best) / total : Math.exp(loglikelihood),
    picked: loglikelihoods.length > 1 && index === loglikelihoods.indexOf(best),
    gold: index === gold,
  }));
}

export function isCloseCall({ loglikelihoods = [] }: Sample): boolean {
  const [first, second] = loglikelihoods.toSorted((a, b) => b - a);
  return second !== undefined && first - second <= CLOSE_CALL_NATS;
}

/** The part of a prompt that is particular to its item: without the shots, cues or chat template around it. */
export function questionOf({
  prompt,
  contexts,
  transcript,
}: Pick<Sample, 'prompt' | 'contexts' | 'transcript'>): string {
  // An episode's first observation ends with its task.
  if (transcript?.length)
    return transcript[0].observation.replace(/^.*(?:\n\n|Instruction:)| \[SEP\] (?:Search$)?/gs, '');
  if (prompt === undefined) return contexts ? `${sharedStart(contexts)}…` : '';
  const turn = lastTurnOf(prompt);
  const [, ...cued] = turn.split(QUESTION_CUE);
  if (cued.length > 0) return cued[cued.length - 1].split('\n\n')[0].replace(ANSWER_CUE, '');

  const paragraphs = turn.split('\n\n');
  const start = paragraphs.findLastIndex((_, index) => paragraphs.slice(index).join('').length >= SHORTEST_QUESTION);
  return paragraphs.slice(Math.max(start, 0)).join('\n\n').replace(ANSWER_CUE, '');
}

/** The last message in a prompt, without the chat template around it. */
export function lastTurnOf(prompt: string): string {
  const turns = prompt.split(CHAT_MARKER).map((turn) => turn.replace(CHAT_ROLE, '').trim());
  return turns.findLast(Boolean) ?? '';
}

/** The whole words that all the texts begin with. */
function sharedStart([first = '', ...others]: readonly string[]): string {
  let length = 0;
  while (length < first.length && others.every((other) => other[length] === first[length])) length++;
  return first.slice(0, first.slice(0, length).lastIndexOf(' ') + 1);
}
