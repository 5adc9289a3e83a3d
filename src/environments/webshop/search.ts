import * as v from 'valibot';
import { searchTerms } from './terms';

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

interface Postings {
  /** A document's number and the term's count in it, alternately. */
  pairs: Uint32Array;
  used: number;
}

const emptyPostings = (): Postings => ({ pairs: new Uint32Array(4), used: 0 });

/** BM25 as Lucene 8 computes it. */
export class SearchIndex {
  readonly #ids: string[] = [];
  /** BM25's length term for each document. */
  readonly #damping: number[] = [];
  readonly #postings = new Map<string, Postings>();
  readonly #corpusSize: number;
  readonly #corpusFrequencies: ReadonlyMap<string, number>;

  constructor(documents: Iterable<Document>, corpus: Corpus) {
    this.#corpusSize = corpus.products;
    this.#corpusFrequencies = new Map(corpus.productsByTerm);
    const averageLength = corpus.terms / corpus.products;
    for (const { id, length, terms } of documents) {
      for (const term of terms) this.#record(term, this.#ids.length);
      this.#ids.push(id);
      this.#damping.push(K1 * (1 - B + (B * storedLength(length)) / averageLength));
    }
  }

  /** Ids, best first, and in id order where scores tie. */
  search(query: string, limit: number): string[] {
    const scores = new Float64Array(this.#ids.length);
    for (const term of searchTerms(query)) {
      const { pairs, used } = this.#postings.get(term) ?? emptyPostings();
      const rarity = this.#rarity(term, used / 2);
      for (let i = 0; i < used; i += 2) {
        const count = pairs[i + 1];
        scores[pairs[i]] += (rarity * count) / (count + this.#damping[pairs[i]]);
      }
    }
    const least = Math.max(scores.toSorted().at(-limit) ?? 0, Number.MIN_VALUE);
    const hits: number[] = [];
    for (let number = 0; number < scores.length; number++) if (scores[number] >= least) hits.push(number);
    hits.sort((a, b) => scores[b] - scores[a] || (this.#ids[a] < this.#ids[b] ? -1 : 1));
    return hits.slice(0, limit).map((number) => this.#ids[number]);
  }

  #record(term: string, document: number): void {
    let postings = this.#postings.get(term);
    if (!postings) this.#postings.set(term, (postings = emptyPostings()));
    if (postings.used === 0 || postings.pairs[postings.used - 2] !== document) {
      if (postings.used === postings.pairs.length) {
        const grown = new Uint32Array(2 * postings.used);
        grown.set(postings.pairs);
        postings.pairs = grown;
      }
      postings.pairs[postings.used] = document;
      postings.used += 2;
    }
    postings.pairs[postings.used - 1] += 1;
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
