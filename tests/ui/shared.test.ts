import { expect, test } from 'vitest';
import { parseAddress, reachOf } from '../../src/ui/shared/address';
import { standingOf, standingOfComparison } from '../../src/ui/shared/standing';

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
  return { whole, agreement: { verified, scores, counts: { same: 20, 'near-tie': 0, different: 0, ...counts } } };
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

test("true runs do not verify a comparison's false names, winner or gap", () => {
  const claim = (value, winner, b = 'new') => ({
    names: { a: 'old (q4)', b },
    headline: { kind: 'proportion', difference: { value }, winner },
  });
  const runs = [{ name: 'old' }, { name: 'new' }];
  const reruns = runs.map(() => rerun({ whole: true }));
  const claims = [claim(0.1, 'b'), claim(0.1, 'b', 'famous'), claim(0.1, undefined), claim(0.3, 'b')];
  const tones = claims.map((each) => standingOfComparison(each, runs, reruns, claim(0.1001, 'b')).tone);
  expect(tones).toEqual(['good', 'warn', 'bad', 'bad']);
  expect(standingOfComparison(claims[0], runs, reruns).label).toBe('Not verified');
});
