import { expect, test } from 'vitest';
import { applyReport, readReport, SWE_BENCH, toPredictions } from '../../src/results/swe-bench';
import { awaitingResult } from '../support/swe-bench-result';

const result = awaitingResult({ a: 'patch a\n', b: 'patch b\n', c: '', d: 'patch d\n' });
const report = (fields) => readReport(new File([JSON.stringify(fields)], 'report.json'));

test('until a report comes, the task awaits the harness and has no score', () => {
  expect(result.tasks[SWE_BENCH].score).toBeUndefined();
  expect(result.tasks[SWE_BENCH].labels).toContain('awaiting the harness');
});

test("predictions are the harness's three fields, empty patches included", () => {
  const lines = toPredictions(result)
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(lines).toHaveLength(4);
  expect(lines[2]).toEqual({ instance_id: 'c', model_name_or_path: 'me/my-model', model_patch: '' });
});

test('Resolved is over our items, whatever else the report covers', async () => {
  const fields = {
    total_instances: 500,
    submitted_ids: ['a', 'b', 'c', 'z'],
    resolved_ids: ['a', 'z'],
    error_ids: ['b'],
    empty_patch_ids: ['c'],
  };
  const graded = applyReport(result, await report(fields));
  expect(graded.counts).toEqual({ items: 4, submitted: 3, graded: 3, resolved: 1 });
  expect(graded.result.tasks[SWE_BENCH]).toMatchObject({
    score: { metric: 'resolved', value: 0.25 },
    labels: ['harness report: 3 of 4 submitted'],
    outcomes: { pending: 0, unparsed: 1 },
  });
});

test('a second report replaces the first, and one of other patches is labelled', async () => {
  const first = applyReport(result, await report({ submitted_ids: ['a'], resolved_ids: ['a'] })).result;
  const second = applyReport(first, await report({ submitted_ids: ['a', 'c'], resolved_ids: ['c'] })).result;
  const { samples, labels } = second.tasks[SWE_BENCH];
  expect(samples.map(({ score }) => score)).toEqual([0, 0, 1, 0]);
  expect(labels.join()).toMatch(/^[^,]*2 of 4 submitted,[^,]*only 1 graded,[^,]*not of this run's patches$/);
});

test('other files are refused with the cause', async () => {
  await expect(report({ a: { resolved: true } })).rejects.toThrow(/not a SWE-bench report/);
  await expect(readReport(new File(['{'], 'cut.json'))).rejects.toThrow(/cut\.json is not a SWE-bench report/);
  const foreign = await report({ submitted_ids: ['z'], resolved_ids: [] });
  expect(() => applyReport(result, foreign)).toThrow(/none of this run's instances/);
  expect(() => toPredictions({ ...result, tasks: {} })).toThrow(/no SWE-bench patches/);
});
