import * as v from 'valibot';
import { draw } from './draw';

export const ProductSchema = v.object({
  asin: v.string(),
  title: v.string(),
  description: v.string(),
  bullets: v.array(v.string()),
  /** The Amazon search that the product was collected from. */
  query: v.string(),
  /** Levels joined by `›`. */
  category: v.string(),
  /** As the pages show it, perhaps a range. */
  priceText: v.string(),
  /** What the reward takes the product to cost. */
  price: v.number(),
  options: v.array(v.object({ name: v.string(), values: v.array(v.string()) })),
  /** Hidden from the shopper. */
  attributes: v.array(v.string()),
});
export type Product = v.InferOutput<typeof ProductSchema>;

const Text = v.nullish(v.string(), '');

/** An entry of `items_shuffle.json`. A field with nothing in it may be null or an empty string. */
export const ListingSchema = v.object({
  asin: v.string(),
  name: v.string(),
  full_description: Text,
  small_description: v.union([v.array(v.string()), Text]),
  query: Text,
  product_category: Text,
  pricing: Text,
  customization_options: v.nullish(
    v.union([v.literal(''), v.record(v.string(), v.nullable(v.array(v.object({ value: v.string() }))))]),
  ),
});
export type Listing = v.InferOutput<typeof ListingSchema>;

const PRICE_WHEN_UNLISTED = 100;

/** Attributes come from another file, and start empty. The official shop draws a ranged price without a seed. */
export function productOf(listing: Listing, seed: number): Product {
  const listed = listing.pricing.split('$').slice(1, 3);
  const prices = listed.map((text) => Number.parseFloat(text.replace(/[^\d.]/g, ''))).filter(Number.isFinite);
  if (prices.length === 0) prices.push(PRICE_WHEN_UNLISTED);
  const [low, high] = prices;
  return {
    asin: listing.asin,
    title: listing.name,
    description: listing.full_description,
    bullets: [listing.small_description].flat(),
    query: listing.query.toLowerCase().trim(),
    category: listing.product_category,
    priceText: prices.map((price) => `$${pythonFloat(price)}`).join(' to '),
    price: prices.length === 1 ? low : low + (high - low) * draw(seed, `price:${listing.asin}`),
    options: optionsOf(listing),
    attributes: [],
  };
}

function optionsOf(listing: Listing): Product['options'] {
  const valuesByName = new Map<string, string[]>();
  for (const [name, choices] of Object.entries(listing.customization_options || {})) {
    const values = choices?.map(({ value }) => value.trim().replaceAll('/', ' | ').toLowerCase());
    if (values) valuesByName.set(name.toLowerCase(), values);
  }
  return Array.from(valuesByName, ([name, values]) => ({ name, values }));
}

export function searchText({ title, description, bullets, options }: Product): string {
  const optionText = options.map(({ name, values }) => `${name}: ${values.join(', ')}`).join(', and ');
  return [title, description, bullets[0] ?? '', optionText].join(' ');
}

/** The pages print numbers as Python does: `$100.0`, `$877.8`. */
export function pythonFloat(value: number): string {
  return Number.isInteger(value) ? value.toFixed(1) : String(value);
}
