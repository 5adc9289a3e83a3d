/** Porter's stemmer (1980) in its author's later form, which Lucene uses: `bli` and `logi` are rules, and two letters stay. */

type Rules = readonly (readonly [suffix: string, replacement: string])[];

const DOUBLE_SUFFIXES: Rules = Object.entries({
  ational: 'ate',
  tional: 'tion',
  enci: 'ence',
  anci: 'ance',
  izer: 'ize',
  bli: 'ble',
  alli: 'al',
  entli: 'ent',
  eli: 'e',
  ousli: 'ous',
  ization: 'ize',
  ation: 'ate',
  ator: 'ate',
  alism: 'al',
  iveness: 'ive',
  fulness: 'ful',
  ousness: 'ous',
  aliti: 'al',
  iviti: 'ive',
  biliti: 'ble',
  logi: 'log',
});
const SINGLE_SUFFIXES: Rules = Object.entries({
  icate: 'ic',
  ative: '',
  alize: 'al',
  iciti: 'ic',
  ical: 'ic',
  ful: '',
  ness: '',
});
const LAST_SUFFIX = /(?:al|ance|ence|er|ic|able|ible|ant|ement|ment|ent|(?<=[st])ion|ou|ism|ate|iti|ous|ive|ize)$/;

/** Takes a word in lower case. */
export function stem(word: string): string {
  if (word.length <= 2) return word;
  let rest = dropVerbEnding(word.replace(/(ss|i)es$|(?<!s)s$/, '$1'));
  if (rest.endsWith('y') && hasVowel(rest.slice(0, -1))) rest = `${rest.slice(0, -1)}i`;
  rest = replaceSuffix(replaceSuffix(rest, DOUBLE_SUFFIXES), SINGLE_SUFFIXES);
  const root = rest.replace(LAST_SUFFIX, '');
  return tidyEnd(measure(root) > 1 ? root : rest);
}

function dropVerbEnding(word: string): string {
  if (word.endsWith('eed')) return measure(word.slice(0, -3)) > 0 ? word.slice(0, -1) : word;
  const root = word.replace(/(?:ed|ing)$/, '');
  if (root === word || !hasVowel(root)) return word;
  if (/(?:at|bl|iz)$/.test(root)) return `${root}e`;
  if (root.at(-1) === root.at(-2) && shape(root).endsWith('c')) return /[lsz]$/.test(root) ? root : root.slice(0, -1);
  return isOneShortSyllable(root) ? `${root}e` : root;
}

/** Only the first rule that fits is tried. */
function replaceSuffix(word: string, rules: Rules): string {
  const rule = rules.find(([suffix]) => word.endsWith(suffix));
  if (!rule) return word;
  const root = word.slice(0, -rule[0].length);
  return measure(root) > 0 ? root + rule[1] : word;
}

function tidyEnd(word: string): string {
  const root = word.slice(0, -1);
  const rest = word.endsWith('e') && measure(root) > 0 && !isOneShortSyllable(root) ? root : word;
  return rest.endsWith('ll') && measure(rest) > 1 ? rest.slice(0, -1) : rest;
}

/** The word as consonants and vowels: `toy` is `cvc`, and `try` is `ccv`. */
function shape(word: string): string {
  let kinds = '';
  let afterConsonant = false;
  for (const letter of word.split('')) {
    const isVowel: boolean = 'aeiou'.includes(letter) || (letter === 'y' && afterConsonant);
    kinds += isVowel ? 'v' : 'c';
    afterConsonant = !isVowel;
  }
  return kinds;
}

function measure(word: string): number {
  return shape(word).split('vc').length - 1;
}

function hasVowel(word: string): boolean {
  return shape(word).includes('v');
}

function isOneShortSyllable(word: string): boolean {
  return measure(word) === 1 && shape(word).endsWith('cvc') && !/[wxy]$/.test(word);
}
