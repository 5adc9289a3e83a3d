/** The instructions about words, letters, case and language. */
import * as v from 'valibot';
import { BOUNDARY, isLower, isUpper, SPACE, strip, WORD } from '../python-text';
import { type Check, check, countFault, countMatches, escapePattern, type Fault, Relation } from './check';

const WORDS = new RegExp(`${WORD}+`, 'gu');
const FIXED_ANSWERS = ['My answer is yes.', 'My answer is no.', 'My answer is maybe.'];
const POSTSCRIPTS = {
  'P.S.': new RegExp(String.raw`p\.${SPACE}?s\.`, 'u'),
  'P.P.S': new RegExp(String.raw`p\.${SPACE}?p\.${SPACE}?s`, 'u'),
};

function keywordPattern(keyword: string, edge = ''): RegExp {
  // Ignoring case, Python takes the Turkish dotted and dotless letters for an "i".
  const letters = escapePattern(keyword).replace(/i/gi, '[iİı]');
  return new RegExp(edge + letters + edge, 'giu');
}

function listFault(complaint: string, words: readonly string[]): Fault {
  return words.length === 0 ? undefined : `${complaint} ${words.map((word) => `"${word}"`).join(', ')}.`;
}

async function languageFault(response: string, wanted: string): Promise<Fault> {
  const { detectLanguage } = await import('./language');
  const found = detectLanguage(response);
  // The reference passes a text in which it finds nothing to detect.
  if (found === undefined || found === wanted) return undefined;
  const names = new Intl.DisplayNames('en', { type: 'language' });
  return `The language was detected as ${names.of(found)}, not ${names.of(wanted)}.`;
}

export const WORDING_CHECKS: Record<string, Check> = {
  'keywords:existence': check({ keywords: v.array(v.string()) }, (response, { keywords }) => {
    const missing = keywords.filter((keyword) => !keywordPattern(keyword).test(response));
    return listFault('Lacks', missing);
  }),

  'keywords:forbidden_words': check({ forbidden_words: v.array(v.string()) }, (response, { forbidden_words }) => {
    const used = forbidden_words.filter((word) => keywordPattern(word, BOUNDARY).test(response));
    return listFault('Uses the forbidden', used);
  }),

  'keywords:frequency': check(
    { keyword: v.string(), frequency: v.number(), relation: Relation },
    (response, { keyword, frequency, relation }) =>
      countFault(`Uses of "${keyword}"`, countMatches(response, keywordPattern(strip(keyword))), relation, frequency),
  ),

  // Two prompts ask for "#" and "!". The reference counts a random letter in their place; we count what was asked.
  'keywords:letter_frequency': check(
    { letter: v.string(), let_frequency: v.number(), let_relation: Relation },
    (response, { letter, let_frequency, let_relation }) => {
      const uses = response.toLowerCase().split(letter.toLowerCase()).length - 1;
      return countFault(`Uses of "${letter}"`, uses, let_relation, let_frequency);
    },
  ),

  'language:response_language': check({ language: v.string() }, (response, { language }) =>
    languageFault(response, language),
  ),

  'length_constraints:number_words': check(
    { num_words: v.number(), relation: Relation },
    (response, { num_words, relation }) => countFault('Words', countMatches(response, WORDS), relation, num_words),
  ),

  'length_constraints:number_sentences': check(
    { num_sentences: v.number(), relation: Relation },
    async (response, { num_sentences, relation }) => {
      const { splitSentences } = await import('./sentences');
      return countFault('Sentences', splitSentences(response).length, relation, num_sentences);
    },
  ),

  'detectable_content:postscript': check(
    { postscript_marker: v.picklist(['P.S.', 'P.P.S']) },
    (response, { postscript_marker: marker }) =>
      POSTSCRIPTS[marker].test(response.toLowerCase()) ? undefined : `Has no postscript marked "${marker}".`,
  ),

  'detectable_format:constrained_response': (response) =>
    FIXED_ANSWERS.some((answer) => response.includes(answer)) ? undefined : listFault('Has none of', FIXED_ANSWERS),

  'combination:repeat_prompt': check({ prompt_to_repeat: v.string() }, (response, { prompt_to_repeat }) => {
    const repeats = strip(response).toLowerCase().startsWith(strip(prompt_to_repeat).toLowerCase());
    return repeats ? undefined : 'Does not start by repeating the request word for word.';
  }),

  'startend:end_checker': check({ end_phrase: v.string() }, (response, { end_phrase }) => {
    const unquoted = strip(strip(response), '"');
    const ends = unquoted.toLowerCase().endsWith(strip(end_phrase).toLowerCase());
    return ends ? undefined : `Does not end with "${strip(end_phrase)}"`;
  }),

  'change_case:capital_word_frequency': check(
    { capital_frequency: v.number(), capital_relation: Relation },
    async (response, { capital_frequency, capital_relation }) => {
      const { wordTokens } = await import('./treebank');
      const capitalWords = wordTokens(response).filter(isUpper);
      return countFault('Words in capitals', capitalWords.length, capital_relation, capital_frequency);
    },
  ),

  'change_case:english_capital': (response) =>
    isUpper(response) ? languageFault(response, 'en') : 'Is not all in capital letters.',

  'change_case:english_lowercase': (response) =>
    isLower(response) ? languageFault(response, 'en') : 'Is not all in lower-case letters.',

  'punctuation:no_comma': (response) => countFault('Commas', countMatches(response, /,/g), 'exactly', 0),
};
