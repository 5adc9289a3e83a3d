import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { RuntimeLost } from '../../src/engine/types';
import { digestOf } from '../../src/run/digest';
import { listRuns, readResult } from '../../src/store';
import { newRunId } from '../../src/store/runs';
import { Supervisor } from '../../src/ui/session/supervisor';
import { choices, emptyStore, execute, noFiles, ofType, recipeOf, replies, simulatedModel } from './harness';

beforeEach(emptyStore);
afterEach(() => vi.restoreAllMocks());

const failing = (before) => simulatedModel({ before });
const fail = (error) => {
  throw error;
};
const supervisorOf = (tasks, events = []) =>
  new Supervisor({ recipe: recipeOf(tasks) }, { newRunId: newRunId(), batchScale: 1 }, (event) => events.push(event));

/** One worker's life under a supervisor. */
const under = (supervisor, tasks, model) =>
  execute(tasks, {
    model,
    attempt: supervisor.attempt,
    earlier: supervisor.request.earlier,
    onEvent: (event) => supervisor.hear(event),
  });

/** Restarts as a session does. */
async function supervised(tasks, newModel) {
  const events = [];
  const supervisor = supervisorOf(tasks, events);
  for (;;) {
    try {
      const { stored } = await under(supervisor, tasks, newModel());
      return { run: await supervisor.settle(stored), events, supervisor };
    } catch (error) {
      if (!(error instanceof RuntimeLost)) throw error;
      supervisor.planRestart(error.message);
    }
  }
}

test('an item that fails in a batch is retried alone', async () => {
  const model = failing((prompt, company) => prompt === 'a 7' && company > 0 && fail(new Error('Too large.')));
  const { run } = await execute([choices('a')], { model });
  expect(model.asked.filter((prompt) => prompt === 'a 7')).toHaveLength(2);
  expect(run.summary.tasks['test/a'].outcomes).toMatchObject({ answered: 200, failed: 0 });
});

test('an item that fails twice is recorded as failed, and a resume tries it again', async () => {
  const model = failing((prompt) => prompt === 'a 7' && fail(new Error('Too large.')));
  const { run } = await execute([choices('a')], { model });
  const { samples } = (await readResult(run.id)).tasks['test/a'];
  expect(samples.find(({ id }) => id === '7')).toMatchObject({ outcome: 'failed', score: null, detail: 'Too large.' });

  const resumed = await execute([choices('a')], { runId: run.id });
  expect(resumed.model.asked).toEqual(['a 7']);
  expect(resumed.run.summary.tasks['test/a'].outcomes.failed).toBe(0);
});

test('R1: a model that gives NaN gets no score', async () => {
  const model = {
    ...simulatedModel(),
    loglikelihood: async (requests) => requests.map(() => ({ loglikelihood: NaN })),
  };
  await expect(execute([choices('a')], { model })).rejects.toThrow(/No item of a could be scored.*NaN/);
  expect((await listRuns()).flatMap(({ summary }) => Object.keys(summary.tasks))).toEqual([]);
});

test('a program that times out beside a busy model is run again alone', async () => {
  const statuses = ['timed-out', 'passed', 'passed'];
  const python = { run: async () => ({ status: statuses.shift() }) };
  const run = async (_, context) => ({
    outcome: 'answered',
    metrics: { exact_match: Number((await context.python.run({})).status === 'passed') },
  });
  const { summary } = (await execute([replies('a', { rows: 2, run })], { python })).run;
  expect(summary.tasks['test/a'].score.value).toBe(1);
});

test('a missing benchmark is named while the others finish, and its dropped file completes the run', async () => {
  // One JSON line is what `digestOf` hashes.
  const file = { url: 'https://data.test/set/test.json', sha256: digestOf(['right']) };
  const tasks = [choices('a'), choices('b', { sources: (items) => [(files) => files.read(file).then(() => items)] })];
  const { run, events } = await execute(tasks, { subset: { limit: 10 } });
  const [{ problem }] = ofType(events, 'problem');
  expect(problem).toMatchObject({ task: 'test/b', message: 'The host is down.', missing: [{ url: file.url }] });
  expect(Object.keys(run.summary.tasks)).toEqual(['test/a']);

  const withFile = (text) => ({
    subset: { limit: 10 },
    runId: run.id,
    files: { ...noFiles, supplied: (name) => (name === problem.missing[0].name ? new Blob([text]) : undefined) },
  });
  expect((await execute(tasks, withFile('"wrong"\n'))).run.problems['test/b']).toMatch(/checksum/);
  const completed = await execute(tasks, withFile('"right"\n'));
  expect(completed.run).toMatchObject({ id: run.id, problems: {} });
  expect(completed.model.asked.map((prompt) => prompt[0]).join('')).toBe('b'.repeat(10));
});

test('R4: after the device is lost at item 5 of 10, four are kept and each counts once', async () => {
  const tasks = [choices('a', { rows: 10 })];
  let answers = 0;
  const models = [failing(() => ++answers >= 5 && fail(new RuntimeLost('The GPU was lost.'))), simulatedModel()];
  const [, second] = models;
  const { run, events, supervisor } = await supervised(tasks, () => models.shift());
  expect(second.asked).toHaveLength(6);
  expect(ofType(events, 'samples').flatMap(({ batch }) => batch.samples)).toHaveLength(10);
  expect((await readResult(run.id)).tasks['test/a'].outcomes.answered).toBe(10);
  expect(ofType(events, 'notice')[0].message).toMatch(/GPU was lost.*smaller batches/);
  expect(supervisor.attempt.batchScale).toBe(0.5);
  expect(await listRuns()).toHaveLength(1);
});

test('an item that kills every worker is found and recorded as failed', async () => {
  const newModel = () => failing((prompt) => prompt === 'a 7' && fail(new RuntimeLost('Memory ran out.')));
  const { run } = await supervised([choices('a')], newModel);
  expect(run.summary.tasks['test/a'].outcomes).toMatchObject({ answered: 199, failed: 1 });
});

test('restarts that get nowhere end in a message', async () => {
  const newModel = () => failing(() => fail(new RuntimeLost('Memory ran out.')));
  await expect(supervised([choices('a')], newModel)).rejects.toThrow('Memory ran out. Restarting did not help.');
});

test.each(['building', 'checking'])(
  'R12: a stall in %s is tried again on one thread, and a restart keeps the device',
  (stage) => {
    const supervisor = supervisorOf([choices('a')]);
    supervisor.hear({ type: 'stage', stage });
    supervisor.planRestart('No answer.');
    expect(supervisor.request.threads).toBe(1);
    supervisor.hear({ type: 'model', runtime: { device: 'webgpu' } });
    expect(supervisor.attempt.device).toBe('webgpu');
  },
);

test.each([0, 30])(
  'R8: with storage full after %i writes, the run goes on, survives a crash and exports',
  async (room) => {
    const { put } = IDBObjectStore.prototype;
    let writes = 0;
    vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(function (...values) {
      return ++writes > room ? fail(new DOMException('Full.', 'QuotaExceededError')) : put.apply(this, values);
    });
    let answers = 0;
    const model = () => failing(() => ++answers === 100 && fail(new RuntimeLost('The GPU was lost.')));
    const { run, events } = await supervised([choices('a')], model);
    expect(run.inMemory).toBe(true);
    expect(answers).toBeLessThan(215);
    expect(ofType(events, 'notice')[0].message).toMatch(/storage is full|GPU was lost/);
    expect(new Set((await readResult(run.id)).tasks['test/a'].samples.map(({ id }) => id)).size).toBe(200);
    expect(await listRuns()).toEqual([run]);
  },
);

test('storage that is cleared during a run loses no score', async () => {
  const task = choices('a', { rows: 600 });
  const unbroken = (await execute([task])).run.summary.tasks[task.id];
  await emptyStore();
  let answers = 0;
  const { run, events } = await execute([task], { model: failing(() => ++answers === 100 && void emptyStore()) });
  const { samples, score } = (await readResult(run.id)).tasks[task.id];
  expect(score).toEqual(unbroken.score);
  expect(samples).toHaveLength(600);
  expect(ofType(events, 'notice')[0].message).toMatch(/cleared/);
});
