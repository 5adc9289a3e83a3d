import { expect, test } from 'vitest';
import { tokenSetRatio } from '../../src/environments/webshop/fuzzy';
import { drawPriceCap, instructionText } from '../../src/environments/webshop/goal';
import { titleNouns } from '../../src/environments/webshop/nouns';
import { stem } from '../../src/environments/webshop/porter';
import { SearchIndex } from '../../src/environments/webshop/search';
import { searchTerms } from '../../src/environments/webshop/terms';

test('stems equal those of NLTK in the mode that follows Porter’s own code', () => {
  const pairs = `caresses:caress ponies:poni ties:ti glass:glass cats:cat feed:feed agreed:agre plastered:plaster
  sing:sing conflated:conflat troubled:troubl sized:size hopping:hop falling:fall filing:file
  happy:happi sky:sky relational:relat conditional:condit possibly:possibl analogy:analog
  hopefulness:hope electrical:electr adjustment:adjust adoption:adopt opinion:opinion cement:cement
  rate:rate cease:ceas controlling:control roll:roll toys:toi is:is generalizations:gener`;
  for (const [word, expected] of pairs.split(/\s+/).map((pair) => pair.split(':'))) expect(stem(word)).toBe(expected);
});

test('terms equal those of Lucene 8’s English analyser', () => {
  const text = "The Women's long-sleeve T-Shirts, 2.5oz & 1,000 pcs (made in the U.S.A.) 茶壶 size:large 3:4";
  expect(searchTerms(text).join(' ')).toBe('women long sleev t shirt 2.5oz 1,000 pc made u.s.a 茶 壶 size:larg 3 4');
});

test.each([
  ['solid wood', 'wood, solid!', 100],
  ['long sleeve', 'sleeve', 100],
  ['gluten free', 'gluten fre', 95],
  ['12 ounce', '16 ounce', 88],
  ['x-large', 'xx-large', 93],
  ['café', 'caf', 100],
  ['a_b', 'a b', 67],
  ['', 'mug', 0],
  ['tide', 'diet', 25],
  ['diet', 'tide', 50],
  ['abcdefgh', 'abcdexyz', 62],
])('token_set_ratio(%j, %j) is %i, as in thefuzz 0.19', (first, second, expected) => {
  expect(tokenSetRatio(first, second)).toBe(expected);
});

function indexOf(texts, corpus = {}) {
  const documents = Object.entries(texts).map(([id, text]) => {
    const terms = searchTerms(text);
    return { id, terms, length: terms.length };
  });
  const terms = documents.reduce((sum, { length }) => sum + length, 0);
  return new SearchIndex(documents, { products: documents.length, terms, productsByTerm: [], ...corpus });
}

test('a rare word outweighs a common one, a short text beats a long one, and ties go by id', () => {
  const index = indexOf({ d: 'red mug', c: 'red mug', b: 'red mug with lid', a: 'teapot lid', e: 'kettle' });
  expect(index.search('red teapots', 50)).toEqual(['a', 'c', 'd', 'b']);
  expect(index.search('red teapots', 2)).toEqual(['a', 'c']);
  expect(index.search('the of', 50)).toEqual([]);
});

test('lengths of 40 and 41 terms tie, as Lucene stores both as 40', () => {
  const padded = (length) => `mug${' x'.repeat(length - 1)}`;
  expect(indexOf({ a: padded(42), b: padded(41), c: padded(40) }).search('mug', 50)).toEqual(['b', 'c', 'a']);
});

test('rarity comes from the whole catalogue where it was counted', () => {
  const texts = { a: 'red', b: 'mug', c: 'mug' };
  const productsByTerm = Object.entries({ red: 900, mug: 2 });
  expect(indexOf(texts).search('red mug', 1)).toEqual(['a']);
  expect(indexOf(texts, { products: 1000, terms: 1000, productsByTerm }).search('red mug', 1)).toEqual(['b']);
});

test('a price cap is the larger of two among the next four multiples of 10', () => {
  const caps = Array.from({ length: 1200 }, (_, goal) => drawPriceCap(20, 0, String(goal)));
  expect(new Set(caps)).toEqual(new Set([40, 50, 60]));
  for (const [cap, sixths] of [
    [40, 1],
    [50, 2],
    [60, 3],
  ]) {
    expect(caps.filter((drawn) => drawn === cap).length / caps.length).toBeCloseTo(sixths / 6, 1);
  }
  expect(caps.map((_, goal) => drawPriceCap(20, 1, String(goal)))).not.toEqual(caps);
});

test('a target of 980 dollars or more has no cap', () => {
  expect([drawPriceCap(979, 0, '1'), drawPriceCap(980, 0, '1')]).toEqual([990, null]);
  expect(instructionText({ instruction: 'a sofa', priceCap: null })).toBe('a sofa');
});

test('numbers and function words are not nouns', () => {
  expect(titleNouns('Teapot with Infuser, 40oz, Set of 2')).toEqual(['teapot', 'infuser', 'set']);
});
