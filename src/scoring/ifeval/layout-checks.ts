/**
 * The instructions about paragraphs, lists and markup. Several of the reference's patterns take quadratic time on
 * the repetitive text that small models write, so these are other patterns that count the same things.
 */
import * as v from 'valibot';
import { DIGIT, lstrip, rstrip, SPACE, split, strip } from '../python-text';
import { type Check, check, countFault, countMatches, escapePattern, type Fault } from './check';

const INDENT = String.raw`(?<![^\n])(?:(?!\n)${SPACE})*`;
/** The character after a star may be a line break, and the next line is then part of the same bullet. */
const STAR_BULLET = new RegExp(String.raw`${INDENT}\*[^*][^\n]*`, 'gu');
const DASH_BULLET = new RegExp(`${INDENT}-`, 'gu');
const PLACEHOLDER = /\[[^[\]\n]*\]/g;
const HIGHLIGHTS = [/\*([^\n*]*)\*/g, /\*\*([^\n*]*)\*\*/g];
const CODE_FENCE = /^(?:```json)?(?:```Json)?(?:```JSON)?(?:```)?|```$/g;
const STRING_OR_NON_FINITE = /"(?:[^"\\]|\\.)*"?|(NaN|-?Infinity)/gs;

const hasText = (text: string): boolean => strip(text) !== '';

/** The trimmed parts between dividers, or undefined if one is blank. A divider may also open or close the text. */
function partsBetween(text: string, divider: string): string[] | undefined {
  const parts = text.split(divider).map((part) => strip(part));
  return parts.slice(1, -1).includes('') ? undefined : parts.filter((part) => part !== '');
}

function firstWord(paragraph: string): string {
  const [word = ''] = split(paragraph);
  const [beforePunctuation] = lstrip(lstrip(word, "'"), '"').split(/[.,?!'"]/);
  return beforePunctuation.toLowerCase();
}

function holdsTitle(line: string): boolean {
  const start = line.indexOf('<<');
  const end = line.lastIndexOf('>>');
  return start >= 0 && end > start && hasText(rstrip(lstrip(line.slice(start, end), '<'), '>'));
}

function jsonFault(response: string): Fault {
  const unfenced = strip(strip(response).replace(CODE_FENCE, ''));
  try {
    // Python's parser also takes NaN and the infinities.
    JSON.parse(unfenced.replace(STRING_OR_NON_FINITE, (text, nonFinite) => (nonFinite ? 'null' : text)));
    return undefined;
  } catch {
    return 'Is not valid JSON.';
  }
}

export const LAYOUT_CHECKS: Record<string, Check> = {
  'length_constraints:number_paragraphs': check({ num_paragraphs: v.number() }, (response, { num_paragraphs }) => {
    const paragraphs = partsBetween(response, '***');
    if (!paragraphs) return 'Has an empty paragraph between two *** dividers.';
    return countFault('Paragraphs divided by ***', paragraphs.length, 'exactly', num_paragraphs);
  }),

  'length_constraints:nth_paragraph_first_word': check(
    { num_paragraphs: v.number(), nth_paragraph: v.number(), first_word: v.string() },
    (response, { num_paragraphs, nth_paragraph, first_word }) => {
      const pieces = response.split('\n\n');
      const wrongCount = countFault('Paragraphs', pieces.filter(hasText).length, 'exactly', num_paragraphs);
      if (wrongCount) return wrongCount;
      // The reference skips blank pieces when it counts paragraphs, but not when it picks one.
      const found = firstWord(pieces[nth_paragraph - 1] ?? '');
      if (found === first_word.toLowerCase()) return undefined;
      return `Paragraph ${nth_paragraph} starts with "${found}", not "${first_word}".`;
    },
  ),

  'detectable_content:number_placeholders': check({ num_placeholders: v.number() }, (response, { num_placeholders }) =>
    countFault('Placeholders in square brackets', countMatches(response, PLACEHOLDER), 'at least', num_placeholders),
  ),

  'detectable_format:number_bullet_lists': check({ num_bullets: v.number() }, (response, { num_bullets }) => {
    const bullets = countMatches(response, STAR_BULLET) + countMatches(response, DASH_BULLET);
    return countFault('Bullet points', bullets, 'exactly', num_bullets);
  }),

  'detectable_format:number_highlighted_sections': check(
    { num_highlights: v.number() },
    (response, { num_highlights }) => {
      const insides = HIGHLIGHTS.flatMap((pattern) => [...response.matchAll(pattern)].map(([, inside]) => inside));
      return countFault('Highlighted sections', insides.filter(hasText).length, 'at least', num_highlights);
    },
  ),

  'detectable_format:multiple_sections': check(
    { section_spliter: v.string(), num_sections: v.number() },
    (response, { section_spliter, num_sections }) => {
      const label = strip(section_spliter);
      const heading = new RegExp(`${escapePattern(label)}${SPACE}?${DIGIT}`, 'gu');
      return countFault(`Headings such as "${label} 1"`, countMatches(response, heading), 'at least', num_sections);
    },
  ),

  'detectable_format:json_format': jsonFault,

  'detectable_format:title': (response) =>
    response.split('\n').some(holdsTitle) ? undefined : 'Has no title in double angle brackets.',

  'combination:two_responses': (response) => {
    const parts = partsBetween(response, '******');
    if (!parts) return 'Has an empty response between two ****** dividers.';
    if (parts.length === 2 && parts[0] === parts[1]) return 'Gives the same response twice.';
    return countFault('Responses divided by ******', parts.length, 'exactly', 2);
  },

  'startend:quotation': (response) => {
    const text = strip(response);
    const isQuoted = text.length > 1 && text.startsWith('"') && text.endsWith('"');
    return isQuoted ? undefined : 'Is not wrapped in double quotation marks.';
  },
};
