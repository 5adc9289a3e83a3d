import { UserError } from '../../core/errors';
import type { LikelihoodRequest } from '../../core/model';
import type { Sequence } from '../token-model';
import type { ModelTokenizer } from './tokenizer';

export interface FittedSequence extends Sequence {
  truncated: boolean;
}

/** Python's whitespace, which is not quite JavaScript's. */
// eslint-disable-next-line no-control-regex
const SPACE = /[\p{White_Space}\x1c-\x1f]/u;

function withoutFinalSpace(text: string): string {
  let end = text.length;
  while (end > 0 && SPACE.test(text[end - 1])) end--;
  return text.slice(0, end);
}

/** A model needs a token to predict from. */
export function orStart(tokens: number[], { startToken }: ModelTokenizer): number[] {
  if (tokens.length > 0) return tokens;
  if (startToken === undefined) throw new UserError('The prompt is empty, and the model has no start token.');
  return [startToken];
}

/**
 * Tokenizes as lm-eval and Lighteval 0.8 do: whitespace that ends the context counts with the continuation,
 * whose tokens are those of the whole text past the context's count.
 */
export function toSequences(
  requests: readonly LikelihoodRequest[],
  tokenizer: ModelTokenizer,
  window: number,
): FittedSequence[] {
  const contexts = new Map<string, number[]>();
  return requests.map(({ context: text, continuation, lastTokenOnly }) => {
    const trimmed = lastTokenOnly ? text : withoutFinalSpace(text);
    let context = contexts.get(trimmed) ?? tokenizer.encodeOpened(trimmed);
    contexts.set(trimmed, context);
    const whole = lastTokenOnly ? tokenizer.encode(continuation) : tokenizer.encodeOpened(text + continuation);
    let scored = lastTokenOnly ? whole.slice(-1) : whole.slice(context.length);
    // One token spans both, and an empty sum would be a probability of 1.
    if (scored.length === 0) [context, scored] = [whole.slice(0, -1), whole.slice(-1)];
    if (scored.length === 0 || scored.length > window) {
      throw new UserError(`A choice of ${scored.length} tokens cannot be scored in a window of ${window}.`);
    }
    // The last token is never fed, so one more than the window fits.
    const tokens = [...orStart(context, tokenizer), ...scored];
    return { tokens: tokens.slice(-(window + 1)), scored: scored.length, truncated: tokens.length > window + 1 };
  });
}
