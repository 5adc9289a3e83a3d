import * as sets from '../../benchmarks/evosteer';
import { splitPassages } from '../../benchmarks/evosteer/prompts';
import type { Benchmark } from '../../core/benchmark';
import type { Task } from '../../core/task';
import { extractLetter } from '../../scoring/letter';
import { scoreShortAnswer } from '../../scoring/short-answer';
import { describeReply } from '../reply';
import { askAsUser } from './ask';
import { describeTask, proportion } from './describe';
import { GPQA_FILE, gpqaDiamond as gpqaSet } from './gpqa';

const SHORT_ANSWER_TOKENS = 64;
const LETTER_TOKENS = 512;

function shortAnswerTask(
  benchmark: Benchmark<sets.ShortAnswerRow>,
  protocol: string,
  readTokens: number,
): Task<sets.ShortAnswerRow> {
  return {
    ...describeTask(benchmark),
    protocol,
    metrics: [proportion('exact_match', 'Exact match'), proportion('f1', 'F1')],
    cost: { readTokens, writtenTokens: 24 },
    async run({ row: { prompt, answers } }, context) {
      const { question, passages } = splitPassages(prompt);
      const message = { before: question, pieces: passages, whenCut: 'passages cut to fit the window' };
      const reply = await askAsUser(context, message, SHORT_ANSWER_TOKENS);
      const { prediction, exactMatch, f1 } = scoreShortAnswer(reply.text, answers);
      return {
        ...describeReply(reply, prediction !== ''),
        metrics: { exact_match: exactMatch, f1 },
        prediction,
        answers,
      };
    },
  };
}

function letterTask(benchmark: Benchmark<sets.LetterRow>): Task<sets.LetterRow> {
  return {
    ...describeTask(benchmark),
    protocol: 'written choice of a letter',
    metrics: [proportion('acc', 'Accuracy')],
    cost: { readTokens: 280, writtenTokens: 100 },
    async run({ row }, context) {
      const reply = await askAsUser(context, { before: row.prompt }, LETTER_TOKENS);
      if (row.altered) reply.changes.push('text differs from the published file');
      const prediction = extractLetter(reply.text, row.options);
      return {
        ...describeReply(reply, prediction !== undefined),
        metrics: { acc: Number(prediction === row.answer) },
        chance: 1 / row.options.length,
        prediction,
        answers: [row.answer],
      };
    },
  };
}

export const hotpotqa = shortAnswerTask(sets.hotpotqa, 'short answer from passages', 1500);
export const musique = shortAnswerTask(sets.musique, 'short answer from passages', 2600);
export const nqOpen = shortAnswerTask(sets.nqOpen, 'short answer from memory', 30);
export const triviaqa = shortAnswerTask(sets.triviaqa, 'short answer from memory', 35);
export const medqa = letterTask(sets.medqa);
export const gpqaDiamond: Task<sets.LetterRow> = { ...letterTask(gpqaSet), needs: GPQA_FILE };
