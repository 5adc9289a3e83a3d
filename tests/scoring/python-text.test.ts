import { expect, test } from 'vitest';
import * as python from '../../src/scoring/python-text';

test('whitespace has the separators and U+0085, but not the byte-order mark', () => {
  expect(python.strip('\x1c\x85\u3000 a b\n\x1f')).toBe('a b');
  expect(python.strip('\ufeffa')).toBe('\ufeffa');
  expect(python.split(' a\x1db\u00a0 c ')).toEqual(['a', 'b', 'c']);
  expect(python.split(' ')).toEqual([]);
});

test('stripping takes a set of characters, from either end', () => {
  expect(python.lstrip('<<a<>', '<>')).toBe('a<>');
  expect(python.rstrip('<<a<>', '<>')).toBe('<<a');
  expect(python.strip('""', '"')).toBe('');
});

test.each([
  ['hELLO World', 'Hello world'],
  [' aB', ' ab'],
  ['ßA', 'Ssa'],
  ['ΑΣ', 'Ας'],
  ['İX', 'İx'],
  ['', ''],
])('capitalize(%j) is %j', (text, expected) => {
  expect(python.capitalize(text)).toBe(expected);
});

test('a text needs a cased letter to be upper or lower case', () => {
  expect(['É 1', 'Éa', '12', '你好'].map(python.isUpper)).toEqual([true, false, false, false]);
  expect(['é 1', 'éǅ', '12', '你好'].map(python.isLower)).toEqual([true, false, false, false]);
});

test('words, boundaries and digits cover every script', () => {
  const { WORD, BOUNDARY, DIGIT } = python;
  expect('café_2 你好'.match(new RegExp(`${WORD}+`, 'gu'))).toEqual(['café_2', '你好']);
  expect(new RegExp(`${BOUNDARY}caf${BOUNDARY}`, 'u').test('café')).toBe(false);
  expect('٣½'.match(new RegExp(DIGIT, 'gu'))).toEqual(['٣']);
});

test('length counts code points', () => {
  expect(python.codePointLength('a🍣')).toBe(2);
});
