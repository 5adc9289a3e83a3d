import { bbh, type BbhRow } from '../../benchmarks/bbh';
import type { Task } from '../../core/task';
import {
  authorsAnswer,
  chanceOf,
  isBareAnswer,
  matchesIgnoringCase,
  matchesIgnoringPunctuation,
} from '../../scoring/bbh';
import { ask, describeReply } from '../reply';

export const bbhTask: Task<BbhRow> = {
  id: 'compute-constrained/bbh',
  title: 'BBH',
  version: 1,
  kind: 'generation',
  protocol: 'chain of thought',
  shots: 3,
  benchmark: bbh,
  metrics: [
    { name: 'exact_match', label: 'Exact match', kind: 'proportion' },
    { name: 'exact_match_authors', label: 'Match ignoring punctuation', kind: 'proportion' },
  ],
  average: 'macro',
  cost: { readTokens: 110, writtenTokens: 200 },

  async run({ row }, context) {
    const reply = await ask(context, {
      prompt: { text: `${row.shots}\n\nQ: ${row.input}\nA:` },
      maxNewTokens: 512,
      stop: ['\n\n'],
    });
    const { answer, stated } = authorsAnswer(reply.text);
    const isRight = matchesIgnoringCase(answer, row.target);
    const parsed = stated || isRight || (reply.finish !== 'length' && isBareAnswer(answer, row.target));
    // Without punctuation, no text at all equals a target such as ")". Unfinished reasoning must not earn that.
    const onlyReasoned = reply.reasoning !== undefined && reply.text === '';
    return {
      ...describeReply(reply, parsed),
      metrics: {
        exact_match: Number(isRight),
        exact_match_authors: Number(!onlyReasoned && matchesIgnoringPunctuation(answer, row.target)),
      },
      chance: chanceOf(row),
      prediction: answer,
      answers: [row.target],
    };
  },
};
