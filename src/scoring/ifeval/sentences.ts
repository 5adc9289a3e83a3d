/** Punkt sentence splitting (Kiss and Strunk, 2006), deciding as NLTK 3.10 does with its English parameters. */
import { DIGIT, isLower, isUpper, rstrip, SPACE, SPACE_CHARS } from '../python-text';
import table from './tables/punkt.txt?raw';

const [
  ABBREVIATIONS,
  /** Pairs, joined by a space, that a full stop does not part. */
  COLLOCATIONS,
  FREQUENT_STARTERS,
  /** Seen in lower case, and never with a capital inside a sentence. */
  COMMON_WORDS,
  /** Seen in lower case, but also with a capital inside a sentence. */
  WORDS_OR_NAMES,
  /** Seen to start a sentence in lower case, and never with a capital. */
  LOWER_CASE_STARTERS,
] = table.split(/\r?\n/).map((line) => new Set(line.split('\t')));

const NON_SPACE = `[^${SPACE_CHARS}]`;
const QUOTES = `"'‘’“”«»`;
const SEPARATOR = String.raw`[${QUOTES}()[\]{};:*@?!]`;
const DASH_OR_ELLIPSIS = String.raw`-{2,}|\.{2,}|(?:\.${SPACE}){2,}\.`;
const WORD_START = String.raw`[^${SPACE_CHARS}()[\]{}"\x60:;&#*@,\-]`;
const WORD_END = `$|${SPACE}|${SEPARATOR}|${DASH_OR_ELLIPSIS}`;

const TOKEN = new RegExp(`${DASH_OR_ELLIPSIS}|${WORD_START}${NON_SPACE}*?(?=,?(?:${WORD_END}))|${NON_SPACE}`, 'gu');
const END_MARK = new RegExp(`[.?!](?=(?<after>${SEPARATOR}|(?<gap>${SPACE}+)${NON_SPACE}+))`, 'gu');
const LEADING_CLOSERS = new RegExp(String.raw`^([${QUOTES})\]}]+)(?:${SPACE}+|(?=--)|$)`, 'u');
const NUMBER = new RegExp(`^-?[.,]?${DIGIT}[${DIGIT},.\\-]*$`, 'u');
const INITIAL = /^[\p{L}\p{Nl}\p{No}_]\.$/u;
const NUMBER_TYPE = '##number##';

interface Token {
  text: string;
  /** Its key in the tables: in lower case, and without a full stop that ends a sentence. */
  type: string;
  /** What the token suggests by itself. */
  role: 'end' | 'abbreviation' | 'other';
}

function roleOf(text: string): Token['role'] {
  if (text === '?' || text === '!') return 'end';
  if (!text.endsWith('.')) return 'other';
  if (text.endsWith('..')) return 'abbreviation';
  const stem = text.slice(0, -1).toLowerCase();
  const lastPart = stem.slice(stem.lastIndexOf('-') + 1);
  return ABBREVIATIONS.has(stem) || ABBREVIATIONS.has(lastPart) ? 'abbreviation' : 'end';
}

function withoutFullStop(type: string): string {
  return type.length > 1 && type.endsWith('.') ? type.slice(0, -1) : type;
}

function readToken(text: string): Token {
  const role = roleOf(text);
  const type = NUMBER.test(text) ? NUMBER_TYPE : text.toLowerCase();
  return { text, role, type: role === 'end' ? withoutFullStop(type) : type };
}

function endsSentence(token: Token, next: Token): boolean {
  if (!token.text.endsWith('.')) return token.role === 'end';
  const type = withoutFullStop(token.type);
  if (COLLOCATIONS.has(`${type} ${next.type}`)) return false;

  const [nextLetter] = next.text;
  const nextIsCapital = isUpper(nextLetter);
  const isInitial = INITIAL.test(token.text);
  if (token.role === 'abbreviation') {
    return !isInitial && nextIsCapital && (COMMON_WORDS.has(next.type) || FREQUENT_STARTERS.has(next.type));
  }
  if (isInitial || type === NUMBER_TYPE) {
    if (/^[;:,.!?]$/.test(next.text)) return false;
    if (isLower(nextLetter)) return LOWER_CASE_STARTERS.has(next.type);
    // "J. Bach": a word that is never seen in lower case is a name.
    if (isInitial && nextIsCapital) return COMMON_WORDS.has(next.type) || WORDS_OR_NAMES.has(next.type);
  }
  return token.role === 'end';
}

function holdsSentenceEnd(context: string): boolean {
  const tokens = context.split('\n').flatMap((line) => (line.match(TOKEN) ?? []).map(readToken));
  return tokens.slice(1).some((next, index) => endsSentence(tokens[index], next));
}

interface Candidate {
  /** Where the word that holds the mark starts. */
  wordStart: number;
  mark: number;
  /** The punctuation, or the gap and word, that follows the mark. */
  after: string;
  gapLength: number;
}

/** The marks that may end a sentence. Of several in one word, as in "What?!", only the last counts. */
function candidatesIn(text: string): Candidate[] {
  const candidates: Candidate[] = [];
  for (const { index: mark, groups = {} } of text.matchAll(END_MARK)) {
    const previous = candidates.at(-1);
    const searchedTo = previous?.mark ?? 0;
    let space = mark - 1;
    while (space > searchedTo && !' \t\n\r\v\f'.includes(text[space])) space--;
    const wordStart = space > searchedTo ? space + 1 : (previous?.wordStart ?? 0);
    if (wordStart < searchedTo) candidates.pop();
    candidates.push({ wordStart, mark, after: groups.after, gapLength: groups.gap?.length ?? 0 });
  }
  return candidates;
}

export function splitSentences(text: string): string[] {
  const spans: { start: number; end: number }[] = [];
  let start = 0;
  for (const { wordStart, mark, after, gapLength } of candidatesIn(text)) {
    if (!holdsSentenceEnd(text.slice(wordStart, mark + 1) + after)) continue;
    spans.push({ start, end: mark + 1 });
    start = mark + 1 + gapLength;
  }
  spans.push({ start, end: rstrip(text).length });

  // Closing quotes and brackets belong to the sentence before them.
  for (const [index, span] of spans.slice(1).entries()) {
    const closers = LEADING_CLOSERS.exec(text.slice(span.start, span.end));
    if (!closers) continue;
    spans[index].end = span.start + closers[1].length;
    span.start += closers[0].length;
  }
  return spans.map((span) => text.slice(span.start, span.end)).filter((sentence) => sentence !== '');
}
