import { Tokenizer } from '@huggingface/tokenizers';
import { expect, test } from 'vitest';
import { chatFormat } from '../../src/engine/text/chat';
import { ModelTokenizer } from '../../src/engine/text/tokenizer';
import { asInPython } from '../../src/engine/text/tokenizer-file';
import { byteTokenizer } from '../support/tiny-model';

const atDash = (behavior) => ({ type: 'Split', pattern: { String: '-' }, behavior, invert: false });
const open = (tokenizer, tokenizerConfig = {}) =>
  new ModelTokenizer({ tokenizer, tokenizerConfig, config: {}, generationConfig: {} });

// The pieces are those of Python's tokenizers 0.23.
test.each([
  [atDash('Removed'), 'a|b|c $٣4'],
  [atDash('Isolated'), 'a|-|b|-|-|c $٣4'],
  [atDash('MergedWithPrevious'), 'a-|b-|-|c $٣4'],
  [atDash('MergedWithNext'), 'a|-b|-|-c $٣4'],
  [atDash('Contiguous'), 'a|-|b|--|c $٣4'],
  [{ type: 'Split', pattern: { Regex: '[a-z]+' }, behavior: 'Isolated', invert: true }, 'a|-|b|--|c| $٣4'],
  [{ type: 'Punctuation', behavior: 'Isolated' }, 'a|-|b|-|-|c |$|٣4'],
  [{ type: 'Metaspace', replacement: '▁', prepend_scheme: 'always', split: true }, '▁a-b--c|▁$٣4'],
  [{ type: 'Digits', individual_digits: false }, 'a-b--c $|٣4'],
])('R16: %j splits as in Python', (step, pieces) => {
  const tokenizer = new Tokenizer(asInPython({ ...byteTokenizer(), pre_tokenizer: step }, {}), {});
  expect(tokenizer.pre_tokenizer('a-b--c $٣4').join('|')).toBe(pieces);
});

test('R16: a Unigram model falls back to bytes', () => {
  const vocab = ['<unk>', 'a', '<0xC3>', '<0xA9>', '<0x0A>'].map((token) => [token, -1]);
  const model = { type: 'Unigram', unk_id: 0, vocab, byte_fallback: true };
  const tokenizer = open({ ...byteTokenizer(), added_tokens: [], pre_tokenizer: null, model });
  expect(tokenizer.encode('aé\na')).toEqual([1, 2, 3, 4, 1]);
});

test('a text has the same tokens before, while and after its words are remembered', () => {
  const file = { ...byteTokenizer(), pre_tokenizer: { type: 'ByteLevel', add_prefix_space: false } };
  const [tokenizer, library] = [open(file), new Tokenizer(file, {})];
  const manyWords = Array.from({ length: 25_000 }, (_, index) => index).join(' ');
  for (const text of ['é naïve  naïve 猫\n', manyWords, 'é naïve  naïve 猫\n']) {
    expect(tokenizer.encode(text).join()).toBe(library.encode(text, { add_special_tokens: false }).ids.join());
  }
});

test('a token that only tokenizer_config.json adds is one token', () => {
  const added = { 259: { content: '<|end|>', special: true } };
  expect(open(byteTokenizer(), { added_tokens_decoder: added }).encode('<s><|end|>')).toEqual([0, 259]);
});

test('a template is told that there are no tools', () => {
  const format = chatFormat({ chat_template: '{% if tools is not none %}tools{% endif %}Hi' }, { date: '2025-01-01' });
  expect(format([{ role: 'user', content: '' }]).text).toBe('Hi');
});
