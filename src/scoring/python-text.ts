/**
 * Python's text rules, which the reference prompts and scorers rest on. They differ from JavaScript's:
 * `\w`, `\b` and `\d` cover every script, and whitespace adds U+001C-001F and U+0085 but leaves out U+FEFF.
 */

/** The insides of a character class, for building others: `[^${SPACE_CHARS},]`. Patterns need the `u` flag. */
export const SPACE_CHARS = String.raw`\p{White_Space}\x1c-\x1f`;
export const WORD_CHARS = String.raw`\p{L}\p{N}_`;

/** `\s` */
export const SPACE = `[${SPACE_CHARS}]`;
/** `\w` */
export const WORD = `[${WORD_CHARS}]`;
/** `\d` */
export const DIGIT = String.raw`\p{Nd}`;
/** `\b` */
export const BOUNDARY = `(?:(?<=${WORD})(?!${WORD})|(?<!${WORD})(?=${WORD}))`;

const ONE_SPACE = new RegExp(SPACE, 'u');
const NON_SPACES = new RegExp(`[^${SPACE_CHARS}]+`, 'gu');

function isStripped(char: string, chars: string | undefined): boolean {
  return chars === undefined ? ONE_SPACE.test(char) : chars.includes(char);
}

/** Drops leading whitespace, or else any of `chars`, which must lie in the Basic Multilingual Plane. */
export function lstrip(text: string, chars?: string): string {
  let start = 0;
  while (start < text.length && isStripped(text[start], chars)) start++;
  return text.slice(start);
}

export function rstrip(text: string, chars?: string): string {
  // A pattern ending in `+$` would take quadratic time on a long run of spaces inside the text.
  let end = text.length;
  while (end > 0 && isStripped(text[end - 1], chars)) end--;
  return text.slice(0, end);
}

export function strip(text: string, chars?: string): string {
  return rstrip(lstrip(text, chars), chars);
}

/** `str.split()`: the pieces between runs of whitespace, none of them empty. */
export function split(text: string): string[] {
  return text.match(NON_SPACES) ?? [];
}

/** `str.capitalize()`: the first character in title case, and all the others in lower case. */
export function capitalize(text: string): string {
  const [first = ''] = text;
  if (!/\p{Changes_When_Titlecased}/u.test(first)) return first + lowerAfter(first, text);
  // Some capitals are two letters, of which title case keeps one: "ß" gives "Ss".
  const upper = first.toUpperCase();
  const [initial] = upper;
  return initial + lowerAfter(initial, upper) + lowerAfter(first, text);
}

/** Lowers the whole before cutting, because a final sigma depends on the letter before it. */
function lowerAfter(start: string, text: string): string {
  return text.toLowerCase().slice(start.toLowerCase().length);
}

/** `str.isupper()` */
export function isUpper(text: string): boolean {
  return /\p{Uppercase}/u.test(text) && !/[\p{Lowercase}\p{Lt}]/u.test(text);
}

/** `str.islower()` */
export function isLower(text: string): boolean {
  return /\p{Lowercase}/u.test(text) && !/[\p{Uppercase}\p{Lt}]/u.test(text);
}

/** `len(text)`: an emoji is 1. */
export function codePointLength(text: string): number {
  return [...text].length;
}
