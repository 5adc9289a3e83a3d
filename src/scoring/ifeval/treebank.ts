/** Penn Treebank word tokens, split where NLTK 3.10's `word_tokenize` splits. */
import { DIGIT, SPACE, split, WORD } from '../python-text';
import { splitSentences } from './sentences';

type Rule = readonly [pattern: RegExp, replacement: string];

const rule = (source: string, replacement: string, flags = ''): Rule => [new RegExp(source, `gu${flags}`), replacement];
const setApart = (source: string): Rule => rule(source, ' $& ');
const fusedWords = (first: string, second: string, end = `(?!${WORD})`): Rule =>
  rule(`(?<!${WORD})(${first})(${second})${end}`, ' $1 $2 ', 'i');

/** Each rule sees the spaces that the earlier ones added, so their order matters. */
const PUNCTUATION_RULES: readonly Rule[] = [
  setApart('[«“‘„]|`+'),
  rule(`^"|(?<=[ ([{<])(?:"|'')`, ' `` '),
  rule(`(?<!${WORD})'(?=${WORD})(?!(?:re|ve|ll|[mtsdn])(?!${WORD}))`, "' ", 'i'),
  // Only a sentence's last full stop is a token, so "U.S." stays whole inside one.
  rule(String.raw`(?<=[^.])\.([\])}>"'»”’ ]*)(?:(?! )${SPACE}+)?$`, ' . $1 '),
  rule(`([:,])([^${DIGIT}])`, ' $1 $2'),
  setApart(String.raw`[:,]$|\.{2,}|[;@#$%&?!\u2012-\u2015]`),
  rule("([^'])' ", "$1 ' "),
  setApart(String.raw`[*()[\]{}<>»”’]|--`),
  rule(`''|"`, " '' "),
];

/** These apply once words are parted by single spaces, with one at each end. */
const CONTRACTION_RULES: readonly Rule[] = [
  rule("([^' ])('[sSmMdD]?) ", '$1 $2 '),
  rule("([^' ])('ll|'LL|'re|'RE|'ve|'VE|n't|N'T) ", '$1 $2 '),
  fusedWords('can', 'not'),
  fusedWords('d', "'ye"),
  fusedWords('g[iİı]m', 'me'),
  fusedWords('gon', 'na'),
  fusedWords('got', 'ta'),
  fusedWords('lem', 'me'),
  fusedWords('more', "'n"),
  fusedWords('wan', 'na', '(?= )'),
  rule(` ('t)([iİı]s)(?!${WORD})`, ' $1 $2 ', 'i'),
  rule(` ('t)(was)(?!${WORD})`, ' $1 $2 ', 'i'),
];

function splitByRules(text: string, rules: readonly Rule[]): string[] {
  return split(rules.reduce((spaced, [pattern, replacement]) => spaced.replace(pattern, replacement), text));
}

export function wordTokens(text: string): string[] {
  return splitSentences(text).flatMap((sentence) => {
    const pieces = splitByRules(sentence, PUNCTUATION_RULES);
    return splitByRules(` ${pieces.join(' ')} `, CONTRACTION_RULES);
  });
}
