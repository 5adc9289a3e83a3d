import { expect, test } from 'vitest';
import { compareResults } from '../../src/results/compare';
import { comparisonToText } from '../../src/results/compare/text';
import { choiceSample, infoOf, piqaResult, resultOf, samplesOf, suiteResult, taskOf } from '../support/results';

const PIQA = 'ultra-fineweb/piqa';
const piqa = (samples, info, model = 'new') => resultOf({ [PIQA]: taskOf(samples, infoOf(PIQA, info)) }, { model });
/** Three items only the first gets right, twelve only the second, and 35 alike. */
const OLD = '111' + '0'.repeat(12) + '1'.repeat(35);
const NEW = '000' + '1'.repeat(47);
const old = piqaResult(OLD, { model: 'old' });

test("one task is decided by McNemar's exact test, with the items that flipped", () => {
  const { verdict, tasks, warnings } = compareResults(old, piqa(samplesOf(NEW)));
  expect(tasks[0]).toMatchObject({ n: 50, a: 0.76, b: 0.94, p: expect.closeTo(0.03515625, 10), winner: 'b' });
  expect(tasks[0].flipped.a).toEqual(['0', '1', '2']);
  expect(tasks[0].flipped.b).toHaveLength(12);
  expect(verdict).toMatch(
    /^new beats old on PIQA by 18\.0 points \(95% interval \d\.\d to 3\d\.\d; 50 shared items\)\.$/,
  );
  expect(warnings).toEqual([]);
});

test("bits per byte get SciPy's paired t test, and lower is better", () => {
  const run = (values, model) =>
    piqa(
      values.map((bits, id) => choiceSample(id, true, { metrics: { acc: 1, bits_per_byte: bits } })),
      {},
      model,
    );
  const { bitsPerByte, verdict } = compareResults(
    run([1.2, 0.9, 1.7, 2.4, 1.1, 1.3, 0.8, 1.9], 'old'),
    run([1.1, 0.95, 1.4, 2.0, 1.0, 1.35, 0.6, 1.6], 'new'),
  );
  expect(bitsPerByte.p).toBeCloseTo(0.027988722808306627, 9);
  expect(bitsPerByte.difference.low).toBeCloseTo(-0.30158778196661684, 8);
  expect(verdict).toMatch(/^No clear difference .*, though new is better in bits per byte\.$/);
});

test('a run against itself is level, within an interval that is not empty', () => {
  const { names, headline } = compareResults(old, old);
  expect(names).toEqual({ a: 'old (A)', b: 'old (B)' });
  expect(headline).toMatchObject({ p: 1, difference: { value: 0 } });
  expect(headline.difference.high).toBeGreaterThan(0.03);
  expect(headline.moreItems).toBeUndefined();
});

test("a suite leads with the difference of its averages, and its tasks' p-values are corrected", () => {
  const [a, b] = [suiteResult(100, 0.4, 1), suiteResult(100, 0.5, 2, { model: 'new' })];
  const { headline, averages, tasks } = compareResults(a, b);
  const averageOf = ({ suites }) => suites['ultra-fineweb'].Average.value / 100;
  expect(headline).toMatchObject({ label: 'Ultra-FineWeb Average', n: 1100, winner: 'b' });
  expect(headline.difference.value).toBeCloseTo(averageOf(b) - averageOf(a), 12);
  expect(averages).toHaveLength(3);
  const alone = tasks.map(({ id }) => compareResults(resultOf({ [id]: a.tasks[id] }), b).tasks[0].p);
  expect(Math.min(...tasks.map(({ p }) => p))).toBeCloseTo(11 * Math.min(...alone), 12);
  expect(compareResults(b, a).headline).toMatchObject({ winner: 'a', p: expect.closeTo(headline.p, 12) });
});

test('the nine English tasks lead with their own average, in a result and in a comparison', () => {
  const [a, b] = [1, 2].map((seed) => {
    const english = Object.entries(suiteResult(10, 0.5, seed).tasks).filter(([id]) => !/ceval|cmmlu/.test(id));
    return resultOf(Object.fromEntries(english));
  });
  expect(Object.keys(a.suites['ultra-fineweb'])).toEqual(['AverageEnglish']);
  const { headline, averages } = compareResults(a, b);
  expect(headline.label).toBe('Ultra-FineWeb Average-English');
  expect(averages).toEqual([headline]);
});

test('the items said to be needed do settle a difference of that size', () => {
  const pair = (times) => [piqaResult('11000111'.repeat(times)), piqaResult('00111111'.repeat(times))];
  const { n, moreItems, beyondSplit, winner } = compareResults(...pair(5)).headline;
  expect([winner, beyondSplit]).toEqual([undefined, false]);
  expect(compareResults(...pair(Math.ceil((n + moreItems) / 8))).headline.winner).toBe('b');
  expect(n + moreItems).toBeLessThan(400);
});

test.each([false, true])(
  'after a clean sweep of two items, no fewer are asked for than a verdict takes (sequential: %s)',
  (sequential) => {
    const sweep = (n) => compareResults(piqaResult('0'.repeat(n)), piqaResult('1'.repeat(n)), { sequential }).headline;
    expect(sweep(2 + sweep(2).moreItems).winner).toBe('b');
  },
);

test('runs with different items are compared on those they share', () => {
  const { headline, warnings } = compareResults(old, piqa(samplesOf(NEW).slice(3, 13).reverse()));
  expect(headline).toMatchObject({ n: 10, a: 0, b: 1 });
  expect(warnings).toEqual(['PIQA: compared on the 10 items shared, of 50 and 10.']);
});

test('failed items can hold a verdict back', () => {
  const { headline } = compareResults(old, piqa(samplesOf(`${NEW.slice(0, 44)}xxxxxx`)));
  expect(headline.winner).toBeUndefined();
  expect(headline.difference.low).toBeLessThan(0);
});

test.each([
  ['a change', { changes: ['fewer shots'] }, 'only new has "fewer shots"'],
  ['other prompts', { prompt: 'Q:' }, 'the prompts differ on 50 items'],
])('%s in one run is in the verdict and the warnings', (_, change, expected) => {
  const { verdict, warnings } = compareResults(old, piqa(samplesOf(NEW).map((sample) => ({ ...sample, ...change }))));
  expect(verdict).toMatch(/but the protocols differ\.$/);
  expect(warnings[0]).toContain(expected);
});

test('other versions of a protocol, and other suites, are not compared', () => {
  expect(() => compareResults(old, piqa(samplesOf(NEW), { version: 99 }))).toThrow(
    /versions \d+ and 99 of its protocol/,
  );
  const other = resultOf({ 'lm-eval/piqa': taskOf(samplesOf(NEW), infoOf('lm-eval/piqa')) }, { model: 'new' });
  expect(() => compareResults(old, other)).toThrow(/nothing to compare\. Only old has ultra-fineweb\/piqa/);
});

test('in other data, an id counts only if its text is the same', () => {
  const samples = samplesOf(NEW).map((sample, row) => (row < 10 ? { ...sample, prompt: 'Another question' } : sample));
  const { headline, warnings } = compareResults(old, piqa(samples, { data: { digest: 'other' } }));
  expect(headline.n).toBe(40);
  expect(warnings[0]).toMatch(/10 items left out/);
});

test('a sequential comparison asks for more evidence, and gives no verdict on a handful of items', () => {
  const decide = (a, b) => compareResults(piqaResult(a), piqaResult(b), { sequential: true }).headline.winner;
  expect(decide(OLD, NEW)).toBeUndefined();
  expect(decide(OLD.repeat(4), NEW.repeat(4))).toBe('b');
  expect(decide('0'.repeat(10), '1'.repeat(10))).toBeUndefined();
});

test('the text has the verdict first, the flips and the scope, and no control characters', () => {
  const text = comparisonToText(old, piqa(samplesOf(NEW), {}, 'new\u001b[2J'));
  expect(text).toMatch(/^new .*beats old.*A better on 3:\n {4}0 {2}A: "yes" {2}B: "no".*not the training seed/s);
  expect(text).not.toContain('\u001b');
});

test.each([
  ['evosteer/nq-open', (text) => ({ response: `It is ${text}`, prediction: text }), 'A: "open"  B: "look"'],
  [
    'evosteer/alfworld',
    (action) => ({ transcript: [{}, { action }] }),
    'A: 1 step, ending "open"  B: 1 step, ending "look"',
  ],
  ['evosteer/gpqa-diamond', (prediction) => ({ prediction }), 'A: score 1  B: score 0'],
])("the text gives each run's answer to a flipped item of %s, unless it is confidential", (task, said, expected) => {
  const info = infoOf(task);
  const [a, b] = ['look', 'open'].map((text, score) => {
    const sample = { outcome: 'answered', score, metrics: { [info.metrics[0].name]: score }, ...said(text) };
    return resultOf({
      [task]: taskOf(
        ['0', '1'].map((id) => ({ id, ...sample })),
        info,
      ),
    });
  });
  expect(comparisonToText(b, a)).toContain(`    0  ${expected}\n`);
});

test('a run that was made to stop at a verdict is always compared sequentially', () => {
  const [a, b] = ['0010'.repeat(10), '1110'.repeat(10)];
  const fixed = compareResults(piqaResult(a), piqaResult(b));
  const decided = compareResults(piqaResult(a), piqaResult(b, { recipe: { subset: { untilDecided: true } } }));
  expect([fixed.sequential, decided.sequential]).toEqual([false, true]);
  expect(decided.headline.difference.low).toBeLessThan(fixed.headline.difference.low);
});
