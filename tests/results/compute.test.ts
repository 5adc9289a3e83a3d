import { describe, expect, test } from 'vitest';
import { costsOf } from '../../src/results/compute/costs';
import { pointsCsv } from '../../src/results/compute/export';
import { readPoints } from '../../src/results/compute/import';
import { bestAtBudget, panelsOf } from '../../src/results/compute/panels';
import { PAPER_POINTS } from '../../src/results/compute/paper';
import { formatFlops } from '../../src/results/compute/point';
import { parseQuantity } from '../../src/results/compute/quantity';

const read = (...lines) => readPoints(new File([lines.join('\n')], 'runs.csv'));

test.each([
  ['4.6E+18', 4.6e18],
  ['4.6 × 10^18', 4.6e18],
  ['135M', 135e6],
  ['2 PFLOPs', 2e15],
  ['1.5 EFLOP', 1.5e18],
  ['1,200,000', 1.2e6],
  ['45.2 %', 45.2],
  ['1,20', undefined],
  ['-3', undefined],
  ['.', undefined],
  ['1e999', undefined],
])('%j is read as %s', (text, value) => {
  expect(parseQuantity(text)).toBe(value);
});

test('FLOPs are written without idle zeros', () => {
  expect([1e20, 4.5e18, 4.593e10].map(formatFlops)).toEqual(['1e20', '4.5e18', '4.59e10']);
});

test('parameters and tokens imply costs, unless FLOPs are given', () => {
  const entries = { size: '135000000', trainingTokens: '1M', selectorSize: '70M', selectionTokens: '1B' };
  expect(costsOf(entries)).toMatchObject({ size: '135M', trainingFlops: 8.1e14, selectionFlops: 1.4e17 });
  expect(costsOf({ ...entries, trainingFlops: '5', selectionFlops: '0' }).flops).toBe(5);
});

describe('a file of points', () => {
  const CLEAN = [
    'method,model_size,training_flops,selection_flops,score',
    'BM25,7B,1.5e18,0,45.125',
    'BM25,7B,3e18,2000,46',
  ];
  const withoutNames = (points) => points.map(({ name, ...point }) => point);

  test.each([
    [
      'decimal commas',
      [
        'Method;Model Size;Training FLOPs;Selection FLOPs;Score',
        'BM25;7B;1,5E+18;;45,125',
        'BM25;7B;3.000E+18;2.000;46,0',
      ],
    ],
    ['a title and empty rows', ['\ufeffMy runs,,,,', ',,,,', CLEAN[0], CLEAN[1], '', CLEAN[2], ',,,,']],
    [
      'other spellings',
      [
        'accuracy\tparams\tflops\tselection cost\tmethod',
        '45.125%\t7e9\t1.5 EFLOPs\tN/A\tBM25',
        '46%\t7b\t3e18\t2,000\tbm25',
      ],
    ],
  ])('with %s gives the clean points', async (_, lines) => {
    expect(withoutNames(await read(...lines))).toEqual(withoutNames(await read(...CLEAN)));
  });

  test.each([
    [['method,flops', 'a,1'], 'no column "score"'],
    [['method,score', 'a,1'], 'no column "training_flops" or "training_tokens"'],
    [['flops,score', '1,2', 'lots,3'], 'Row 3 of runs.csv: Training FLOPs is "lots"'],
    [['flops,score', '0,2'], 'above 0'],
    [['flops,score', '1,'], 'There is no score'],
    [['flops;score', '1;45,125'], '"45,125" is ambiguous'],
    [['size,tokens,score', '7,1B,45'], 'need a model size such as'],
    [['flops,score,Params (B)', '1,2,7'], '"Params (B)" of runs.csv is not understood'],
    [['flops,score,low,high', '1,45,0.4,0.5'], 'outside its interval'],
    [['flops,score', ...Array(2001).fill('1,2')], 'more than 2000 rows'],
  ])('is refused with the cause (%#)', async (lines, message) => {
    await expect(read(...lines)).rejects.toThrow(message);
  });

  test('reads back from its export, which marks the frontier', async () => {
    const csv = pointsCsv(PAPER_POINTS);
    expect(await read(csv)).toEqual(PAPER_POINTS);
    expect(csv.match(/,yes$/gm)).toHaveLength(6 + 8 + 8 + 8 + 6 + 10 + 7);
  });

  test('keeps a formula as text', async () => {
    expect(pointsCsv(await read('name,flops,score', '=1+1,1,2'))).toContain("\n'=1+1,");
  });
});

describe('panels', async () => {
  const points = await read(
    'name,method,size,flops,score,low,high',
    'huge,Random,1B,1,90,89,91',
    'a,Random,135M,1,30,28,32',
    'b,Random,135M,2,29,27,31',
    'c,Random,135M,4,40,38,42',
    'd,LESS,135M,3,35,33,37',
  );
  const [small, large] = panelsOf(points, 'Score');

  test('a larger model does not enter the frontier of a smaller one', () => {
    expect([small.size, large.size]).toEqual(['135M', '1B']);
    expect(small.frontier.map(({ name }) => name)).toEqual(['a', 'd', 'c']);
  });

  test('they say what falls and what is too little to fit', () => {
    expect(small.notices).toEqual([
      expect.stringContaining('Too few points to fit a curve for LESS'),
      expect.stringContaining('Not monotonic for Random'),
    ]);
    expect(large.notices[0]).toContain('Too few points on the frontier');
  });

  test('the best at a budget is affordable, and comes with the points that it cannot be told from', () => {
    expect(bestAtBudget(small, 0.5).best).toBeUndefined();
    expect(bestAtBudget(small, 2)).toMatchObject({ best: { name: 'a' }, rivals: [{ name: 'b' }] });
    expect(bestAtBudget(small, 3)).toMatchObject({ best: { name: 'd' }, rivals: [] });
  });
});
