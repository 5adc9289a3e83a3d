import type { Verdict } from '../../core/sample';
import type { Task, TaskContext } from '../../core/task';
import { rstrip } from '../../scoring/python-text';
import { scoreShortAnswer, type ShortAnswerScore } from '../../scoring/short-answer';
import { ask, describeReply } from '../reply';
import type { FreeEntry } from './question-set';

const MAX_NEW_TOKENS = 64;

export const FREE_METRICS: Task['metrics'] = [
  { name: 'exact_match', label: 'Exact match', kind: 'proportion' },
  { name: 'f1', label: 'F1', kind: 'proportion' },
];

export async function answerFreely({ prompt, answers }: FreeEntry, context: TaskContext): Promise<Verdict> {
  const chatPrompt = context.model.chatPrompt([{ role: 'user', content: prompt }]);
  const reply = await ask(context, {
    prompt: chatPrompt ?? { text: prompt },
    maxNewTokens: MAX_NEW_TOKENS,
    // A base model would go on to make up further questions.
    stop: chatPrompt ? [] : ['\n'],
  });
  const scores = answers.map((answer) => scoreAgainst(reply.text, answer));
  const [{ prediction }] = scores;
  return {
    ...describeReply(reply, prediction !== ''),
    metrics: {
      exact_match: Number(scores.some(({ exactMatch }) => exactMatch === 1)),
      f1: scores.reduce((best, { f1 }) => Math.max(best, f1), 0),
    },
    prediction,
    answers,
  };
}

/** The usual match drops punctuation and articles, so alone it would take 3.5 for 35 and never accept "A". */
function scoreAgainst(reply: string, answer: string): ShortAnswerScore {
  const score = scoreShortAnswer(reply, [answer]);
  const { prediction } = score;
  if (prediction.toLowerCase() === answer.toLowerCase()) return { prediction, exactMatch: 1, f1: 1 };
  const value = numberIn(answer);
  if (value === undefined) return score;
  const same = Number(numberIn(prediction) === value);
  return { prediction, exactMatch: same, f1: same };
}

/** A number's digits in one spelling, so that long ones are never rounded: "$1,200.50" gives "1200.5". */
function numberIn(text: string): string | undefined {
  const match = /^([-−]?)[+$€£]?(\d{1,3}(?:,\d{3})+|\d+)(?:\.(\d+))?[%!]?$/.exec(text);
  if (!match) return undefined;
  const [, minus, whole, fraction = ''] = match;
  return `${minus ? '-' : ''}${whole.replaceAll(',', '')}.${rstrip(fraction, '0')}`;
}
