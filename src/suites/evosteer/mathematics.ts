import * as sets from '../../benchmarks/evosteer';
import type { Task } from '../../core/task';
import { extractExpression, extractNumber } from '../../scoring/math/extract';
import { matchesExpression, sameNumber } from '../../scoring/math/match';
import { describeReply } from '../reply';
import { askAsUser } from './ask';
import { describeTask, proportion } from './describe';

const MAX_NEW_TOKENS = 1024;
const ACCURACY = proportion('acc', 'Accuracy');

export const aime2026: Task<sets.MathRow> = {
  ...describeTask(sets.aime2026),
  protocol: 'mathematics, integer answer',
  metrics: [ACCURACY],
  cost: { readTokens: 180, writtenTokens: 600 },
  async run({ row }, context) {
    const reply = await askAsUser(context, { before: row.prompt }, MAX_NEW_TOKENS);
    const prediction = extractNumber(reply.text);
    const acc = Number(prediction !== undefined && sameNumber(prediction, row.answer));
    return { ...describeReply(reply, prediction !== undefined), metrics: { acc }, prediction, answers: [row.answer] };
  },
};

export const mathHard: Task<sets.MathRow> = {
  ...describeTask(sets.mathHard),
  protocol: 'mathematics, boxed answer',
  metrics: [ACCURACY, proportion('equivalent', 'Equivalent')],
  cost: { readTokens: 130, writtenTokens: 500 },
  async run({ row }, context) {
    const reply = await askAsUser(context, { before: row.prompt }, MAX_NEW_TOKENS);
    const { isEquivalent } = await import('../../scoring/math/equivalent');
    const prediction = extractExpression(reply.text);
    const metrics = {
      acc: Number(matchesExpression(prediction, row.answer)),
      equivalent: Number(isEquivalent(prediction, row.answer)),
    };
    return { ...describeReply(reply, prediction !== ''), metrics, prediction, answers: [row.answer] };
  },
};
