import { messageOf, UserError } from '../../core/errors';

const MAX_DEPTH = 32;

/** Parses JSON that may come from anyone. `what` begins the error's sentence, such as a file's name. */
export function parseJson(text: string, what: string): unknown {
  if (isTooDeep(text)) {
    throw new UserError(
      `${what} is nested more than ${MAX_DEPTH} levels deep, which no result is. Check where it came from.`,
    );
  }
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new UserError(`${what} is not valid JSON (${messageOf(cause)}). It may be cut short: get it again.`, {
      cause,
    });
  }
}

function isTooDeep(text: string): boolean {
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') at = endOfString(text, at);
    else if (character === ']' || character === '}') depth -= 1;
    else if ((character === '[' || character === '{') && ++depth > MAX_DEPTH) return true;
  }
  return false;
}

/** Most of a result is text, so this jumps from quote to quote. */
function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (text[end - backslashes - 1] === '\\') backslashes += 1;
    if (backslashes % 2 === 0) return end;
  }
  return text.length;
}
