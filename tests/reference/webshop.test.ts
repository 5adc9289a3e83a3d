import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { Webshop } from '../../src/environments/webshop';
import { Catalogue } from '../../src/environments/webshop/catalogue';
import { COLOURS } from '../../src/environments/webshop/colours';
import { searchText } from '../../src/environments/webshop/product';
import { reward } from '../../src/environments/webshop/reward';
import { importOutcomes } from '../../src/results/webshop-outcomes';
import { mirrorFiles, readJsonLines, sharedPath } from '../support/shared';
import { packOf } from '../support/webshop';

const SANDAL = 'B07NZ173GY';
const LEATHER_SANDAL = 'B008QYOGZ2';
const SNEAKER = 'B08T84R7V2';
const JOGGER = 'B01DJGWDBA';
const JEANS = 'B01MSP2B0I';
const MOUTHWASH = 'B001EHF3KK';

const indexed = readJsonLines(sharedPath('data/webshop/products-first100.jsonl.gz'));
const pack = await packOf({
  listings: indexed.map(({ product }) => ({ ...product, pricing: product.Price.replace(' to ', ' - ') })),
  attributes: Object.fromEntries(indexed.map(({ id, product }) => [id, product.Attributes])),
  goals: [
    { asin: SANDAL, instruction: 'i want grey sandals.', attributes: ['rubber sole'], options: ['light grey', '12'] },
  ],
});
const catalogue = new Catalogue({ ...pack, goals: [{ ...pack.goals[0], priceCap: 80 }] });
const product = (asin) => pack.products.find((candidate) => candidate.asin === asin);

test('all 100 products get the official search text, price, options and bullets', () => {
  expect(pack.products).toHaveLength(100);
  for (const { id, contents, product: official } of indexed) {
    const ours = product(id);
    expect(searchText(ours).toLowerCase()).toBe(contents);
    expect(ours).toMatchObject({ priceText: official.Price, bullets: official.BulletPoints, query: official.query });
    expect(ours.options.map(({ name, values }) => [name, values])).toEqual(Object.entries(official.options));
  }
});

test('the colour words are the official ones, in order', () => {
  expect(COLOURS).toEqual(JSON.parse(readFileSync(sharedPath('data/webshop/colors.json'), 'utf8')));
});

describe('pages', () => {
  const INSTRUCTION = 'i want grey sandals, and price lower than 80.00 dollars';
  const TOP = ['Instruction:', INSTRUCTION, 'Back to Search'];
  const ITEM = ['search[FitFlop]', `click[${SANDAL}]`];

  function after(...actions) {
    const shop = new Webshop(catalogue, { id: '0', asin: SANDAL });
    const start = { observation: shop.reset() };
    const step = actions.map((action) => shop.step(action)).at(-1) ?? start;
    return { ...step, texts: step.observation.split(' [SEP] '), admissible: shop.admissibleActions() };
  }

  test('the start page', () => {
    expect(after()).toMatchObject({ texts: ['WebShop', 'Instruction:', INSTRUCTION, 'Search'], admissible: [] });
    expect(after(...ITEM, 'click[Back to Search]').texts).toEqual(after().texts);
  });

  test('a result page', () => {
    const { title, priceText } = product(SANDAL);
    expect(after('search[FitFlop]')).toMatchObject({
      texts: [...TOP, 'Page 1 (Total results: 1)', 'Next >', SANDAL, title, priceText],
      admissible: ['click[back to search]', 'click[next >]', 'click[b07nz173gy]'],
    });
    expect(after('search[zzzz]').texts).toEqual([...TOP, 'Page 1 (Total results: 0)', 'Next >']);
  });

  test('50 hits fill five pages of ten', () => {
    const query = 'black women men size color home hair use';
    const page = (number) => after(`search[${query}]`, ...Array(number - 1).fill('click[Next >]')).texts;
    const codes = (number) => page(number).filter((text) => product(text));
    expect(page(2).slice(3, 6)).toEqual(['Page 2 (Total results: 50)', '< Prev', 'Next >']);
    expect([1, 2, 3, 4, 5, 6].map((number) => codes(number).length)).toEqual([10, 10, 10, 10, 10, 0]);
    expect([1, 2, 3, 4, 5].flatMap(codes)).toEqual(catalogue.search(query).map(({ asin }) => asin));
    const second = [`search[${query}]`, 'click[Next >]'];
    expect(after(...second, 'click[< Prev]').texts).toEqual(page(1));
    expect(after(...second, `click[${codes(2)[0]}]`, 'click[< Prev]').texts).toEqual(page(2));
  });

  test('an item page', () => {
    const options = ['size', '11', '12', '12.5', '13', 'color', 'black', 'light grey'];
    const facts = [product(SANDAL).title, 'Price: $26.44 to $69.99', 'Rating: N.A.'];
    const buttons = ['Description', 'Features', 'Reviews', 'Buy Now'];
    expect(after(...ITEM).texts).toEqual([...TOP, '< Prev', ...options, ...facts, ...buttons]);
  });

  test("an item's sub-pages", () => {
    const { description, bullets } = product(SANDAL);
    expect(after(...ITEM, 'click[Description]').texts).toEqual([...TOP, '< Prev', description]);
    expect(after(...ITEM, 'click[Features]').texts).toEqual([...TOP, '< Prev', ...bullets.map((text) => text.trim())]);
    expect(after(...ITEM, 'click[Reviews]').texts).toEqual([...TOP, '< Prev']);
  });

  test('invalid actions change nothing', () => {
    for (const action of ['click[Next >]', 'click[size]', 'click[search]', 'search[]', 'buy', `click[${SNEAKER}]`]) {
      expect(after(...ITEM, action)).toEqual(after(...ITEM));
    }
    expect(after(...ITEM, 'click[Reviews]', 'click[Buy Now]').done).toBe(false);
  });

  test('an option is replaced by a later one, outlasts a sub-page, and is lost on leaving the item', () => {
    const chosen = [...ITEM, 'click[12]', 'click[Light Grey]'];
    expect(after(...chosen, 'click[Buy Now]')).toMatchObject({ done: true, reward: 1 });
    expect(after(...chosen, 'click[13]', 'click[Buy Now]').reward).toBe(3 / 4);
    expect(after(...chosen, 'click[Features]', 'click[< Prev]', 'click[Buy Now]').reward).toBe(1);
    expect(after(...chosen, 'click[< Prev]', ITEM[1], 'click[Buy Now]').reward).toBe(2 / 4);
  });
});

describe('the reward', () => {
  /** With nothing asked for, only the price counts, so the reward is the type factor. */
  const buy = (bought, goal = {}, options = [], target = bought) =>
    reward({ product: bought, options }, { attributes: [], options: [], priceCap: null, ...goal }, target);
  const leather = product(LEATHER_SANDAL);

  test.each([
    ['in the hidden list, in another order', 'sole leather', 1],
    ['in the hidden list, at a ratio of 96', 'leather soles', 1],
    ['in the hidden list, at a ratio of 75', 'leather boot', 1 / 2],
    ['in the title', 'supportive', 1],
    ['in a bullet', 'made in the usa', 1],
    ['in the description', 'grippy traction', 1],
    ['nowhere', 'memory foam', 1 / 2],
  ])('an attribute %s', (_where, attribute, expected) => {
    expect(buy(leather, { attributes: [attribute] })).toBe(expected);
  });

  test.each([
    ['the same', '12', '12', 1],
    ['another size', '12', '13', 1 / 2],
    ['a superset of its words', '12', '12.5', 1],
    ['the same first colour word', 'charcoal grey', 'charcoal', 1],
    ['a colour word that comes earlier in the list', 'white', 'black | white', 1 / 2],
    ['at a ratio of 85, which is not above it', 'abcdefghijklmnopqrst', 'abcdefghijklmnopqxyz', 1 / 2],
    ['at a ratio of 86', 'abcdefg', 'abcdefx', 1],
  ])('an option that is %s', (_how, wanted, chosen, expected) => {
    expect(buy(product(SANDAL), { options: [wanted] }, [chosen])).toBe(expected);
  });

  test('a price equal to the cap is within it', () => {
    expect([100, 90].map((priceCap) => buy(leather, { attributes: ['leather sole'], priceCap }))).toEqual([1, 1 / 2]);
  });

  // The sandal's title has 6 nouns and the jogger's 7. The jeans share only "men" with either.
  test.each([
    ['no shared noun', MOUTHWASH, SANDAL, {}, 0],
    ['2 of 6 nouns', LEATHER_SANDAL, SANDAL, { query: '', category: '' }, 1],
    ['1 of 6 nouns and the category', JEANS, SANDAL, {}, 1],
    ['1 of 6 nouns and the query', JEANS, SANDAL, { query: "men's sandals", category: '' }, 1],
    ['1 of 6 nouns and one level of the category', JEANS, SANDAL, { category: 'Men › Jeans' }, 0.5],
    ['1 of 7 nouns alone', JEANS, JOGGER, { category: '' }, 0.5],
  ])('the type factor with %s', (_what, bought, target, changes, expected) => {
    expect(buy({ ...product(bought), ...changes }, {}, [], product(target))).toBe(expected);
  });

  test.each([
    [11, 0.1],
    [10, 0.5],
    [5, 0.5],
    [4, 1],
  ])('the type factor with 1 noun shared of %i, repeats included', (nouns, expected) => {
    const target = { ...product(MOUTHWASH), title: `Sandal${' Mint'.repeat(nouns - 1)}` };
    expect(buy(leather, {}, [], target)).toBe(expected);
  });

  test('a target without nouns counts as 0.2', () => {
    expect(buy(leather, {}, [], { ...product(MOUTHWASH), title: '2 for 1' })).toBe(0.5);
  });

  test('the parts add up and are scaled by the type', () => {
    const goal = { attributes: ['slim fit', 'rubber sole'], options: ['black', '12'], priceCap: 70 };
    expect(buy({ ...product(JEANS), category: '' }, goal, ['black'], product(SANDAL))).toBe((3 / 5) * 0.5);
  });
});

describe('outcomes from the official shop', () => {
  const path = sharedPath('data/webshop/react-episodes.jsonl.gz');
  const importText = (text) => importOutcomes(new File([text], 'outcomes.jsonl'), mirrorFiles());

  test("500 recorded episodes give a result on EvoSteer's 128 goals, which is not approximate", async () => {
    const task = (await importText(gunzipSync(readFileSync(path)))).tasks['evosteer/webshop'];
    const ids = new Set(task.samples.map(({ id }) => id));
    const recorded = readJsonLines(path).filter(({ goal_index }) => ids.has(String(goal_index)));
    expect(task).toMatchObject({ n: 128, labels: ['imported outcomes for 128 of 128 goals'] });
    expect(task.score.value).toBeCloseTo(recorded.filter((episode) => episode.reward === 1).length / 128, 12);
    expect(task.metrics.reward.value).toBeCloseTo(recorded.reduce((sum, episode) => sum + episode.reward, 0) / 128, 12);
    expect(task.samples[0].transcript[0]).not.toHaveProperty('action');
  });

  test.each([
    ['{"goal_index": 384, "reward": 75}', /record 1 has a missing or wrong reward/],
    ['{"goal_index": 384, "reward": 1}\n{"goal_index": "384", "reward": 0}', /goal 384 is there twice/],
    ['{"goal_index": 9000, "reward": 1}', /none of EvoSteer's goals/],
    ['goal_index,reward', /line 1 is not valid JSON/],
  ])('%j is refused', async (text, message) => {
    await expect(importText(text)).rejects.toThrow(message);
  });
});
