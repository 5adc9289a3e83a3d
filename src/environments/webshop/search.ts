import * as v from 'valibot';
import { countTerms, searchTerms } from './terms';

/** Pyserini's defaults. */
const K1 = 0.9;
const B = 0.4;

/** Counts over the whole source catalogue, so that a part of it ranks as it would within the whole. */
export const CorpusSchema = v.object({
  products: v.number(),
  terms: v.number(),
  /** How many products hold each of the goals' terms. */
  productsByTerm: v.array(v.tuple([v.string(), v.number()])),
});
export type Corpus = v.InferOutput<typeof CorpusSchema>;

export interface Document {
  id: string;
  /** In terms. It may exceed `terms.length`, where those that no query will use were left out. */
  length: number;
  terms: readonly string[];
}

/** BM25 as Lucene 8 computes it. */
export class SearchIndex {
  readonly #ids: string[] = [];
  /** BM25's length term for each document. */
  readonly #damping: number[] = [];
  /** A document's number and the term's count in it, alternately. */
  readonly #postings = new Map<string, number[]>();
  readonly #corpusSize: number;
  readonly #corpusFrequencies: ReadonlyMap<string, number>;

  constructor(documents: Iterable<Document>, corpus: Corpus) {
    this.#corpusSize = corpus.products;
    this.#corpusFrequencies = new Map(corpus.productsByTerm);
    const averageLength = corpus.terms / corpus.products;
    for (const { id, length, terms } of documents) {
      for (const [term, count] of countTerms(terms)) {
        const postings = this.#postings.get(term);
        if (postings) postings.push(this.#ids.length, count);
        else this.#postings.set(term, [this.#ids.length, count]);
      }
      this.#ids.push(id);
      this.#damping.push(K1 * (1 - B + (B * storedLength(length)) / averageLength));
    }
  }

  /** Ids, best first, and in id order where scores tie. */
  search(query: string, limit: number): string[] {
    const scores = new Float64Array(this.#ids.length);
    for (const term of searchTerms(query)) {
      const postings = this.#postings.get(term) ?? [];
      const rarity = this.#rarity(term, postings.length / 2);
      for (let i = 0; i < postings.length; i += 2) {
        const count = postings[i + 1];
        scores[postings[i]] += (rarity * count) / (count + this.#damping[postings[i]]);
      }
    }
    const least = Math.max(scores.toSorted().at(-limit) ?? 0, Number.MIN_VALUE);
    const hits = [...scores.keys()].filter((number) => scores[number] >= least);
    hits.sort((a, b) => scores[b] - scores[a] || (this.#ids[a] < this.#ids[b] ? -1 : 1));
    return hits.slice(0, limit).map((number) => this.#ids[number]);
  }

  #rarity(term: string, indexedFrequency: number): number {
    const counted = this.#corpusFrequencies.get(term);
    const [frequency, size] = counted ? [counted, this.#corpusSize] : [indexedFrequency, this.#ids.length];
    return Math.log(1 + (size - frequency + 0.5) / (frequency + 0.5));
  }
}

/** Lucene keeps a length in one byte: what exceeds 24 is cut to four significant bits. */
function storedLength(length: number): number {
  const excess = length - 24;
  if (excess < 16) return length;
  const droppedBits = 28 - Math.clz32(excess);
  return 24 + ((excess >> droppedBits) << droppedBits);
}
