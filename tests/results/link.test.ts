import * as fc from 'fast-check';
import { deflateSync, strToU8 } from 'fflate';
import { describe, expect, test } from 'vitest';
import { UserError } from '../../src/core/errors';
import { compareResults } from '../../src/results/compare';
import { writeVerdict } from '../../src/results/compare/verdict';
import { formatValue } from '../../src/results/format';
import { makeLink, makeShortLink } from '../../src/results/link/make';
import { checksumOf, toBase64Url } from '../../src/results/link/payload';
import { hasPrivateWeights, marksOf, readLink } from '../../src/results/link/read';
import { agreementWith, checkRecipe } from '../../src/results/link/verify';
import {
  choiceSample,
  failedSample,
  infoOf,
  piqaResult,
  resultOf,
  samplesOf,
  suiteResult,
  taskOf,
} from '../support/results';

const ADDRESS = 'https://some-laboratory.github.io/pocket-eval/';
const PIQA = 'ultra-fineweb/piqa';
const LARGER = { model: 'HuggingFaceTB/SmolLM2-360M-Instruct' };
const open = ({ url }) => readLink(url.split('#/shared/')[1]);
const shared = (result) => open(makeLink({ result }, ADDRESS)).run;
const sign = (body) => body + checksumOf(body);
const payloadOf = (json) => sign(`1${toBase64Url(deflateSync(strToU8(json)))}`);
const suite = suiteResult(200, 0.5, 1);

test('eleven tasks of 200 items fit 2,000 characters, with every bit and score', () => {
  const link = makeLink({ result: suite }, ADDRESS);
  expect(link.url.length).toBeLessThanOrEqual(2000);
  expect(link.dropped).toEqual([]);
  const { run } = open(link);
  for (const task of run.tasks) {
    const { samples, score } = suite.tasks[task.id];
    expect(marksOf(task)).toEqual(samples.map((sample) => sample.score === 1));
    expect(formatValue(task.score.low, 'proportion')).toBe(formatValue(score.low, 'proportion'));
  }
  expect(run.tasks).toHaveLength(11);
  expect(100 * run.averages[0].score.value).toBeCloseTo(suite.suites['ultra-fineweb'].Average.value, 1);
  expect(run.recipe.model.source.revision).toBe(suite.model.revision);
});

test('a link that would be too long keeps the scores and drops the bits', () => {
  const link = makeLink({ result: suiteResult(1000, 0.5, 1) }, ADDRESS);
  expect(link.url.length).toBeLessThanOrEqual(2000);
  expect(link.dropped).toEqual(["each item's result"]);
  expect(open(link).run.tasks.map((task) => [task.n, marksOf(task)])).toEqual(Array(11).fill([1000, []]));
});

test('a comparison keeps its verdict, in a link and in a QR code', () => {
  const content = { a: suite, b: suiteResult(200, 0.55, 2, LARGER) };
  const { verdict } = compareResults(content.a, content.b);
  const [long, short] = [makeLink(content, ADDRESS), makeShortLink(content, ADDRESS)];
  expect([long, short].map((link) => writeVerdict(open(link).comparison))).toEqual([verdict, verdict]);
  expect(open(long).comparison.tasks).toHaveLength(11);
  expect(long.url.length).toBeLessThanOrEqual(2000);
  expect(short.url.length).toBeLessThanOrEqual(300);
});

test("a suite's QR code holds its headline and recipe, and still says that there are caveats", () => {
  const changed = Object.entries(suite.tasks).map(([id, { samples, info }]) => [
    id,
    taskOf(samples, { ...info, labels: [`label of ${id}`] }),
  ]);
  const link = makeShortLink({ result: resultOf(Object.fromEntries(changed), { recipe: suite.recipe }) }, ADDRESS);
  expect(link.url.length).toBeLessThanOrEqual(300);
  const { averages, recipe } = open(link).run;
  expect(averages).toMatchObject([{ label: 'Ultra-FineWeb Average', labels: ['11 caveats did not fit in this link'] }]);
  expect(recipe.tasks).toEqual(['ultra-fineweb']);
});

test('a recipe travels alone', () => {
  expect(open(makeShortLink({ recipe: suite.recipe }, ADDRESS))).toEqual({ kind: 'recipe', recipe: suite.recipe });
});

test('a timed run is pinned to the items that it reached', () => {
  const { recipe } = shared(piqaResult('1011x', { recipe: { subset: { seconds: 60 } } }));
  expect(recipe.subset).toEqual({ seed: 0, limit: 5, limits: { [PIQA]: 5 } });
});

test('no path, mirror or password enters a link, and a folder reads as private weights', () => {
  const recipe = { model: { source: { kind: 'folder', id: '/home/secret/run-7' } }, tasks: ['C:\\secret\\quiz.csv'] };
  const result = piqaResult('10', { model: '/home/secret/run-7', recipe });
  result.model.revision = undefined;
  const link = makeLink({ result }, 'https://user:secret@example.org/app/?mirror=http://secret/#/runs');
  expect(link.url).toMatch(/^https:\/\/example\.org\/app\/#\/shared\/[\w-]+$/);
  expect(JSON.stringify(open(link))).not.toContain('secret');
  expect([open(link).run, shared(suite)].map(hasPrivateWeights)).toEqual([true, false]);
});

test('a link cannot carry a mirror, a token or any other way to files', () => {
  const extra = { mirror: 'http://planted/', relay: 'http://planted/', token: 'planted', url: 'http://planted/' };
  const plant = (_, value) => (value?.constructor === Object ? { ...value, ...extra } : value);
  const contents = [{ recipe: suite.recipe }, { result: suite }, { a: suite, b: suiteResult(200, 0.5, 2, LARGER) }];
  for (const honest of contents.map((content) => open(makeLink(content, ADDRESS)))) {
    expect(readLink(payloadOf(JSON.stringify(honest, plant)))).toEqual(honest);
  }
});

describe('bad links', () => {
  const payload = makeLink({ result: piqaResult('1011') }, ADDRESS).url.split('#/shared/')[1];

  test('every cut and every changed character is noticed', () => {
    for (let at = 0; at < payload.length; at++) {
      const changed = payload.slice(0, at) + (payload[at] === 'A' ? 'B' : 'A') + payload.slice(at + 1);
      expect(() => readLink(payload.slice(0, at))).toThrow(/cut short or damaged/);
      expect(() => readLink(changed)).toThrow(/cut short or damaged/);
    }
  });

  test('limits hold after decompression, and a later version is named', () => {
    expect(() => readLink(payloadOf(' '.repeat(5e6)))).toThrow(/more than a link may/);
    expect(() => readLink(payloadOf('['.repeat(1e5)))).toThrow(/nested more than 32/);
    expect(() => readLink('1'.repeat(40_000))).toThrow(/more than a link may/);
    expect(() => readLink(sign('2abc'))).toThrow(/newer Pocket Eval/);
  });

  test('a well-signed link of any content is refused with a sentence', () => {
    const bytes = fc.uint8Array({ maxLength: 200 }).map((content) => sign(`1${toBase64Url(content)}`));
    const text = fc.string().map((content) => sign(`1${content}`));
    const property = fc.property(fc.oneof(bytes, text, fc.json().map(payloadOf)), (input) => {
      expect(() => readLink(input)).toThrow(UserError);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe('running a link again', () => {
  const run = shared(piqaResult('1101x0'));

  test('the check takes 20 items, from every task', () => {
    const { limits } = checkRecipe(shared(suite)).subset;
    expect(Object.values(limits)).toEqual([2, 2, 2, 2, 2, 2, 2, 2, 2, 1, 1]);
    expect(checkRecipe(run).subset.limits).toEqual({ [PIQA]: 6 });
  });

  test('a near-tie is no disagreement, and a clear flip is', () => {
    const rerun = (loglikelihoods) =>
      resultOf({
        [PIQA]: taskOf(
          samplesOf('1101x1')
            .with(1, choiceSample(1, false, { loglikelihoods }))
            .slice(0, 5),
        ),
      });
    expect(agreementWith(run, rerun([-2.001, -2]))).toMatchObject({
      verified: true,
      summary: '4 of 4 items agree, counting 1 near-tie.',
      counts: { same: 3, 'near-tie': 1, unscored: 1 },
    });
    const { verified, tasks } = agreementWith(run, rerun([-3, -2]));
    expect([verified, tasks[0].items[1]]).toEqual([false, { id: '1', agreement: 'different' }]);
  });

  test('other data, seeds, precisions and protocols verify nothing', () => {
    const withInfo = (info) => resultOf({ [PIQA]: taskOf(samplesOf('1101'), infoOf(PIQA, info)) });
    const quantised = piqaResult('1101');
    quantised.model.dtype = 'q4';
    const reseeded = piqaResult('1101', { recipe: { subset: { seed: 3 } } });
    const reruns = [
      withInfo({}),
      withInfo({ data: { digest: 'other' } }),
      withInfo({ version: 99 }),
      quantised,
      reseeded,
    ];
    expect(reruns.map((rerun) => agreementWith(run, rerun).verified)).toEqual([true, false, false, false, false]);
  });

  test('true bits do not verify a false score', () => {
    const raise = (task) => ({ ...task, score: { ...task.score, value: 0.99 } });
    expect(agreementWith({ ...run, tasks: run.tasks.map(raise) }, piqaResult('1101')).verified).toBe(false);
    const honest = shared(suite);
    expect(agreementWith(honest, suite).verified).toBe(true);
    expect(agreementWith({ ...honest, tasks: honest.tasks.with(0, raise(honest.tasks[0])) }, suite).verified).toBe(
      false,
    );
    expect(agreementWith({ ...honest, averages: honest.averages.map(raise) }, suite).verified).toBe(false);
  });

  describe('in full', () => {
    const honest = shared(suite);
    const withSamples = (change) => {
      const { samples, info } = suite.tasks[PIQA];
      return resultOf({ ...suite.tasks, [PIQA]: taskOf(samples.map(change), info) }, { recipe: honest.recipe });
    };
    const flipFirst = (sample, at) =>
      at > 0 ? sample : choiceSample(0, !sample.score, { loglikelihoods: [-2, -2.001] });
    const failFirst = (sample, at) => (at > 1 ? sample : failedSample(at));
    const reruns = [(sample) => sample, flipFirst, failFirst].map(withSamples);
    const verdicts = (claim) => reruns.map((rerun) => agreementWith(claim, rerun).verified);
    const [average] = honest.averages;
    const [task] = honest.tasks;
    const withScore = (change) => ({ averages: [{ ...average, score: { ...average.score, ...change } }] });
    const withoutBits = (run) => ({ ...run, tasks: run.tasks.map((each) => ({ ...each, items: undefined })) });

    test('a near-tie or two failures on either side leave an honest link verified', () => {
      for (const claim of [honest, withoutBits(honest)]) expect(verdicts(claim)).toEqual([true, true, true]);
      expect(agreementWith(shared(reruns[2]), reruns[0]).verified).toBe(true);
    });

    test.each([
      ['an average of other items', { averages: [{ ...average, n: 9000 }] }],
      ['an average of another name', { averages: [{ ...average, label: 'Everything' }] }],
      ['an average one point up', withScore({ value: average.score.value + 0.01 })],
      ['a narrower interval', withScore({ low: average.score.value - 0.001 })],
      ['a lower chance', withScore({ chance: 0.25 })],
      ['a task that its recipe lacks', { tasks: [...honest.tasks, { ...task, id: 'other', items: undefined }] }],
      ['more items than ran', { tasks: honest.tasks.with(0, { ...task, n: 9000 }) }],
      ["another task's title", { tasks: honest.tasks.with(0, { ...task, title: 'GPQA' }) }],
      ['another metric', { tasks: honest.tasks.with(0, { ...task, metric: 'exact_match' }) }],
    ])('%s is never verified', (_, change) => {
      expect(verdicts({ ...honest, ...change })).toEqual([false, false, false]);
    });

    test('wrong items that are passed off as failed are found, by a short check too', () => {
      const forged = shared(withSamples((sample, at) => (sample.score ? sample : failedSample(at))));
      const check = resultOf({ [PIQA]: taskOf(suite.tasks[PIQA].samples.slice(0, 20), suite.tasks[PIQA].info) });
      expect([...verdicts(forged), ...verdicts(withoutBits(forged))]).not.toContain(true);
      expect([honest, forged].map((claim) => agreementWith(claim, check).verified)).toEqual([true, false]);
    });

    test('a benchmark that only the reader has stays out of the averages', () => {
      const { [PIQA]: _, ...tasks } = suite.tasks;
      const result = resultOf(tasks, { recipe: suite.recipe, unavailable: { [PIQA]: { title: 'PIQA', reason: '' } } });
      const claims = [shared(result), open(makeShortLink({ result }, ADDRESS)).run];
      expect(claims.map((claim) => agreementWith(claim, suite).verified)).toEqual([true, true]);
    });
  });

  test('a link headed with another model than its recipe runs is not verified', () => {
    const { verified, summary } = agreementWith({ ...run, name: 'lab/famous' }, piqaResult('1101'));
    expect([verified, summary]).toEqual([false, expect.stringContaining('headed lab/famous, but its recipe runs')]);
  });

  test('over a whole split with subjects, a few items show up a false score', () => {
    const info = infoOf(PIQA, { average: 'micro', data: { rows: 8, subjectSizes: { a: 4, b: 4 } } });
    const samples = samplesOf('11011000').map((sample, id) => ({ ...sample, subject: 'ab'[id % 2] }));
    const [whole, check] = [8, 4].map((n) =>
      resultOf({ [PIQA]: taskOf(samples.slice(0, n), info) }, { recipe: { subset: { limit: n } } }),
    );
    const honest = shared(whole);
    const raised = {
      ...honest,
      tasks: honest.tasks.map((task) => ({ ...task, score: { ...task.score, value: 0.9 } })),
    };
    expect([honest, raised].map((claim) => agreementWith(claim, check).verified)).toEqual([true, false]);
  });

  test('a link without bits is checked by its scores, after a full run', () => {
    const bare = { ...run, tasks: run.tasks.map((task) => ({ ...task, items: undefined })) };
    expect(checkRecipe(bare)).toBeUndefined();
    expect(['1101x0', '1111x0'].map((marks) => agreementWith(bare, piqaResult(marks)).verified)).toEqual([true, false]);
  });

  test("a QR code's average is checked after a full run", () => {
    const { run } = open(makeShortLink({ result: suite }, ADDRESS));
    expect([suite, suiteResult(200, 0.6, 1)].map((rerun) => agreementWith(run, rerun).verified)).toEqual([true, false]);
  });
});
