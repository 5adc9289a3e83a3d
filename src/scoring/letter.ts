import { SPACE, SPACE_CHARS, strip } from './python-text';

const FILLER = `[*_${SPACE_CHARS}]*`;

/**
 * The reference writes three runs of filler side by side, which takes cubic time on a long one.
 * Here a word or a mark stands between any two, and the same texts match.
 */
const CUES = ['answer', '(?:option|choice)'].map(
  (cue) => new RegExp(`${cue}${FILLER}(?:is${FILLER})?(?:[:：(\\[][*_(\\[${SPACE_CHARS}]*)?([A-J])(?![A-Z])`, 'giu'),
);
const LETTER_ALONE = new RegExp(`^[*_(\\[]*${SPACE}*([A-J])${SPACE}*[)\\].:*_]*$`, 'u');

/** The option that a reply picks, by EvoSteer's rules. `options` are capitals, so "the answer is a rash" picks none. */
export function extractLetter(reply: string, options: readonly string[]): string | undefined {
  for (const cue of CUES) {
    const picked = [...reply.matchAll(cue)].findLast(([, letter]) => options.includes(letter));
    if (picked) return picked[1];
  }
  const letter = LETTER_ALONE.exec(strip(reply))?.[1];
  return options.find((option) => option === letter);
}
