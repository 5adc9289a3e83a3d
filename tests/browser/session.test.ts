import { afterEach, beforeEach, expect, test } from 'vitest';
import { launch } from '../support/browser';
import {
  addRunnerScript,
  eventsOf,
  expectEachOnce,
  run,
  runnerOf,
  samplesOf,
  sessionSite,
  untilFinished,
} from '../support/session';
import { WHOLE } from '../support/shared';
import { seededNumbers } from '../support/tiny-model';

const site = sessionSite();
let context;
beforeEach(async () => void (context = await launch()));
afterEach(() => context.close());

const openPage = () => site.open(context.pages()[0]);
const openTab = async () => site.open(await context.newPage());

const KILLS = WHOLE ? 20 : 8;

test(`a tab killed ${KILLS} times gives the unbroken result`, async () => {
  const random = seededNumbers(7);
  let runId;
  // Each tab may go a little further than the last, so that no machine runs out of items.
  const upTo = (kill) => ({ limit: 250 * (kill + 1) });
  for (let kill = 0; kill < KILLS; kill++) {
    const page = await openTab();
    await Promise.race([run(page, { runId, subset: upTo(kill) }), untilFinished(page, 1)]);
    if (!runId) {
      await expect.poll(() => page.evaluate(() => window.store.listRuns()), { timeout: 60_000 }).toHaveLength(1);
      runId = (await eventsOf(page, 'scores'))[0].run.id;
    }
    // Samples are written four times a second, so this falls before, in and after a write.
    await page.waitForTimeout(150 + 150 * random());
    await page.close();
  }
  const page = await openPage();
  const stored = await page.evaluate(() => window.store.listRuns());
  expect(stored).toMatchObject([{ id: runId }]);
  const subset = { limit: Object.values(stored[0].summary.tasks)[0].n + 100 };
  const resumed = await samplesOf(page, await run(page, { subset, runId }));
  expect(await page.evaluate(() => window.finished())).toBeLessThanOrEqual(100);

  const unbroken = await samplesOf(page, await run(page, { subset, fresh: true }));
  expect(resumed.map(({ id }) => id)).toEqual(unbroken.map(({ id }) => id));
  const gaps = resumed.map(({ loglikelihoods }, index) =>
    Math.abs(loglikelihoods[0] - unbroken[index].loglikelihoods[0]),
  );
  expect(Math.max(...gaps)).toBeLessThan(0.002);
});

test('R5: a model that fails to load leaves the next run working, and text streams', async () => {
  const page = await openPage();
  await expect(run(page, { model: 'broken', subset: { limit: 1 } })).rejects.toThrow(/layers\.2/);
  await expect(run(page, { task: 'no-such-task' })).rejects.toThrow('There is no task or suite');
  expect(await samplesOf(page, await run(page, { task: 'doubles.csv', subset: { limit: 40 } }))).toHaveLength(40);
  expect((await eventsOf(page, 'live'))[0].item.prompt).toContain('What is twice');
});

test('a worker that crashes, and then one that hangs, is replaced', async () => {
  const page = await openPage();
  await page.clock.install();
  const running = run(page, { model: 'slow' });
  await untilFinished(page, 1);
  await runnerOf(page).evaluate(() => reportError(new Error('Out of memory')));

  await page.waitForFunction(() => window.events.filter(({ stage }) => stage === 'scoring').length === 2);
  await runnerOf(page).evaluate(() => void setTimeout(close));
  await expect
    .poll(async () => (await page.clock.runFor(60_000), await eventsOf(page, 'notice')), { timeout: 60_000 })
    .toHaveLength(2);

  const before = await page.evaluate(() => window.finished());
  await untilFinished(page, before + 100);
  await page.evaluate(() => window.session.stop());
  const samples = await samplesOf(page, await running);
  expect(samples.length).toBeGreaterThan(before);
  expectEachOnce(samples, samples.length);
  const [crash, hang] = await eventsOf(page, 'notice');
  expect(crash.message).toMatch(/Out of memory.*smaller batches/);
  expect(hang.message).toMatch(/no answer.*smaller batches/);
});

test('a run can be stopped, and no other tab can take it while it goes on', async () => {
  const [page, other] = [await openPage(), await openTab()];
  const running = run(page, { model: 'slow' });
  await untilFinished(page, 1);
  const [{ run: record }] = await eventsOf(page, 'scores');
  await expect(run(other, { runId: record.id })).rejects.toThrow('another tab');
  await page.evaluate(() => window.session.stop());
  const stopped = await running;
  expect(stopped.status).toBe('unfinished');
  expect((await samplesOf(other, stopped)).length).toBeGreaterThan(0);
});

test('a run waits for the lock of a tab that is still closing', async () => {
  const page = await openPage();
  const { id } = await run(page, { subset: { limit: 1 } });
  await page.evaluate((id) => {
    const { locks } = navigator;
    const request = locks.request.bind(locks);
    void request(`pocket-eval run ${id}`, () => {
      return new Promise((release) => (locks.request = (...values) => request(...values).finally(release)));
    });
  }, id);
  expect(await run(page, { subset: { limit: 2 }, runId: id })).toMatchObject({ id, status: 'finished' });
});

test('R8: with storage denied, a run can be grown and exported', async () => {
  const deny = 'IDBFactory.prototype.open = () => { throw new DOMException("Denied.", "SecurityError"); };';
  await context.addInitScript(deny);
  await addRunnerScript(context, deny);
  const page = await openPage();
  const { id } = await run(page, { subset: { limit: 20 } });
  const grown = await run(page, { subset: { limit: 50 }, runId: id });
  expect(grown).toMatchObject({ id, inMemory: true });
  expectEachOnce(await samplesOf(page, grown), 50);
  expect((await eventsOf(page, 'notice'))[0].message).toMatch(/goes on in memory/);
});

test('two prepared models race on the same items without loading again', async () => {
  const page = await openPage();
  const { runs, stages } = await page.evaluate(async () => {
    const stages = [];
    const lanes = ['one', 'two'].map(async (model) => {
      const session = new window.Session();
      const request = await window.request({ model, subset: { seconds: 0.5 }, threads: 1 });
      await session.prepare(request);
      return session.run(request, ({ stage }) => stage && stages.push(stage));
    });
    return { runs: await Promise.all(lanes), stages };
  });
  expect(new Set(stages)).toEqual(new Set(['reading-data', 'scoring']));
  const [[one], [two]] = [await samplesOf(page, runs[0]), await samplesOf(page, runs[1])];
  expect(one.id).toBe(two.id);
  expect(one.loglikelihoods).not.toEqual(two.loglikelihoods);
});

/** What the worker's JavaScript holds after a collection. Playwright has no DevTools session for a worker. */
async function workerHeapBytes(page) {
  const devtools = await context.newCDPSession(page);
  const { targetInfos } = await devtools.send('Target.getTargets');
  const { targetId } = targetInfos.find(({ type, url }) => type === 'worker' && url.includes('runner'));
  const { sessionId } = await devtools.send('Target.attachToTarget', { targetId });
  const send = (id, method) =>
    new Promise((resolve, reject) => {
      devtools.on('Target.receivedMessageFromTarget', ({ message }) => {
        const reply = JSON.parse(message);
        if (reply.id === id) (reply.error ? reject : resolve)(reply.error ?? reply.result);
      });
      devtools.send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id, method }) }).catch(reject);
    });
  await send(1, 'HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = await send(2, 'Runtime.getHeapUsage');
  return usedSize + backingStorageSize;
}

test("the worker's heap stays flat over 5,000 items", async () => {
  const page = await openPage();
  // The engine keeps up to 24 MB of prefixes, which a tiny model would not fill. Repeated questions add none.
  const running = run(page, { task: 'repeats.csv' });
  await untilFinished(page, 1);
  const early = await workerHeapBytes(page);
  await untilFinished(page, 5000);
  const late = await workerHeapBytes(page);
  await running;
  expect(early).toBeGreaterThan(1e6);
  expect(late - early).toBeLessThan(5e6);
});
