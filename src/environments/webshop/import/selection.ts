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

export interface SelectionState {
  corpus: Corpus;
  products: Product[];
}

interface Candidate extends Document {
  product: Product;
  lot: number;
}

/** Picks a catalogue's products in one pass: every target, the best for each goal's words, and a seeded sample. */
export class Selection {
  readonly #plan: Plan;
  readonly #candidates = new Map<string, Candidate>();
  readonly #productsByTerm: Map<string, number>;
  #products: number;
  #terms: number;

  constructor(plan: Plan, saved?: SelectionState) {
    const goalTerms = plan.goals.flatMap(({ instruction }) => searchTerms(instruction));
    this.#plan = plan;
    this.#productsByTerm = new Map(saved?.corpus.productsByTerm ?? goalTerms.map((term) => [term, 0]));
    this.#products = saved?.corpus.products ?? 0;
    this.#terms = saved?.corpus.terms ?? 0;
    for (const product of saved?.products ?? []) this.#admit(product);
  }

  /** The first of a repeated code stays, as in the official shop. A repeat of a dropped product goes unnoticed. */
  add(product: Product): void {
    if (this.#candidates.has(product.asin)) return;
    const { length, terms } = this.#admit(product);
    this.#products += 1;
    this.#terms += length;
    for (const term of new Set(terms)) this.#productsByTerm.set(term, (this.#productsByTerm.get(term) ?? 0) + 1);
  }

  /**
   * Drops what is no longer among the best. A word's rarity is known only from the products so far, which is close
   * because the official file is shuffled, and the quota leaves a margin over a search's 50 hits.
   */
  thin(): SelectionState {
    const { goals, bestPerGoal, sample } = this.#plan;
    const corpus = { products: this.#products, terms: this.#terms, productsByTerm: [...this.#productsByTerm] };
    const candidates = [...this.#candidates.values()];
    const index = new SearchIndex(candidates, corpus);
    const drawn = candidates.toSorted((a, b) => a.lot - b.lot).slice(0, sample);
    const kept = new Set([
      ...goals.flatMap(({ asin, instruction }) => [asin, ...index.search(instruction, bestPerGoal)]),
      ...drawn.map(({ id }) => id),
    ]);
    for (const { id } of candidates) if (!kept.has(id)) this.#candidates.delete(id);
    return { corpus, products: Array.from(this.#candidates.values(), ({ product }) => product) };
  }

  #admit(product: Product): Candidate {
    const allTerms = searchTerms(searchText(product));
    const terms = allTerms.filter((term) => this.#productsByTerm.has(term));
    const lot = draw(this.#plan.seed, `sample:${product.asin}`);
    const candidate = { id: product.asin, length: allTerms.length, terms, product, lot };
    this.#candidates.set(product.asin, candidate);
    return candidate;
  }
}
