import * as fc from 'fast-check';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { ResultSchema } from '../../src/results/schema';
import { RunningScore } from '../../src/results/score';
import { wilson } from '../../src/stats/interval';
import { SUITES, TASKS } from '../../src/suites';
import { fakeModel, taskContext } from '../support/fake-model';
import {
  choiceSample,
  failedSample,
  infoOf,
  resultOf,
  samplesOf,
  suiteResult,
  taskOf,
  ULTRA_FINEWEB,
} from '../support/results';

const close = (numbers, digits = 10) =>
  Object.fromEntries(Object.entries(numbers).map(([key, value]) => [key, expect.closeTo(value, digits)]));
const inSubject = (subject, marks) =>
  [...marks].map((mark, row) => choiceSample(`${subject}/${row}`, mark === '1', { subject }));
const withSubjects = (average, subjectSizes) => infoOf(undefined, { average, data: { subjectSizes } });
const withMetric = (kind, values) =>
  taskOf(
    values.map((value, id) => ({ id: String(id), outcome: 'answered', score: value, metrics: { m: value } })),
    infoOf(undefined, { metrics: [{ name: 'm', label: 'M', kind }] }),
  );

test("a plain task has Wilson's interval and its chance level", () => {
  const task = taskOf(samplesOf('1'.repeat(136) + '0'.repeat(64)));
  expect(task.score).toEqual({ metric: 'acc', ...close({ ...wilson(0.68, 200), chance: 0.5 }) });
  expect(task).toMatchObject({ n: 200, protocol: '0-shot, cloze', labels: [], notices: [], comparable: true });
});

test('a micro average weights subjects by their full size, and a macro average equally', () => {
  const samples = [...inSubject('large', '11'), ...inSubject('small', '0001')];
  const sizes = { large: 900, small: 100 };
  expect(taskOf(samples, withSubjects('micro', sizes)).score.value).toBeCloseTo(0.925);
  const macro = taskOf(samples, withSubjects('macro', sizes));
  expect(macro.score.value).toBeCloseTo(0.625);
  expect(macro.subjects.small).toEqual({ n: 4, chance: 0.5, ...close(wilson(0.25, 4)) });
});

test('each subject has its own chance level', () => {
  const samples = Object.entries({ two: 0.5, five: 0.2 }).map(([subject, chance]) =>
    choiceSample(subject, true, { subject, chance }),
  );
  expect(taskOf(samples, withSubjects('macro', { two: 9, five: 9 }))).toMatchObject({
    score: { chance: expect.closeTo(0.35) },
    subjects: { two: { chance: 0.5 }, five: { chance: 0.2 } },
  });
});

test('a subset that misses subjects says so, and is not set beside a published score', () => {
  const task = taskOf(inSubject('a', '10'), withSubjects('macro', { a: 5, b: 5, c: 5 }));
  expect(task).toMatchObject({ labels: ['mean of 1 of 3 subjects'], comparable: false });
});

test('a pooled metric counts instructions, not prompts', () => {
  const samples = [
    choiceSample(0, true, { metrics: { acc: 1, acc_norm_nospace: 1 }, weights: { acc_norm_nospace: 1 } }),
    choiceSample(1, false, { metrics: { acc: 0, acc_norm_nospace: 1 / 3 }, weights: { acc_norm_nospace: 3 } }),
  ];
  expect(taskOf(samples).metrics.acc_norm_nospace.value).toBeCloseTo(2 / 4);
});

test("a loss has SciPy's t interval, and none from one item", () => {
  const { score } = withMetric('loss', [1.2, 0.9, 1.7, 2.4, 1.1, 1.3, 0.8, 1.9]);
  expect(score).toMatchObject(close({ low: 0.9558206677696259, high: 1.8691793322303742 }, 8));
  expect(withMetric('loss', [1.5]).metrics.m).toEqual({ value: 1.5 });
});

test('a perplexity is exp of minus the mean, and stays finite', () => {
  const { score } = withMetric('perplexity', [-1, -2, -3]);
  expect(score.value).toBeCloseTo(Math.exp(2));
  expect(score.low).toBeLessThan(score.value);
  expect(withMetric('perplexity', [-1, -900]).score.high).toBe(Number.MAX_VALUE);
});

test('a failed item is not wrong, and the interval covers both its outcomes', () => {
  const task = taskOf(samplesOf('111000xx'));
  expect(task.score).toMatchObject(close({ value: 0.5, low: wilson(3 / 8, 8).low, high: wilson(5 / 8, 8).high }));
  expect(task.labels).toEqual(['2 items failed']);
  expect(taskOf(samplesOf('xx')).score).toBeUndefined();
});

test('a task with a pending item has no score, not 0', () => {
  const task = taskOf([choiceSample(0, false, { outcome: 'unparsed' }), failedSample(1, { outcome: 'pending' })]);
  expect(task.score).toBeUndefined();
  expect(task).toMatchObject({ metrics: {}, labels: ['awaiting the harness'], comparable: false });
});

test('after a change of protocol the score is labelled, and not called 5-shot', () => {
  const info = infoOf('compute-constrained/mmlu');
  expect(taskOf(samplesOf('10'), info).protocol).toBe('5-shot, lettered');
  const changed = taskOf([choiceSample(0, true, { changes: ['fewer shots'] }), choiceSample(1, true)], info);
  expect(changed).toMatchObject({ protocol: 'lettered', labels: ['fewer shots (1 of 2 items)'] });
});

test('a score is not set beside a published one once most of its samples depart from the protocol', () => {
  const comparable = (...changes) =>
    taskOf(changes.map((changes, id) => choiceSample(id, true, { changes }))).comparable;
  expect(comparable(['fewer shots'], [], undefined)).toBe(true);
  expect(comparable(['fewer shots'], ['a lower cap'], undefined)).toBe(false);
});

test('an unexpected row count is labelled on the task and its averages', () => {
  const { tasks } = suiteResult(10, 0.5, 1);
  const id = 'ultra-fineweb/hellaswag';
  const result = resultOf({ ...tasks, [id]: taskOf(samplesOf('10'), infoOf(id, { data: { rows: 1000 } })) });
  expect(result.tasks[id]).toMatchObject({ labels: ['data has 1,000 rows, not 10,042'], comparable: false });
  const { Average, AverageChinese } = result.suites['ultra-fineweb'];
  expect(Average).toMatchObject({ labels: ['HellaSwag: data has 1,000 rows, not 10,042'], comparable: false });
  expect(AverageChinese.comparable).toBe(true);
});

test('most replies being empty or unparsed is said beside the score', () => {
  const replies = (...changes) => taskOf(changes.map((change, id) => choiceSample(id, false, change))).notices;
  expect(replies({ response: ' ' }, { outcome: 'unparsed' }, { response: 'A' })[0]).toMatch(/Most replies \(2 of 3\)/);
  expect(replies({ response: '' }, { response: 'A' })).toEqual([]);
});

test('an episode that runs out of steps is no missing reply, with or without its transcript', () => {
  const notices = (outcome) =>
    taskOf([{ id: '0', outcome, score: 0, metrics: { success: 0 } }], infoOf('evosteer/alfworld')).notices;
  expect(notices('cut-short')).toEqual([]);
  expect(notices('unparsed')).toHaveLength(1);
});

test('S14: a model with constant logits gets a warning that all choices tie', async () => {
  const task = TASKS.find(({ id }) => id === 'ultra-fineweb/arc-easy');
  const row = { question: 'Which?', choices: ['a', 'b', 'c', 'd'], gold: 0 };
  const verdict = await task.run({ id: '0', row }, taskContext(fakeModel({ score: () => -7 })));
  expect(taskOf([{ id: '0', score: 1, ...verdict }], infoOf(task.id)).notices[0]).toMatch(
    /All choices tie on 1 of 1 item/,
  );
});

test('Average is the mean of eleven, not of two averages', () => {
  const published = Object.assign(
    {},
    ...SUITES.find(({ id }) => id === 'ultra-fineweb')
      .published.filter(({ label }) => /^Ultra/.test(label))
      .map(({ scores }) => scores),
  );
  const tasks = ULTRA_FINEWEB.map((id) => {
    const share = published[id] / 100;
    return [id, taskOf([choiceSample(0, true, { score: share, metrics: { acc: share } })], infoOf(id))];
  });
  const { Average, AverageEnglish, AverageChinese } = resultOf(Object.fromEntries(tasks)).suites['ultra-fineweb'];
  expect([Average, AverageEnglish, AverageChinese].map(({ value }) => value.toFixed(3))).toEqual([
    '43.940',
    '45.891',
    '35.160',
  ]);
});

test.each([
  ['could not run', undefined, 'No host answered.'],
  ['is approximate', taskOf(samplesOf('11'), infoOf(undefined, { approximate: 'A smaller shop.' })), 'approximate'],
  ['is pending', taskOf([failedSample(0, { outcome: 'pending' })]), 'awaiting the harness'],
])('if a task %s, there is a mean of 10 of 11 and no Average', (_, task, reason) => {
  const { 'ultra-fineweb/piqa': _piqa, ...tasks } = suiteResult(10, 0.5, 1).tasks;
  const unavailable = task ? {} : { 'ultra-fineweb/piqa': { title: 'PIQA', reason } };
  const averages = resultOf({ ...tasks, ...(task && { 'ultra-fineweb/piqa': task }) }, { unavailable }).suites[
    'ultra-fineweb'
  ];
  expect(Object.keys(averages)).toEqual([
    'Average: mean of 10 of 11',
    'AverageEnglish: mean of 8 of 9',
    'AverageChinese',
  ]);
  expect(averages['Average: mean of 10 of 11']).toMatchObject({
    value: expect.closeTo(10 * Object.values(tasks).reduce((total, { score }) => total + score.value, 0)),
    missing: { 'ultra-fineweb/piqa': reason },
    comparable: false,
  });
});

test('averages need the samples, and say so', () => {
  const whole = suiteResult(10, 0.5, 1);
  const summaries = Object.fromEntries(Object.entries(whole.tasks).map(([id, task]) => [id, { ...task, samples: [] }]));
  expect(resultOf(structuredClone(whole.tasks)).suites).toEqual(whole.suites);
  expect(() => resultOf(summaries)).toThrow('without its samples');
});

test('any samples give a valid result, whose intervals hold their values and equal the running score', () => {
  const item = fc.tuple(fc.constantFrom('a', 'b', 'constructor'), fc.constantFrom(0, 1, 0.25, undefined));
  const property = fc.property(fc.array(item), fc.constantFrom('micro', 'macro'), (items, average) => {
    const info = withSubjects(average, { a: 10, b: 700 });
    const samples = items.map(([subject, score], id) =>
      score === undefined
        ? failedSample(id, { subject })
        : choiceSample(id, true, { subject, score, metrics: { acc: score } }),
    );
    const task = taskOf(samples, info);
    v.parse(ResultSchema, resultOf({ task }));
    const running = new RunningScore(info);
    for (const sample of samples) running.add(sample);
    expect(running.score()).toEqual(task.score);
    const ordered = task.score ? [0, task.score.low, task.score.value, task.score.high, 1] : [];
    expect(ordered).toEqual(ordered.toSorted((a, b) => a - b));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
