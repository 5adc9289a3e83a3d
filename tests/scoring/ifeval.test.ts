import { expect, test } from 'vitest';
import { checkInstruction } from '../../src/scoring/ifeval';
import { detectLanguage } from '../../src/scoring/ifeval/language';
import { splitSentences } from '../../src/scoring/ifeval/sentences';
import { wordTokens } from '../../src/scoring/ifeval/treebank';

const check = (id, kwargs, response) => checkInstruction({ id, kwargs }, response);

// Each row is an instruction, a response that follows it, one that nearly does, and part of the reason given.
// prettier-ignore
const CASES = [
  ['keywords:existence', { keywords: ['ink', 'cat'] }, 'SCATTERED İNK', 'ink', 'Lacks "cat"'],
  ['keywords:forbidden_words', { forbidden_words: ['caf'] }, 'café', 'a CAF.', 'forbidden "caf"'],
  ['keywords:frequency', { keyword: 'aa', frequency: 2, relation: 'at least' }, 'aAaa', 'aaa', 'found 1, needs at least 2'],
  ['keywords:letter_frequency', { letter: '#', let_frequency: 2, let_relation: 'less than' }, '#a', '##', 'found 2'],
  ['language:response_language', { language: 'de' }, 'Das ist ein schöner Tag.', 'This is a fine day.', 'English, not German'],
  ['length_constraints:number_sentences', { num_sentences: 2, relation: 'less than' }, 'Ask Mr. Lee.', 'Ask. Wait.', 'found 2'],
  ['length_constraints:number_words', { num_words: 3, relation: 'at least' }, "it's so", 'its so', 'found 2'],
  ['length_constraints:number_paragraphs', { num_paragraphs: 2 }, '*** a *** b ***', 'a *** *** b', 'empty paragraph'],
  ['length_constraints:nth_paragraph_first_word', { num_paragraphs: 2, nth_paragraph: 2, first_word: 'elm' }, 'a\n\n"Elm, b', 'a\n\n\n\nElm', 'starts with ""'],
  ['detectable_content:number_placeholders', { num_placeholders: 2 }, '[a] []', '[[a]] [b\n]', 'found 1'],
  ['detectable_content:postscript', { postscript_marker: 'P.S.' }, 'a p. s. b', 'PS. b', 'no postscript'],
  ['detectable_format:number_bullet_lists', { num_bullets: 2 }, ' * a\n**b**\n---', '*\n* a', 'found 1'],
  ['detectable_format:constrained_response', {}, 'So: My answer is no.', 'my answer is no.', 'none of'],
  ['detectable_format:number_highlighted_sections', { num_highlights: 2 }, '*a* **b**', '*a* * *', 'found 1'],
  ['detectable_format:multiple_sections', { section_spliter: 'Day', num_sections: 2 }, 'Day 1 Day٢', 'Day 1 DAY 2', 'found 1'],
  ['detectable_format:json_format', {}, '```JSON\n[NaN, -Infinity, "\\""]\n```', '[-NaN]', 'not valid JSON'],
  ['detectable_format:title', {}, 'a <<<b>>', '<<< >>>', 'no title'],
  ['combination:two_responses', {}, 'a ****** b', 'a ****** a ', 'same response'],
  ['combination:repeat_prompt', { prompt_to_repeat: 'Say hi.' }, ' say HI. Hi', 'Ok. Say hi.', 'repeating'],
  ['startend:end_checker', { end_phrase: 'Bye.' }, '"so bye."\n', 'Bye. ok', 'end with "Bye."'],
  ['startend:quotation', {}, ' "a" ', '"', 'quotation marks'],
  ['change_case:capital_word_frequency', { capital_frequency: 2, capital_relation: 'at least' }, "DON'T", 'AI-BASED', 'found 1'],
  ['change_case:english_capital', {}, 'THIS IS THE WAY TO THE TOWN THAT WE WANT', 'THIS Is', 'capital letters'],
  ['change_case:english_lowercase', {}, 'this is the way', 'das ist ein schöner tag', 'German, not English'],
  ['punctuation:no_comma', {}, 'a，b', 'a, b', 'found 1'],
];

test.each(CASES)('%s', async (id, kwargs, following, breaking, reason) => {
  expect(await check(id, kwargs, following)).toEqual({ id, strict: true, loose: true });
  expect(await check(id, kwargs, breaking)).toMatchObject({ strict: false, reason: expect.stringContaining(reason) });
  expect(await check(id, kwargs, ' \n\x85')).toMatchObject({ strict: false, loose: false });
});

test('the loose check forgives an opening line, a closing line and stars', async () => {
  const verdict = await check('startend:quotation', {}, 'Sure:\n**"a"**\nEnjoy!');
  expect(verdict).toMatchObject({ strict: false, loose: true });
  expect((await check('punctuation:no_comma', {}, 'a, b')).loose).toBe(false);
});

test('an unknown instruction is an error, not a failed check', async () => {
  await expect(check('constructor', {}, 'a')).rejects.toThrow('no instruction "constructor"');
});

test.each([
  ['café noir', 2],
  ['你好', 1],
  ['नमस्ते दुनिया', 5],
])('R16: %s is %d words', async (text, count) => {
  const { reason } = await check('length_constraints:number_words', { num_words: 9, relation: 'at least' }, text);
  expect(reason).toContain(`found ${count},`);
});

test('S13: "Hello world" gets one verdict in 100 tries', () => {
  expect(new Set(Array.from({ length: 100 }, () => detectLanguage('Hello world')))).toEqual(new Set(['en']));
});

test('a text with nothing to detect passes as any language', async () => {
  expect((await check('language:response_language', { language: 'ko' }, '12 + 3')).strict).toBe(true);
});

test.each([
  [['It was *o*.', "Let's go."]],
  [['He said "Stop."', 'She did (at last!)', 'Why?!', 'No idea']],
  [['J. Bach lived in the U.S. for 3.5 days.', 'Acme Inc. grew.']],
  [['It rained in the U.S.', 'The sun came out... and went.']],
  [['1.', 'Mix it.', '2. stir it.']],
])('Punkt splits %j as NLTK does', (sentences) => {
  expect(splitSentences(sentences.join(' '))).toEqual(sentences);
});

test('Treebank rules split contractions, but not hyphens or inner full stops', () => {
  expect(wordTokens("I CANNOT, DON'T (AI-BASED) U.S. ok.").join(' ')).toBe("I CAN NOT , DO N'T ( AI-BASED ) U.S. ok .");
});

test.each(['[', '<<', '\n', ' ', 'a.)'])('every check finishes on 100,000 repeats of %j', async (unit) => {
  const response = `a. ${unit.repeat(100_000)} z`;
  const verdicts = await Promise.all(CASES.map(([id, kwargs]) => check(id, kwargs, response)));
  expect(verdicts.find(({ id }) => id === 'punctuation:no_comma').strict).toBe(true);
});
