import { rstrip, split, strip } from './python-text';

const ASCII_PUNCTUATION = /[!-/:-@[-`{-~]/g;
const TWO_WAY_ANSWER = /^(true|false|yes|no|valid|invalid)$/i;
const LETTERED_OPTION = /^\([A-Z]\) /gm;

/** What follows the first cue on each line that has one. */
function afterCue(response: string, cue: string): string[] {
  return response
    .split('\n')
    .filter((line) => line.includes(cue))
    .map((line) => line.slice(line.indexOf(cue) + cue.length));
}

/** The Compute-Constrained authors' reading: from "So the answer is" to the next full stop, or the first paragraph. */
export function authorsAnswer(response: string): { answer: string; stated: boolean } {
  const rest = afterCue(response, 'So the answer is ').find((text) => text.includes('.'));
  if (rest !== undefined) return { answer: strip(rest.slice(0, rest.indexOf('.'))), stated: true };
  return { answer: strip(strip(response).split('\n\n')[0]), stated: false };
}

/** Whether a paragraph is short enough to be an answer given without reasoning. */
export function isBareAnswer(paragraph: string, target: string): boolean {
  return paragraph !== '' && split(paragraph).length <= split(target).length;
}

export function matchesIgnoringCase(answer: string, target: string): boolean {
  return strip(answer).toLowerCase() === strip(target).toLowerCase();
}

/** The authors' match, by which -5 equals 5 and any two runs of as many brackets are equal. */
export function matchesIgnoringPunctuation(answer: string, target: string): boolean {
  const bare = (text: string): string => text.toLowerCase().replace(ASCII_PUNCTUATION, '');
  return bare(answer) === bare(target);
}

/**
 * lm-eval takes the rest of the line after "the answer is" and drops its last character, whatever that is.
 * `repaired` drops only a final full stop, so that a trailing space or a missing stop does no harm.
 */
export function harnessAnswer(response: string): { answer: string; repaired: string } | undefined {
  const rest = afterCue(response, 'the answer is ').find((text) => text !== '');
  if (rest === undefined) return undefined;
  return { answer: strip([...rest].slice(0, -1).join('')), repaired: strip(rstrip(rest).replace(/\.$/, '')) };
}

/** What a guess among the offered answers would score. Open questions get 0. */
export function chanceOf({ input, target }: { input: string; target: string }): number {
  const options = input.match(LETTERED_OPTION)?.length;
  if (options) return 1 / options;
  return TWO_WAY_ANSWER.test(target) ? 1 / 2 : 0;
}
