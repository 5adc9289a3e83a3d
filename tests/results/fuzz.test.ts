import * as fc from 'fast-check';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { UserError } from '../../src/core/errors';
import { readPoints } from '../../src/results/compute/import';
import { ResultSchema } from '../../src/results/schema';
import { applyReport, readReport, SWE_BENCH } from '../../src/results/swe-bench';
import { readRecordedLines } from '../../src/run/recorded-lines';
import { awaitingResult } from '../support/swe-bench-result';

const mostly = (usual, odd) => fc.oneof({ arbitrary: usual, weight: 9 }, odd);
const oddJson = fc.oneof(
  fc.constantFrom(undefined, null, '', '__proto__', 1e308, [null], {}),
  fc.jsonValue({ maxDepth: 2 }),
);
const objectOf = (fields) =>
  fc.record(Object.fromEntries(Object.entries(fields).map(([key, usual]) => [key, mostly(usual, oddJson)])));

/** Each file, whole, cut short or replaced by noise, is refused with a sentence or read into something usable. */
async function expectRefusedOrUsable(texts, name, read, expectUsable) {
  const cut = fc.tuple(texts, fc.nat(200)).map(([text, end]) => text.slice(0, end));
  const counts = { refused: 0, read: 0 };
  const property = fc.asyncProperty(mostly(texts, fc.oneof(cut, fc.uint8Array())), async (content) => {
    const outcome = await read(new File([content], name)).catch((error) => error);
    counts[outcome instanceof Error ? 'refused' : 'read'] += 1;
    if (outcome instanceof Error) expect(outcome).toBeInstanceOf(UserError);
    else expectUsable(outcome);
  });
  await fc.assert(property, { seed: 1, numRuns: 400 });
  expect(Math.min(counts.refused, counts.read)).toBeGreaterThan(40);
}

test('recorded answers', async () => {
  const line = objectOf({
    id: fc.oneof(fc.nat(20), fc.string()),
    response: fc.string({ unit: 'binary' }),
    loglikelihoods: fc.array(fc.double({ max: 0, noNaN: true })),
    actions: fc.array(fc.string()),
  }).map((fields) => JSON.stringify(fields));
  const texts = fc.array(line, { maxLength: 3 }).map((lines) => lines.join('\r\n'));
  await expectRefusedOrUsable(texts, 'answers.jsonl', readRecordedLines, (lines) => {
    expect(lines.size).toBeGreaterThan(0);
    for (const [id, { response, loglikelihoods, actions }] of lines) {
      expect([id, response ?? '', ...(actions ?? [])].every((text) => typeof text === 'string')).toBe(true);
      expect((loglikelihoods ?? []).every(Number.isFinite)).toBe(true);
    }
  });
});

test('a table of training costs', async () => {
  const odd = fc.constantFrom('', '0', '-1', '.', 'NaN', '1e999', '1e308', '1e-320', '"1,234"', '"', '__proto__');
  const cell = (...usual) => mostly(fc.constantFrom(...usual), fc.oneof(odd, fc.string()));
  const row = fc.tuple(
    cell('Random', 'BM25'),
    cell('7B', '135M'),
    cell('2e9', '5M'),
    cell('', '1e17'),
    cell('45.2', '50%'),
  );
  const header = 'method,model_size,training_tokens,selection_flops,score';
  const texts = fc.array(row, { maxLength: 4 }).map((rows) => [header, ...rows.map(String)].join('\n'));
  await expectRefusedOrUsable(texts, 'runs.csv', readPoints, (points) => {
    expect(points.length).toBeGreaterThan(0);
    for (const { flops, trainingFlops, selectionFlops, score } of points) {
      expect([flops, score].every(Number.isFinite) && trainingFlops > 0 && score >= 0).toBe(true);
      expect(flops).toBe(trainingFlops + selectionFlops);
    }
  });
});

test("a report of SWE-bench's harness", async () => {
  const awaiting = awaitingResult({ a: 'patch a\n', b: 'patch b\n', c: '' });
  const ids = fc.array(fc.constantFrom('a', 'b', 'c', 'z', '__proto__'), { maxLength: 4 });
  const fields = { submitted_ids: ids, resolved_ids: ids, unresolved_ids: ids, error_ids: ids, empty_patch_ids: ids };
  const texts = objectOf(fields).map((report) => JSON.stringify(report));
  const read = (file) => readReport(file).then((report) => ({ report, ...applyReport(awaiting, report) }));
  await expectRefusedOrUsable(texts, 'report.json', read, ({ report, result }) => {
    const resolved = ['a', 'b', 'c'].filter((id) => report.resolved_ids.includes(id));
    expect(v.parse(ResultSchema, result).tasks[SWE_BENCH].score.value).toBeCloseTo(resolved.length / 3);
  });
});
