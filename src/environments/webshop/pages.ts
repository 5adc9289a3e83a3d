import { pythonFloat, type Product } from './product';
import type { Purchase } from './reward';

const RESULTS_A_PAGE = 10;
const SECTIONS = ['Description', 'Features', 'Reviews'] as const;

interface ResultsPage {
  kind: 'results';
  hits: readonly Product[];
  /** From 1. */
  number: number;
}

interface ItemPage {
  kind: 'item';
  product: Product;
  /** The value chosen for each option name. */
  chosen: ReadonlyMap<string, string>;
  from: ResultsPage;
}

export type Page =
  | { kind: 'start' }
  | ResultsPage
  | ItemPage
  | { kind: 'section'; section: (typeof SECTIONS)[number]; from: ItemPage }
  | { kind: 'done'; purchase: Purchase; reward: number };

/** A text on a page. If it can be clicked, `to` is where that leads. */
export interface Element {
  text: string;
  to?: Page;
}

interface Visit {
  instruction: string;
  grade(purchase: Purchase): number;
}

const plain = (text: string): Element => ({ text });

/** A page's texts, in the order of the official text mode. */
export function layOut(page: Page, visit: Visit): Element[] {
  const heading = [plain('Instruction:'), plain(visit.instruction)];
  const top: Element[] = [...heading, { text: 'Back to Search', to: { kind: 'start' } }];
  switch (page.kind) {
    case 'start':
      return [plain('WebShop'), ...heading, plain('Search')];
    case 'results':
      return [...top, ...results(page)];
    case 'item':
      return [...top, { text: '< Prev', to: page.from }, ...item(page, visit)];
    case 'section': {
      // The official shop ships no reviews.
      const { description, bullets } = page.from.product;
      const texts = { Description: [description], Features: bullets, Reviews: [] }[page.section];
      // Its template puts a space before each bullet, so an empty bullet shows and an empty description does not.
      const shown = page.section === 'Features' ? texts : texts.filter(Boolean);
      return [...top, { text: '< Prev', to: page.from }, ...shown.map(plain)];
    }
    case 'done':
      return receipt(page.purchase, page.reward).map(plain);
  }
}

/** `Next >` is offered even past the last hit, as in the official shop. */
function results(page: ResultsPage): Element[] {
  const { hits, number } = page;
  const shown = hits.slice((number - 1) * RESULTS_A_PAGE, number * RESULTS_A_PAGE);
  return [
    plain(`Page ${number} (Total results: ${hits.length})`),
    ...(number > 1 ? [{ text: '< Prev', to: { ...page, number: number - 1 } }] : []),
    { text: 'Next >', to: { ...page, number: number + 1 } },
    ...shown.flatMap((product): Element[] => [
      { text: product.asin, to: { kind: 'item', product, chosen: new Map(), from: page } },
      plain(product.title),
      plain(product.priceText),
    ]),
  ];
}

function item(page: ItemPage, { grade }: Visit): Element[] {
  const { product, chosen } = page;
  const purchase = { product, options: [...chosen.values()] };
  return [
    ...product.options.flatMap(({ name, values }) => [
      plain(name),
      ...values.map((value) => ({ text: value, to: { ...page, chosen: new Map(chosen).set(name, value) } })),
    ]),
    plain(product.title),
    plain(`Price: ${product.priceText}`),
    plain('Rating: N.A.'),
    ...SECTIONS.map((section): Element => ({ text: section, to: { kind: 'section', section, from: page } })),
    { text: 'Buy Now', to: { kind: 'done', purchase, reward: grade(purchase) } },
  ];
}

/** Shorter than the official last page, which is a form for crowd workers and which no agent acts on. */
function receipt({ product, options }: Purchase, reward: number): string[] {
  const score = ['Your score (min 0.0, max 1.0)', pythonFloat(reward)];
  return ['Thank you for shopping with us!', 'Purchased', product.asin, ...options, ...score];
}
