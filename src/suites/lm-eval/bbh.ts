import { bbh, type BbhRow } from '../../benchmarks/bbh';
import type { Task } from '../../core/task';
import { chanceOf, harnessAnswer } from '../../scoring/bbh';
import { ask, describeReply } from '../reply';

const OPENING = "A: Let's think step by step.";

export const bbhCotFewshot: Task<BbhRow> = {
  id: 'lm-eval/bbh_cot_fewshot',
  title: 'BBH',
  version: 2,
  kind: 'generation',
  protocol: 'chain of thought',
  shots: 3,
  benchmark: bbh,
  metrics: [
    { name: 'exact_match', label: 'Exact match', kind: 'proportion' },
    { name: 'exact_match_repaired', label: 'Exact match, whatever ends the line', kind: 'proportion' },
  ],
  average: 'micro',
  cost: { readTokens: 120, writtenTokens: 250 },

  async run({ row }, context) {
    // The harness breaks the line after every opening; the authors' sports_understanding shots have a space there.
    const shots = row.shots.replaceAll(`${OPENING} `, `${OPENING}\n`);
    const reply = await ask(context, {
      prompt: { text: `${shots}\n\nQ: ${row.input}\n${OPENING}\n` },
      maxNewTokens: 1024,
      reserveCap: true,
      // A bare "Q" is the harness's own stop, though it also ends reasoning that mentions a Queen.
      stop: ['</s>', 'Q', '\n\n'],
    });
    const found = harnessAnswer(reply.text);
    return {
      ...describeReply(reply, found !== undefined),
      metrics: {
        exact_match: Number(found?.answer === row.target),
        exact_match_repaired: Number(found?.repaired === row.target),
      },
      chance: chanceOf(row),
      ...(found && { prediction: found.answer }),
      answers: [row.target],
    };
  },
};
