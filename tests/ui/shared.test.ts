import { expect, test } from 'vitest';
import { compareResults } from '../../src/results/compare';
import { summariseComparison, summariseRun } from '../../src/results/link/summarise';
import { agreementWith } from '../../src/results/link/verify';
import { parseAddress, reachOf } from '../../src/ui/shared/address';
import { standingOf, standingOfComparison } from '../../src/ui/shared/standing';
import { choiceSample, resultOf, taskOf } from '../support/results';

test.each([
  [' example.org/eval/ ', 'https://example.org/eval/'],
  ['https://me:secret@example.org/eval/?mirror=inside#/runs', 'https://example.org/eval/'],
  ['http://example.org:8080', 'http://example.org:8080/'],
])('the address "%s" is taken as %s', (typed, address) => {
  expect(parseAddress(typed)).toBe(address);
});

test.each(['javascript:alert(1)', 'file:///home/me/app', 'two words', 'https://'])('"%s" is no address', (typed) => {
  expect(() => parseAddress(typed)).toThrow(/not a web address/);
});

test.each([
  ['http://localhost:4173/', 'this computer'],
  ['http://127.0.0.1/', 'this computer'],
  ['http://[::1]:80/', 'this computer'],
  ['http://192.168.1.20/', 'this network'],
  ['http://172.20.0.3/', 'this network'],
  ['http://laptop.local/', 'this network'],
  ['http://laptop/', 'this network'],
  ['https://localhost.example.org/', undefined],
  ['http://172.32.0.3/', undefined],
])('links to %s open on %s', (address, reach) => {
  expect(reachOf(address)).toBe(reach);
});

function rerun({ whole = false, verified = true, scores = [], ...counts } = {}) {
  return { agreement: { whole, verified, scores, counts: { same: 20, 'near-tie': 0, different: 0, ...counts } } };
}

test.each([
  [[], 'Not verified'],
  [[undefined], 'Not verified'],
  [[rerun({ verified: false })], 'Not verified'],
  [[rerun({ same: 19, 'near-tie': 1 })], 'Verified on 20 items'],
  [[rerun({ whole: true })], 'Verified in full'],
  [[rerun({ whole: true }), undefined], 'Not verified'],
  [[rerun({ whole: true }), rerun()], 'Verified on 40 items'],
  [[rerun({ verified: false, different: 1 }), undefined], 'Not verified: the results differ'],
  [[rerun({ verified: false, scores: [{ same: false }] })], 'Not verified: the results differ'],
])('re-runs %# read as the weakest of them', (reruns, label) => {
  const runs = reruns.map(() => ({}));
  expect(standingOf(runs, reruns).label).toBe(label);
});

test.each([false, true])("true runs do not verify a comparison's false figures (near-tie: %s)", (hasTie) => {
  const resultWith = (model, right, first) => {
    const samples = Array.from({ length: 200 }, (_, id) => choiceSample(id, id < right));
    return resultOf({ 'ultra-fineweb/piqa': taskOf(first ? samples.with(0, first) : samples) }, { model });
  };
  const results = [resultWith('old', 100), resultWith('new', 120)];
  const tie = { ...choiceSample(0, false), loglikelihoods: [-2.001, -2] };
  const again = results.with(1, resultWith('new', 120, hasTie && tie));
  const runs = results.map(summariseRun);
  const reruns = runs.map((run, place) => ({ agreement: agreementWith(run, again[place]) }));
  const honest = summariseComparison(compareResults(...results));
  const { headline } = honest;
  const withGap = (change) => ({ ...headline, difference: { ...headline.difference, ...change } });
  const changes = [
    {},
    { names: { a: 'old (q4)', b: 'new' } },
    { names: { a: 'old', b: 'famous' } },
    { headline: { ...headline, winner: undefined } },
    { headline: withGap({ value: 0.12 }) },
    { headline: withGap({ low: 0.099 }) },
    { headline: { ...headline, n: 2000 } },
    { tasks: [{ ...headline, label: 'MMLU' }] },
  ];
  const standings = changes.map((change) =>
    standingOfComparison({ ...honest, ...change }, runs, reruns, compareResults(...again)),
  );
  expect(standings.map(({ tone }) => tone)).toEqual(['good', 'good', 'warn', 'bad', 'bad', 'bad', 'bad', 'bad']);
  expect(standingOfComparison(honest, runs, reruns).label).toBe('Not verified');
});
