import { stem } from './porter';

/** Lucene's English stop words. */
const STOP_WORDS = new Set(
  `a an and are as at be but by for if in into is it no not of on or such that the their then there these they this to
  was will with`.split(/\s+/),
);

// Unicode's word boundaries as Lucene's StandardTokenizer applies them: `2.5oz`, `1,000` and `u.s.a` are single
// words, a hyphen splits, and each ideograph or pictograph stands alone. Intl.Segmenter is far slower.
const ALONE = String.raw`[\p{Ideographic}\p{Script=Hiragana}\p{Extended_Pictographic}★♪♫♬]`;
const RUN = String.raw`(?:[a-z0-9_]|(?!${ALONE})[\p{L}\p{Nl}\p{Nd}])(?:[a-z0-9_]|(?!${ALONE})[\p{L}\p{Nl}\p{Nd}\p{M}\u200c-\u200f\ufeff\xad])*`;
const JOINER = String.raw`(?<=\p{L})[.:'‘’·：](?=\p{L})|(?<=\d)[.,;'‘’，；](?=\d)`;
const WORD = new RegExp(`${RUN}(?:(?:${JOINER})${RUN})*|${ALONE}\\ufe0f?`, 'gu');
const MAX_WORD_LENGTH = 255;

/** Stemming is most of the cost of indexing, and a catalogue repeats its words. */
const stems = new Map<string, string>();
const MAX_REMEMBERED_STEMS = 100_000;

/** The terms that Pyserini's default analyser finds in a text, in order. */
export function searchTerms(text: string): string[] {
  const terms: string[] = [];
  for (const word of text.toLowerCase().match(WORD) ?? []) {
    const term = stems.get(word) ?? remember(word);
    if (term) terms.push(term);
  }
  return terms;
}

/** Gives '' for a word that is not indexed. */
function remember(match: string): string {
  // A match is a view into its whole text, which the table would keep alive.
  const word = [...match].join('');
  const bare = word.slice(0, MAX_WORD_LENGTH).replace(/['’]s$/, '');
  const term = STOP_WORDS.has(bare) || /^_+$/.test(bare) ? '' : stem(bare);
  if (stems.size >= MAX_REMEMBERED_STEMS) stems.clear();
  stems.set(word, term);
  return term;
}
