import { draw } from '../draw';
import { searchText, type Product } from '../product';
import { SearchIndex, type Corpus, type Document } from '../search';
import { searchTerms } from '../terms';

export interface Quota {
  /** Products kept for each goal's words. */
  bestPerGoal: number;
  /** Products drawn from the whole catalogue. */
  sample: number;
}

interface Plan extends Quota {
  seed: number;
  goals: readonly { asin: string; instruction: string }[];
}

/** Held as bytes: the garbage collector lets its heap grow to several times what lives in it. */
interface Candidate {
  asin: string;
  lot: number;
  /** In terms. */
  length: number;
  /** Those of its terms that a goal has, by their number. */
  goalTerms: Uint32Array;
  productJson: Uint8Array;
}

export interface SelectionState {
  corpus: Corpus;
  candidates: Candidate[];
}

/** Picks a catalogue's products in one pass: every target, the best for each goal's words, and a seeded sample. */
export class Selection {
  readonly #plan: Plan;
  readonly #corpus: Corpus;
  readonly #termNumbers: ReadonlyMap<string, number>;
  readonly #candidates: Map<string, Candidate>;

  constructor(plan: Plan, saved?: SelectionState) {
    const terms = [...new Set(plan.goals.flatMap(({ instruction }) => searchTerms(instruction)))];
    this.#plan = plan;
    this.#termNumbers = new Map(terms.map((term, number) => [term, number]));
    this.#corpus = structuredClone(saved?.corpus) ?? {
      products: 0,
      terms: 0,
      productsByTerm: terms.map((term) => [term, 0]),
    };
    this.#candidates = new Map(saved?.candidates.map((candidate) => [candidate.asin, candidate]));
  }

  /** The first of a repeated code stays, as in the official shop. A repeat of a dropped product goes unnoticed. */
  add(product: Product): void {
    const { asin } = product;
    if (this.#candidates.has(asin)) return;
    const terms = searchTerms(searchText(product));
    const goalTerms = terms.map((term) => this.#termNumbers.get(term)).filter((number) => number !== undefined);
    this.#corpus.products += 1;
    this.#corpus.terms += terms.length;
    for (const number of new Set(goalTerms)) this.#corpus.productsByTerm[number][1] += 1;
    this.#candidates.set(asin, {
      asin,
      lot: draw(this.#plan.seed, `sample:${asin}`),
      length: terms.length,
      goalTerms: new Uint32Array(goalTerms),
      productJson: new TextEncoder().encode(JSON.stringify(product)),
    });
  }

  /**
   * Drops what is no longer among the best. A word's rarity is known only from the products so far, which is close
   * because the official file is shuffled, and the quota leaves a margin over a search's 50 hits.
   */
  thin(): SelectionState {
    const { goals, bestPerGoal, sample } = this.#plan;
    const index = new SearchIndex(this.#documents(), this.#corpus);
    const drawn = [...this.#candidates.values()].sort((a, b) => a.lot - b.lot).slice(0, sample);
    const kept = new Set([
      ...goals.flatMap(({ asin, instruction }) => [asin, ...index.search(instruction, bestPerGoal)]),
      ...drawn.map(({ asin }) => asin),
    ]);
    for (const asin of this.#candidates.keys()) if (!kept.has(asin)) this.#candidates.delete(asin);
    return { corpus: structuredClone(this.#corpus), candidates: [...this.#candidates.values()] };
  }

  *#documents(): Iterable<Document> {
    const names = [...this.#termNumbers.keys()];
    for (const { asin, length, goalTerms } of this.#candidates.values()) {
      yield { id: asin, length, terms: Array.from(goalTerms, (number) => names[number]) };
    }
  }
}

export function productsIn({ candidates }: SelectionState): Product[] {
  const decoder = new TextDecoder();
  return candidates.map(({ productJson }) => JSON.parse(decoder.decode(productJson)) as Product);
}
