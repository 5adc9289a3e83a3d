import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { seededOrder } from '../../src/stats/order';

const rows = Array.from({ length: 1000 }, (_, row) => ({ id: String(row), subject: `s${Math.floor(row / 100)}` }));
const idsOf = (items) => items.map(({ id }) => id);

test('S16: a limit on rows sorted by subject takes every subject, by the seed', () => {
  const hundred = seededOrder(rows, 0).slice(0, 100);
  for (let subject = 0; subject < 10; subject++) {
    expect(hundred.filter((item) => item.subject === `s${subject}`)).toHaveLength(10);
  }
  expect(seededOrder(rows, 0).slice(0, 200)).toEqual(expect.arrayContaining(hundred));
  expect(idsOf(seededOrder(rows, 1).slice(0, 100))).not.toEqual(idsOf(hundred));
});

test('the order is the ranking by SHA-256 that links and shards of every release rely on', () => {
  // sorted(map(str, range(10)), key=lambda id: hashlib.sha256(f'0:{id}'.encode()).hexdigest())
  const plain = rows.slice(0, 10).map(({ id }) => ({ id }));
  expect(idsOf(seededOrder(plain, 0)).join('')).toBe('7493826051');
});

test('every item comes once, whatever the order of the file, and no subject runs ahead', () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom('a', 'b', 'c', '__proto__')), fc.integer(), (subjects, seed) => {
      const items = subjects.map((subject, row) => ({ id: String(row), subject }));
      const order = seededOrder(items, seed);
      expect(idsOf(order).sort()).toEqual(idsOf(items).sort());
      expect(seededOrder(items.toReversed(), seed)).toEqual(order);
      const turns = order.map((item, place) => order.slice(0, place).filter((o) => o.subject === item.subject).length);
      expect(turns).toEqual(turns.toSorted((a, b) => a - b));
    }),
    { seed: 1 },
  );
});
