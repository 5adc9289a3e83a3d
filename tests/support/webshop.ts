import { importCatalogue } from '../../src/environments/webshop/import';

/** Text as a source, in chunks of `chunkBytes`. */
export function textSource(name, text, chunkBytes = 4096) {
  const bytes = new TextEncoder().encode(text);
  async function* from(offset) {
    for (let at = offset; at < bytes.length; at += chunkBytes) yield bytes.subarray(at, at + chunkBytes);
  }
  return { name, open: async (offset) => ({ chunks: from(offset), sizeBytes: bytes.length }) };
}

/** An entry of the official product file. */
export const listing = (asin, name, fields = {}) => ({
  asin,
  name,
  full_description: '',
  small_description: '',
  query: asin,
  product_category: asin,
  pricing: '$15.00',
  customization_options: '',
  ...fields,
});

/** The official shop's three files and EvoSteer's rows, for goals of `asin`, `instruction`, `attributes` and `options`. */
export function shopFiles({ listings, goals, attributes = {} }) {
  const instructions = {};
  const rows = goals.map(({ asin, instruction, attributes = [], options = [] }, index) => {
    const wish = { instruction, instruction_attributes: attributes, instruction_options: options };
    const position = (instructions[asin] ??= []).push(wish) - 1;
    return { source_id: String(index), asin, instruction, instruction_position: position };
  });
  const details = listings.map(({ asin }) => [asin, { attributes: attributes[asin] ?? [] }]);
  return {
    rows,
    'items_shuffle.json': JSON.stringify(listings),
    'items_ins_v2.json': JSON.stringify(Object.fromEntries(details)),
    'items_human_ins.json': JSON.stringify(instructions),
  };
}

export function importJob(shop, overrides = {}) {
  const files = shopFiles(shop);
  const source = (name) => textSource(name, files[name]);
  return {
    goals: files.rows.map(({ source_id, ...row }) => ({ id: source_id, row })),
    sources: {
      instructions: source('items_human_ins.json'),
      products: source('items_shuffle.json'),
      attributes: source('items_ins_v2.json'),
    },
    seed: 0,
    saveCheckpoint: async () => {},
    onProgress: () => {},
    ...overrides,
  };
}

export const packOf = (shop, overrides) => importCatalogue(importJob(shop, overrides));

export const TEA_SHOP = {
  listings: [
    listing('B000000001', 'Glass Teapot with Infuser', {
      full_description: 'Dishwasher safe.',
      customization_options: { Size: [{ value: 'Small' }, { value: 'Large' }] },
    }),
    listing('B000000002', 'Steel Kettle', { pricing: '$24.50' }),
  ],
  goals: [
    { asin: 'B000000001', instruction: 'i want a large teapot', attributes: ['dishwasher safe'], options: ['large'] },
  ],
};
