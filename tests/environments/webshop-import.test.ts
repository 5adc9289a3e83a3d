import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { madeUpListing } from '../../bench/made-up-catalogue';
import { Catalogue, readPack, writePack } from '../../src/environments/webshop/catalogue';
import { importCatalogue } from '../../src/environments/webshop/import';
import { MemberSplitter, parsePythonJson } from '../../src/environments/webshop/import/json-members';
import { importJob, listing, packOf, TEA_SHOP, textSource } from '../support/webshop';

function split(bytes, chunkBytes, offset = 0) {
  const splitter = new MemberSplitter('file', offset);
  const members = [];
  for (let at = offset; at < bytes.length; at += chunkBytes) {
    members.push(...splitter.split(bytes.subarray(at, at + chunkBytes)));
  }
  splitter.end();
  return members;
}

test('any JSON array splits into its elements, at any chunk size and from any element on', () => {
  const element = fc.oneof(fc.jsonValue(), fc.string({ unit: fc.constantFrom(...'"\\,[]{}é茶🍵') }));
  const splits = (values, chunkBytes, indent) => {
    const text = JSON.stringify(values, null, indent);
    const bytes = new TextEncoder().encode(text);
    const members = split(bytes, chunkBytes);
    expect(members.map((member) => JSON.parse(member.text))).toEqual(JSON.parse(text));
    if (members.length > 1) expect(split(bytes, chunkBytes, members[0].nextOffset)).toEqual(members.slice(1));
  };
  fc.assert(fc.property(fc.array(element), fc.integer({ min: 1, max: 40 }), fc.nat(2), splits), { seed: 9 });
});

test('NaN reads as null, except within text', () => {
  expect(parsePythonJson('{"a": NaN, "b": "\\" NaN"}')).toEqual({ a: null, b: '" NaN' });
});

describe('a made-up catalogue of 7 MB', async () => {
  const listings = Array.from({ length: 1500 }, (_, index) => madeUpListing(index));
  const words = (index) => listings[index].name.split(' ').slice(0, 8).join(' ');
  const goals = [
    { asin: listings[3].asin, instruction: words(3) },
    { asin: listings[1400].asin, instruction: words(700) },
  ];
  const shop = { listings, goals };
  const sizes = { bestPerGoal: 100, sample: 40, thinning: 200, checkpoint: 400 };
  const checkpoints = [];
  const pack = await packOf(shop, { sizes, saveCheckpoint: async (saved) => checkpoints.push(structuredClone(saved)) });

  test('never keeps more than its quotas, and keeps every target', () => {
    expect(checkpoints).toHaveLength(3);
    for (const products of [...checkpoints.map(({ candidates }) => candidates), pack.products]) {
      expect(products.length).toBeLessThanOrEqual(2 * 100 + 40 + 2);
    }
    expect(pack.products.map(({ asin }) => asin)).toEqual(expect.arrayContaining(goals.map(({ asin }) => asin)));
    expect(pack.corpus.products).toBe(1500);
  });

  test("gives the whole catalogue's 50 hits for each goal's words", async () => {
    const whole = new Catalogue(await packOf(shop));
    expect(whole.pack.products).toHaveLength(1500);
    for (const { instruction } of goals) {
      expect(whole.search(instruction)).toHaveLength(50);
      expect(new Catalogue(pack).search(instruction)).toEqual(whole.search(instruction));
    }
  });

  test('resumes from a checkpoint to the same pack, without reading the start again', async () => {
    const checkpoint = checkpoints[1];
    const positions = [];
    const onProgress = ({ file, loadedBytes }) => file === 'items_shuffle.json' && positions.push(loadedBytes);
    expect(await packOf(shop, { sizes, checkpoint, onProgress })).toEqual(pack);
    expect(positions[0]).toBeGreaterThan(checkpoint.offset);
  });

  test('another seed draws another sample, and ignores the checkpoint', async () => {
    const other = await packOf(shop, { sizes, seed: 1, checkpoint: checkpoints[1] });
    expect(other).toEqual(await packOf(shop, { sizes, seed: 1 }));
    expect(other.products.map(({ asin }) => asin)).not.toEqual(pack.products.map(({ asin }) => asin));
  });

  test('survives the pack file', async () => {
    expect(await readPack(await writePack(pack))).toEqual(pack);
  });
});

test('prices, options and codes are read as the official shop reads them', async () => {
  const options = { Size: null, Color: [{ value: ' Black/Red ' }] };
  const extra = [
    listing('B000000003', 'Range', { pricing: '$9.99 - $1,024.00', customization_options: options }),
    listing('B000000004', 'Unpriced', { pricing: null }),
    listing('B000000004', 'A repeat'),
    listing('nan', 'No code'),
    listing('B0000000055', 'Long code'),
  ];
  const [range, ...rest] = (await packOf({ ...TEA_SHOP, listings: [...TEA_SHOP.listings, ...extra] })).products.slice(
    2,
  );
  expect(range).toMatchObject({ priceText: '$9.99 to $1024.0', options: [{ name: 'color', values: ['black | red'] }] });
  expect(range.price).toBeGreaterThan(9.99);
  expect(range.price).toBeLessThan(1024);
  expect(rest).toMatchObject([{ title: 'Unpriced', priceText: '$100.0', price: 100 }]);
});

const products = JSON.stringify(TEA_SHOP.listings);
const withFile = (role, text) => {
  const job = importJob(TEA_SHOP);
  return importCatalogue({ ...job, sources: { ...job.sources, [role]: textSource('given.json', text) } });
};

test('a byte order mark and Windows line ends change nothing', async () => {
  const saved = `\ufeff${JSON.stringify(TEA_SHOP.listings, null, 2).replaceAll('\n', '\r\n')}\r\n`;
  expect(await withFile('products', saved)).toEqual(await packOf(TEA_SHOP));
});

test.each([
  ['products', products.slice(0, -9), /given.json .* ends before its closing bracket/],
  ['products', '', /ends before its closing bracket/],
  ['products', `${products}\n${products}`, /JSON lines/],
  ['products', '[{"asin": "B1"}]', /byte 16 has a missing or wrong "name"/],
  [
    'products',
    JSON.stringify(TEA_SHOP.listings.slice(1)),
    /lacks 1 of the goals' 1 target products, such as B000000001/,
  ],
  ['instructions', products, /not an object keyed by product code/],
  ['instructions', '{}', /lacks the instruction of goal 0/],
  ['attributes', '{"B9": {}}', /none of the products/],
])('a wrong %s file is refused with its cause (%#)', async (role, text, message) => {
  await expect(withFile(role, text)).rejects.toThrow(message);
});

test('a file that is no pack, or a newer one, is refused', async () => {
  await expect(readPack(new Blob([products]))).rejects.toThrow(/not a WebShop pack/);
  const newer = gzipSync(JSON.stringify({ format: 'pocket-eval/webshop-pack', version: 2 }));
  await expect(readPack(new Blob([newer]))).rejects.toThrow(/later release/);
});
