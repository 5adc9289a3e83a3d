import * as v from 'valibot';
import { beforeEach, describe, expect, test } from 'vitest';
import { mergeResults } from '../../src/results/merge';
import { ResultSchema } from '../../src/results/schema';
import { sameItems, withMissingTasks, withMoreItems, withSeconds } from '../../src/results/subsets';
import { seededOrder } from '../../src/stats/order';
import { listRuns, readResult, readSamples } from '../../src/store';
import { choices, emptyStore, execute, ofType, replies, simulatedModel } from './harness';

beforeEach(emptyStore);

const samplesOf = async ({ run }, task) => (await readResult(run.id)).tasks[task.id].samples;
const idsOf = (samples) => samples.map(({ id }) => id);

describe('subsets', () => {
  test('a limit takes the start of the seeded order, and the result is valid', async () => {
    const task = choices('a', { rows: 1000, subjects: 10 });
    const { run, model } = await execute([task], { subset: { limit: 300 } });
    const result = v.parse(ResultSchema, await readResult(run.id));
    const order = seededOrder(await task.benchmark.sources[0](), 0);
    expect(idsOf(result.tasks[task.id].samples)).toEqual(idsOf(order.slice(0, 300)));
    expect(result.tasks[task.id]).toMatchObject({ n: 300, seconds: expect.closeTo(30) });
    expect(model.asked).toHaveLength(300);
    expect(idsOf(await readSamples(run.id, task.id, 290, 50))).toEqual(idsOf(order.slice(290, 300)));
  });

  test("a subject's shots are read once where a round has room for all its items", async () => {
    const { model } = await execute([choices('a', { rows: 1000, subjects: 10, shots: 5 })], { subset: { limit: 200 } });
    const subjects = model.asked.map((prompt) => Math.floor(Number(prompt.slice(2)) / 100));
    expect(subjects.filter((subject, index) => subject !== subjects[index - 1])).toHaveLength(10);
  });

  test('merged shards equal the single run', async () => {
    const task = choices('a', { subjects: 4 });
    const whole = await samplesOf(await execute([task], { subset: { limit: 50 } }), task);
    const shards = [];
    for (const index of [1, 2, 3]) {
      const { run } = await execute([task], { subset: { limit: 50, shard: { index, count: 3 } }, fresh: true });
      shards.push({ name: `shard ${index}`, result: await readResult(run.id) });
    }
    expect(mergeResults(shards).tasks[task.id].samples).toEqual(whole);
  });

  test('ids pick items, and an unknown one is named', async () => {
    const task = choices('a');
    const picked = await execute([task], { subset: { ids: ['7', '150', '7'] } });
    expect(idsOf(await samplesOf(picked, task)).sort()).toEqual(['150', '7']);
    const shared = await execute([task, choices('b', { rows: 10 })], { subset: { ids: ['7', '150'] } });
    expect(Object.values(shared.run.summary.tasks).map(({ n }) => n)).toEqual([2, 1]);
    await expect(execute([task], { subset: { ids: ['x'] } })).rejects.toThrow('test/a has no item with the id "x"');
  });

  test('generation batches stay full across rounds and tasks', async () => {
    const model = simulatedModel({ steps: (prompt) => 2 + (Number(prompt.slice(2)) % 9) });
    const { run } = await execute([replies('a'), replies('b')], { model });
    expect(model.widths.filter((width) => width < 24).length).toBeLessThan(model.widths.length / 4);
    expect(run.summary.tasks['test/a'].seconds).toBeCloseTo(20, -0.5);
  });

  test.each([
    ['wasm', 32],
    ['webgpu', 64],
  ])('on %s, %i replies are written side by side', async (device, lanes) => {
    const model = simulatedModel({ runtime: { device } });
    await execute([replies('a')], { model });
    expect(Math.max(...model.widths)).toBe(lanes);
  });
});

describe('going on from earlier samples', () => {
  test('a stopped run is scored on its finished start, and resumes to the unbroken result', async () => {
    const task = choices('a', { subjects: 5 });
    const unbroken = await samplesOf(await execute([task]), task);
    await emptyStore();

    const stopped = await execute([task], { stopAfter: 100 });
    const finished = ofType(stopped.events, 'samples').flatMap(({ batch }) => batch.samples).length;
    const { n } = stopped.run.summary.tasks[task.id];
    expect(stopped.run.status).toBe('unfinished');
    expect(n).toBeLessThan(finished);
    expect(await samplesOf(stopped, task)).toEqual(unbroken.slice(0, n));

    const resumed = await execute([task], { runId: stopped.run.id });
    expect(resumed.model.asked).toHaveLength(200 - finished);
    expect(await samplesOf(resumed, task)).toEqual(unbroken);
    expect(await listRuns()).toMatchObject([{ id: stopped.run.id, status: 'finished' }]);
  });

  test('growing a run scores only the new items, and shrinking leaves it alone', async () => {
    const task = choices('a');
    const { run } = await execute([task], { subset: { limit: 20 } });
    const grown = await execute([task], { subset: { limit: 50 }, runId: run.id });
    expect(grown.model.asked).toHaveLength(30);
    expect(grown.run).toMatchObject({ id: run.id, summary: { tasks: { [task.id]: { seconds: expect.closeTo(5) } } } });

    const smaller = await execute([task], { subset: { limit: 10 }, runId: run.id });
    expect(smaller.model.asked).toHaveLength(0);
    expect(await samplesOf(smaller, task)).toHaveLength(10);
    expect(await samplesOf(grown, task)).toHaveLength(50);
  });

  test('a grown run stays its shard, and stays marked as sequential', async () => {
    const [task, kept] = [choices('a'), { shard: { index: 3, count: 3 }, untilDecided: true }];
    const { run } = await execute([task], { subset: { limit: 30, ...kept } });
    for (const [factor, n] of [
      [2, 20],
      [Infinity, 66],
    ]) {
      const grown = await execute([task], { subset: withMoreItems(run.summary, factor), runId: run.id });
      expect(grown.run).toMatchObject({
        id: run.id,
        summary: { recipe: { subset: kept }, tasks: { [task.id]: { n } } },
      });
    }
    expect(withSeconds(run.summary, 60)).toEqual({ seed: 0, seconds: 60, ...kept });
  });

  test("a journal's batches resume a run in an empty browser, even if written twice", async () => {
    const task = choices('a');
    const { events } = await execute([task], { subset: { limit: 40 } });
    const journal = JSON.parse(JSON.stringify(ofType(events, 'samples').map(({ batch }) => batch)));
    await emptyStore();
    const resumed = await execute([task], { subset: { limit: 60 }, earlier: [...journal, ...journal] });
    expect(resumed.model.asked).toHaveLength(20);
    expect(new Set(idsOf(await samplesOf(resumed, task))).size).toBe(60);
  });

  const files = { 'model.safetensors': 'a', 'tokenizer_config.json': 'b' };
  test.each([
    ['only the name', 0, { info: { name: 'other' } }],
    ['weights under the same name', 5, { info: { files: { ...files, 'model.safetensors': 'new' } } }],
    ['the dtype', 5, { info: { dtype: 'q4' } }],
    ['the device', 5, { runtime: { device: 'webgpu' } }],
    ['the template', 5, { info: { files: { ...files, 'tokenizer_config.json': 'new' } } }],
    ['the token cap', 5, { settings: { maxNewTokens: 3 } }],
    ["the protocol's version, as for a new stop list", 5, { version: 2 }],
  ])('S15: changing %s scores %i of 5 items again', async (_, asked, { settings, version = 1, ...model }) => {
    const first = await execute([replies('a', { rows: 5 })]);
    const options = { settings, model: simulatedModel(model), runId: first.run.id };
    const second = await execute([replies('a', { rows: 5, version })], options);
    expect(second.model.asked).toHaveLength(asked);
    expect(await listRuns()).toHaveLength(asked === 0 ? 1 : 2);
  });

  test('a fresh run takes nothing from stored ones', async () => {
    await execute([choices('a', { rows: 5 })]);
    expect((await execute([choices('a', { rows: 5 })], { fresh: true })).model.asked).toHaveLength(5);
  });
});

describe('a time budget', () => {
  const costs = (table) => simulatedModel({ seconds: (prompt) => table[prompt[0]] });
  const countsOf = ({ summary }) => Object.values(summary.tasks).map(({ n }) => n);

  test('is shared by the root of the cost, and the next model gets the same items', async () => {
    const tasks = ['a', 'b', 'c'].map((name) => choices(name, { rows: 3000, subjects: name === 'b' ? 20 : 0 }));
    const { run, model } = await execute(tasks, { subset: { seconds: 300 }, model: costs({ a: 0.1, b: 0.4, c: 1.6 }) });
    expect(model.nowMs / 1000).toBeGreaterThan(295);
    expect(model.nowMs / 1000).toBeLessThan(305);
    // The best split of 300 seconds is 429, 214 and 107.
    countsOf(run).forEach((count, index) => expect(count / [429, 214, 107][index]).toBeCloseTo(1, 1));

    const next = await execute(tasks, {
      subset: sameItems(run.summary),
      model: simulatedModel({ info: { dtype: 'q4' } }),
    });
    expect(countsOf(next.run)).toEqual(countsOf(run));
  });

  test.each([2, 10, 30])('ends on time with generations of %i seconds each', async (seconds) => {
    const tasks = [replies('a'), replies('b'), choices('c', { rows: 3000 })];
    const model = simulatedModel({ seconds: (prompt) => (prompt[0] === 'c' ? 0.5 : seconds), steps: () => 100 });
    const { run } = await execute(tasks, { subset: { seconds: 300 }, model });
    expect(Math.abs(model.nowMs / 1000 - 300)).toBeLessThan(10);
    expect(countsOf(run)).toHaveLength(3);
    const [a, b, c] = countsOf(run);
    expect((a + b) * seconds + c * 0.5).toBeGreaterThan(270);
  });

  test('runs over only to give each task one item', async () => {
    const model = simulatedModel({ seconds: () => 8, steps: () => 20 });
    const { run } = await execute([replies('a'), replies('b'), replies('c')], { subset: { seconds: 5 }, model });
    expect(countsOf(run)).toEqual([1, 1, 1]);
    expect(run.status).toBe('finished');
  });

  test('ends early when the items run out', async () => {
    const { run, model } = await execute([choices('a', { rows: 30 })], { subset: { seconds: 300 } });
    expect(countsOf(run)).toEqual([30]);
    expect(model.nowMs).toBeCloseTo(3000);
  });

  test('counts the time of the run that it resumes', async () => {
    const task = choices('a', { rows: 3000 });
    const { run } = await execute([task], { subset: { seconds: 60 }, stopAfter: 300 });
    const resumed = await execute([task], { subset: { seconds: 60 }, runId: run.id });
    expect(resumed.run.summary.tasks[task.id].seconds).toBeCloseTo(60, 0);
  });

  test.each(['the page', 'a journal'])('once spent, lets %s retry failures and add a missing task', async (from) => {
    const [a, b] = ['a', 'b'].map((name) => choices(name, { rows: 3000 }));
    const absent = choices('b', { sources: () => [(files) => files.read({ url: 'https://data.test/b' })] });
    const order = seededOrder(await a.benchmark.sources[0](), 0);
    const failing = [19, 100, 400].map((place) => order[place].row);
    const before = (prompt) => {
      if (failing.includes(prompt)) throw new Error('Too large.');
    };
    const { run, events } = await execute([a, absent], { subset: { seconds: 60 }, model: simulatedModel({ before }) });
    const { n, outcomes } = run.summary.tasks[a.id];
    expect(outcomes.failed).toBe(3);
    const [stored] = await listRuns();
    expect(stored.missing).toEqual({ [b.id]: [{ name: 'data.test/b', url: 'https://data.test/b' }] });

    const resumed = await execute(
      [a, b],
      from === 'the page'
        ? { subset: withMissingTasks(run.summary), runId: run.id }
        : { subset: { seconds: 60 }, earlier: ofType(events, 'samples').map(({ batch }) => batch) },
    );
    expect(countsOf(resumed.run)).toEqual([n, n]);
    expect(resumed.run.summary.tasks[a.id].outcomes.failed).toBe(0);
  });

  test('leaves out an hour of sleep', async () => {
    let items = 0;
    const model = simulatedModel({ seconds: () => (++items === 700 ? 3600 : 0.1) });
    const { run } = await execute([choices('a', { rows: 5000 })], { subset: { seconds: 200 }, model });
    expect(countsOf(run)[0]).toBeGreaterThan(1750);
  });
});
