import type { Environment, Step } from '../../core/environment';
import type { Catalogue } from './catalogue';
import { instructionText, type Goal } from './goal';
import { layOut, type Element, type Page } from './pages';
import type { Product } from './product';
import { reward } from './reward';

/** WebShop's text mode (Yao et al., 2022). Actions are `search[words]`, which works on any page, and `click[label]`. */
export class Webshop implements Environment {
  readonly maxSteps = 100;
  readonly #catalogue: Catalogue;
  readonly #goal: Goal;
  readonly #target: Product;
  #page: Page = { kind: 'start' };

  constructor(catalogue: Catalogue, wanted: Pick<Goal, 'id' | 'asin'>) {
    const { goal, target } = catalogue.goal(wanted);
    this.#catalogue = catalogue;
    this.#goal = goal;
    this.#target = target;
  }

  reset(): string {
    this.#page = { kind: 'start' };
    return this.#observation();
  }

  step(action: string): Step {
    const page = this.#destination(action) ?? this.#page;
    this.#page = page;
    const done = page.kind === 'done';
    return { observation: this.#observation(), done, reward: done ? page.reward : 0 };
  }

  admissibleActions(): string[] {
    return Array.from(this.#links().keys(), (label) => `click[${label}]`);
  }

  #destination(action: string): Page | undefined {
    const [, verb, argument] = /^(search|click)\[(.+)\]/.exec(action) ?? [];
    if (!verb || this.#page.kind === 'done') return undefined;
    if (verb === 'click') return this.#links().get(argument.toLowerCase());
    return { kind: 'results', hits: this.#catalogue.search(argument), number: 1 };
  }

  /** Where two options share a value, a click sets the later one, as in the official shop. */
  #links(): Map<string, Page> {
    return new Map(this.#elements().flatMap(({ text, to }) => (to ? [[text.toLowerCase(), to] as const] : [])));
  }

  #observation(): string {
    return this.#elements()
      .map(({ text }) => text.trim())
      .join(' [SEP] ');
  }

  #elements(): Element[] {
    return layOut(this.#page, {
      instruction: instructionText(this.#goal),
      grade: (purchase) => reward(purchase, this.#goal, this.#target),
    });
  }
}
