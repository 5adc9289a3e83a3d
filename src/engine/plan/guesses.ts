import type { CallLimits } from './select';
import type { TokenNode } from './token-tree';

/** A longer repeat makes the next token hardly surer. */
const MAX_MATCH = 32;
const MAX_GUESSES = 15;

/** What may come next in a reply, because its last `matched` tokens were followed by it before. */
export interface Guess {
  /** All but the last are worth feeding. That one costs nothing, and still shows whether guessing works. */
  tokens: number[];
  matched: number;
}

/** The end of the latest, longest earlier copy of a path's last tokens. */
function findRepeat(path: readonly TokenNode[]): { end: number; matched: number } {
  const best = { end: 0, matched: 0 };
  for (let end = path.length - 1; end > 0 && best.matched < MAX_MATCH; end--) {
    const limit = Math.min(end, MAX_MATCH);
    let matched = 0;
    while (matched < limit && path[end - 1 - matched].token === path[path.length - 1 - matched].token) matched++;
    if (matched > best.matched) Object.assign(best, { end, matched });
  }
  return best;
}

/**
 * Replies quote their prompts and repeat themselves. Fed a guess at its next tokens, a reply can gain several in one
 * call. Only those that the model itself then chooses are kept, so the text is the same.
 */
export class Guesser {
  /** By the logarithm of a repeat's length. */
  private readonly records = Array.from({ length: Math.log2(MAX_MATCH) + 1 }, () => ({ right: 1, tried: 2 }));

  /** For one of `lanes` replies that are written side by side, with `keys` tokens between them. */
  guess(path: readonly TokenNode[], lanes: number, keys: number, limits: CallLimits): Guess {
    const tokens: number[] = [];
    if (limits.callCostRows === 0) return { tokens, matched: 0 };
    const { end, matched } = findRepeat(path);
    if (matched === 0) return { tokens, matched };
    const rows = Math.min(limits.tokens, limits.scoredRows, limits.pairs / keys);
    const maxFed = Math.min(MAX_GUESSES, Math.floor(rows / lanes) - 1);
    // A guess must yield more for its row than the call does for each of its rows, its own cost counted.
    const breakEven = lanes / (lanes + limits.callCostRows);
    for (let chance = 1; ;) {
      const { right, tried } = this.recordOf(matched + tokens.length);
      chance *= right / tried;
      tokens.push(path[end + (tokens.length % (path.length - end))].token);
      if (chance <= breakEven || tokens.length > maxFed) return { tokens, matched };
    }
  }

  learn({ tokens, matched }: Guess, written: readonly number[]): void {
    written.slice(0, tokens.length).forEach((token, index) => {
      const record = this.recordOf(matched + index);
      record.tried++;
      record.right += Number(token === tokens[index]);
    });
  }

  private recordOf(matched: number): Guesser['records'][number] {
    return this.records[Math.floor(Math.log2(Math.min(matched, MAX_MATCH)))];
  }
}
