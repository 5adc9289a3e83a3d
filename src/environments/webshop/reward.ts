import { COLOURS } from './colours';
import { tokenSetRatio } from './fuzzy';
import type { Goal } from './goal';
import { titleNouns } from './nouns';
import type { Product } from './product';

export interface Purchase {
  product: Product;
  /** The option values that were chosen. */
  options: readonly string[];
}

/** WebShop's reward: the share of the goal's attributes, options and price that is met, scaled by the product's type. */
export function reward({ product, options }: Purchase, goal: Goal, target: Product): number {
  const attributesMet = goal.attributes.filter((attribute) => hasAttribute(product, attribute)).length;
  const chosen = options.map(reduceToColour);
  const optionsMet = goal.options.filter((wanted) =>
    chosen.some((value) => alike(value, reduceToColour(wanted))),
  ).length;
  const priceMet = product.price <= (goal.priceCap ?? Infinity) ? 1 : 0;
  const share = (attributesMet + optionsMet + priceMet) / (goal.attributes.length + goal.options.length + 1);
  return share * typeFactor(product, target);
}

function alike(a: string, b: string): boolean {
  return tokenSetRatio(a, b) > 85;
}

function hasAttribute({ attributes, title, bullets, description }: Product, wanted: string): boolean {
  if (attributes.some((attribute) => alike(attribute, wanted))) return true;
  return [title, bullets.join(' '), description].some((text) => text.toLowerCase().includes(wanted));
}

/** By substring, as in the official reward, so `standard` reduces to `tan`. */
function reduceToColour(option: string): string {
  return COLOURS.find((colour) => option.includes(colour)) ?? option;
}

function typeFactor(product: Product, target: Product): number {
  // Shared nouns count once, but the target's count with their repeats.
  const targetNouns = titleNouns(target.title);
  const titleScore =
    targetNouns.length > 0 ? countShared(titleNouns(product.title), targetNouns) / targetNouns.length : 0.2;
  if (titleScore === 0) return 0;
  if (titleScore < 0.1) return 0.1;
  const sameCategory = countShared(categoryLevels(product), categoryLevels(target)) >= 2;
  return titleScore > 0.2 || product.query === target.query || sameCategory ? 1 : 0.5;
}

function categoryLevels({ category }: Product): string[] {
  return category.split('›').map((level) => level.trim());
}

function countShared(a: readonly string[], b: readonly string[]): number {
  return new Set(a.filter((entry) => b.includes(entry))).size;
}
