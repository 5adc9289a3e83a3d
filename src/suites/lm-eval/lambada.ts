import { lambada } from '../../benchmarks/lambada';
import { PROMPT_CUT } from '../../core/model';
import type { Task } from '../../core/task';
import { ACCURACY, BITS_PER_BYTE, bitsPerByte } from '../choice';

/** There are no options: an item is right when greedy decoding would write the passage's last word. */
export const lambadaOpenAi: Task<{ text: string }> = {
  id: 'lm-eval/lambada_openai',
  title: lambada.title,
  version: 1,
  kind: 'choice',
  protocol: 'last word',
  shots: 0,
  benchmark: lambada,
  metrics: [ACCURACY, { name: 'perplexity', label: 'Perplexity', kind: 'perplexity' }, BITS_PER_BYTE],
  average: 'micro',
  cost: { readTokens: 80, writtenTokens: 0 },
  async run({ row: { text } }, { model }) {
    // The harness splits at spaces alone, so a last "word" can hold a line break.
    const lastSpace = text.lastIndexOf(' ');
    const request = { context: text.slice(0, lastSpace), continuation: text.slice(lastSpace) };
    const [{ loglikelihood, greedy, truncated }] = await model.loglikelihood([request]);
    return {
      outcome: 'answered',
      metrics: { acc: Number(greedy), perplexity: loglikelihood, bits_per_byte: bitsPerByte(request, loglikelihood) },
      chance: 0,
      prompt: request.context,
      continuations: [request.continuation],
      loglikelihoods: [loglikelihood],
      ...(truncated && { changes: [PROMPT_CUT] }),
    };
  },
};
