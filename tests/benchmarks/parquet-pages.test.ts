import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parquet } from '../../src/benchmarks/formats';
import { UserError } from '../../src/core/errors';
import { taskFromFile } from '../../src/suites/custom/task';

const fixture = (name) => new Uint8Array(readFileSync(new URL(`fixtures/${name}.parquet`, import.meta.url)));

// Written by pyarrow, with dictionaries, lists, booleans and a column of nulls, in both versions of the data page.
describe.each(['questions-v1', 'questions-v2'])('%s', (name) => {
  test('is read', async () => {
    const rows = await parquet(fixture(name));
    expect(rows).toHaveLength(40);
    expect(rows[3]).toEqual({
      question: 'Q3?',
      choices: ['yes', 'no', 'maybe'],
      answer: 1n,
      checked: true,
      note: null,
    });
  });

  test('with any one byte damaged, is read or gets a sentence', async () => {
    const bytes = fixture(name);
    for (const place of bytes.keys()) {
      const file = new File([bytes.with(place, bytes[place] ^ 0xff)], 'quiz.parquet');
      await taskFromFile(file).catch((thrown) => expect(thrown, `byte ${place}`).toBeInstanceOf(UserError));
    }
  });
});

test('a run of a billion values in a page of 40 is refused', async () => {
  const bytes = fixture('questions-v1');
  // The first column's definition levels (one run of 40 ones), then the width of its indexes.
  const start = Buffer.from(bytes).indexOf(Uint8Array.of(2, 0, 0, 0, 80, 1, 3));
  expect(start).toBeGreaterThan(0);
  bytes.set([0xfe, 0xff, 0xff, 0xff, 0x07], start + 7);
  await expect(taskFromFile(new File([bytes], 'quiz.parquet'))).rejects.toThrow(
    'quiz.parquet is damaged or cut off (a run is longer than its page). Get the file again.',
  );
});
