import { draw } from '../src/environments/webshop/draw';

const VOCABULARY = 300_000;

export const madeUpAsin = (index: number): string => `B${String(index).padStart(9, '0')}`;

/** Products shaped like the official ones, of about 5 kB, whose words follow Zipf's law. The same index gives the same product. */
export function madeUpListing(index: number): { asin: string; name: string } & Record<string, unknown> {
  let state = Math.floor(draw(0, `listing:${index}`) * 2 ** 32);
  const word = (): string => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return `w${Math.floor(VOCABULARY ** (state / 2 ** 32)).toString(36)}ing`;
  };
  const words = (count: number): string => Array.from({ length: count }, word).join(' ');
  return {
    asin: madeUpAsin(index),
    name: words(18),
    // One letter beyond Latin-1 doubles a string's size in memory, and many real descriptions have one.
    full_description: `${words(150)} – "${words(3)}"`,
    small_description: Array.from({ length: 5 }, () => words(30)),
    query: words(2),
    product_category: `${word()} › ${word()} › ${word()}`,
    pricing: index % 5 === 0 ? '$9.99 - $1,024.00' : `$${(index % 90) + 5}.99`,
    customization_options: { Color: Array.from({ length: 6 }, () => ({ value: words(2), image: words(8) })) },
    product_information: { details: words(180) },
  };
}
