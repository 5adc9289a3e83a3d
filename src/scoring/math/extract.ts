/** Where EvoSteer looks for the answer to a mathematics problem. */

import { DIGIT, rstrip, SPACE, SPACE_CHARS, strip, WORD } from '../python-text';
import { lastMatch, splitLines, textAfter } from '../reply-text';

const FILLER = `[*_${SPACE_CHARS}]*`;
const CUE = new RegExp(`answer${FILLER}(?:is(?!${WORD})${FILLER}[:：]?|[:：=])`, 'giu');
const NUMBER = new RegExp(`-?${DIGIT}+(?:,${DIGIT}{3})*(?:\\.${DIGIT}+)?|-?\\.${DIGIT}+`, 'gu');
const MARKED_SPANS = [/\\boxed\{([^{}]+)\}/g, new RegExp(`####${SPACE}*([^\\n]+)`, 'gu')];
const NEAR_THE_CUE = /^.{0,200}/su;

/** For AIME: the number in a box, after `####`, after "the answer is", or else the last one, without its commas. */
export function extractNumber(reply: string): string | undefined {
  const marked = MARKED_SPANS.map((span) => lastNumber(lastMatch(reply, span)?.[1] ?? '')).find(Boolean);
  return (marked ?? numberAtCue(reply) ?? lastNumber(reply))?.replaceAll(',', '');
}

function lastNumber(text: string): string | undefined {
  return lastMatch(text.replaceAll('\\!', '').replaceAll('{,}', ','), NUMBER)?.[0];
}

function numberAtCue(reply: string): string | undefined {
  const cue = lastMatch(reply, CUE);
  const nearby = cue && NEAR_THE_CUE.exec(textAfter(cue))?.[0];
  return nearby?.replaceAll('{,}', ',').match(NUMBER)?.[0];
}

/** For MATH: the last box, or else the line after "the answer is". It is empty if there is neither. */
export function extractExpression(reply: string): string {
  const boxed = lastBoxed(reply);
  if (boxed !== undefined) return boxed;
  const cue = lastMatch(reply, CUE);
  const [line] = splitLines(cue ? strip(textAfter(cue)) : '');
  return strip(rstrip(strip(strip(line), '$'), '.'));
}

/** Only the last box is looked at, even if it never closes. */
export function lastBoxed(text: string): string | undefined {
  const start = Math.max(text.lastIndexOf('\\boxed'), text.lastIndexOf('\\fbox'));
  if (start < 0) return undefined;
  const unbraced = /^\\boxed ([^$]*)/.exec(text.slice(start));
  if (unbraced) return strip(unbraced[1]);

  const open = text.indexOf('{', start);
  if (open < 0) return undefined;
  let depth = 0;
  for (let index = open; index < text.length; index++) {
    if (text[index] === '{') depth++;
    if (text[index] === '}' && --depth === 0) return strip(text.slice(open + 1, index));
  }
  return undefined;
}
