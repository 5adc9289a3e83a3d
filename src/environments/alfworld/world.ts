import type { Fact, Goal } from './problem';

/** The facts that hold now, and the names that the player knows things by. */
export class World {
  readonly #argumentsByPredicate = new Map<string, Map<string, Fact>>();
  readonly #names: ReadonlyMap<string, string>;

  constructor(facts: readonly Fact[]) {
    for (const [predicate, ...terms] of facts) this.add(predicate, ...terms);
    this.#names = displayNames(facts.flatMap((fact) => fact.slice(1)));
  }

  name(id: string): string {
    return this.#names.get(id) ?? id;
  }

  has(predicate: string, ...terms: string[]): boolean {
    return this.#argumentsByPredicate.get(predicate)?.has(terms.join(' ')) ?? false;
  }

  add(predicate: string, ...terms: string[]): void {
    const known = this.#argumentsByPredicate.get(predicate) ?? new Map<string, Fact>();
    this.#argumentsByPredicate.set(predicate, known.set(terms.join(' '), terms));
  }

  remove(predicate: string, ...terms: string[]): void {
    this.#argumentsByPredicate.get(predicate)?.delete(terms.join(' '));
  }

  /** The arguments of every fact with this predicate. */
  all(predicate: string): Fact[] {
    return [...(this.#argumentsByPredicate.get(predicate)?.values() ?? [])];
  }

  /** Each x for which `(predicate x object)` holds, in the order in which the game lists things. */
  subjects(predicate: string, object: string): string[] {
    return this.all(predicate)
      .filter((terms) => terms[1] === object)
      .map(([subject]) => subject)
      .sort();
  }

  /** Each y for which `(predicate subject y)` holds. */
  objects(predicate: string, subject: string): string[] {
    return this.all(predicate)
      .filter((terms) => terms[0] === subject)
      .map((terms) => terms[1]);
  }

  satisfies({ facts, distinct }: Goal, bound: ReadonlyMap<string, string> = new Map()): boolean {
    if (facts.length === 0) return distinct.every(([a, b]) => (bound.get(a) ?? a) !== (bound.get(b) ?? b));
    const [[predicate, ...pattern], ...rest] = facts;
    return this.all(predicate).some((terms) => {
      const fits = pattern.every((term, i) => (isFree(term, bound) ? true : (bound.get(term) ?? term) === terms[i]));
      if (!fits) return false;
      const extended = new Map([...bound, ...pattern.map((term, i) => [term, terms[i]] as const)]);
      return this.satisfies({ facts: rest, distinct }, extended);
    });
  }
}

function isFree(term: string, bound: ReadonlyMap<string, string>): boolean {
  return term.startsWith('?') && !bound.has(term);
}

/** An id is a kind and a position. The real engine numbers each kind downwards in id order: `mug 2`, then `mug 1`. */
function displayNames(ids: readonly string[]): Map<string, string> {
  const counts = new Map<string, number>();
  const names = new Map<string, string>();
  for (const id of [...new Set(ids)].sort().reverse()) {
    const kind = id.split('_bar_')[0] + (id.includes('basin') ? 'basin' : '');
    const number = (counts.get(kind) ?? 0) + 1;
    counts.set(kind, number);
    names.set(id, `${kind} ${number}`);
  }
  return names;
}
