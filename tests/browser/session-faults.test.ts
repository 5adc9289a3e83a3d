import { expect, onTestFinished, test } from 'vitest';
import { launch } from '../support/browser';
import { openPlainTab } from '../support/plain-tab';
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

const PATIENT = { timeout: 60_000 };
const HOUR_MS = 3_600_000;
const site = sessionSite();

async function openPage({ webgpu = false, runnerScript = undefined } = {}) {
  const context = await launch({ webgpu });
  onTestFinished(() => context.close());
  if (runnerScript) await addRunnerScript(context, `(${runnerScript})()`);
  return site.open(context.pages()[0]);
}

const noticesOf = async (page) => (await eventsOf(page, 'notice')).map(({ message }) => message);
const untilMore = async (page) => untilFinished(page, 1 + (await page.evaluate(() => window.finished())));
const stop = (page) => page.evaluate(() => window.session.stop());

async function toStorage(page, command, values) {
  const devtools = await page.context().newCDPSession(page);
  return devtools.send(`Storage.${command}`, { origin: new URL(page.url()).origin, ...values });
}

test('R4: a lost GPU is replaced by the GPU with smaller batches, and never by the CPU', async () => {
  // Once the worker is doomed, its device is destroyed in the call that follows its next samples.
  const runnerScript = () => {
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = async function (options) {
      return (self.device = await requestDevice.call(this, options));
    };
    const { submit } = GPUQueue.prototype;
    GPUQueue.prototype.submit = function (commands) {
      submit.call(this, commands);
      if (self.doomed && self.hasSamples) self.device.destroy();
    };
    const post = self.postMessage;
    self.postMessage = (message, ...rest) => {
      self.hasSamples ||= self.doomed && message.event?.type === 'samples';
      post(message, ...rest);
    };
  };
  const page = await openPage({ webgpu: true, runnerScript });
  const options = { model: 'two', settings: { device: 'webgpu' }, subset: { limit: 10 } };
  async function runDoomed(more) {
    await page.evaluate(async (options) => window.session.prepare(await window.request(options)), options);
    await runnerOf(page).evaluate(() => (self.doomed = true));
    return run(page, { ...options, ...more });
  }

  const survived = await runDoomed({});
  expect(await noticesOf(page)).toEqual([expect.stringMatching(/GPU was lost.*smaller batches/)]);
  expect((await eventsOf(page, 'model')).map(({ runtime }) => runtime.device)).toEqual(['webgpu', 'webgpu']);
  expect(await page.evaluate(() => window.finished())).toBe(10);
  const samples = await samplesOf(page, survived);
  expectEachOnce(samples, 10);

  await addRunnerScript(page.context(), 'GPU.prototype.requestAdapter = async () => null');
  await expect(runDoomed({ runId: survived.id, subset: { limit: 20 } })).rejects.toThrow(/GPU did not come back/);
  expect(await page.evaluate(() => window.store.listRuns())).toMatchObject([
    { id: survived.id, status: 'unfinished', summary: { runtime: { device: 'webgpu' } } },
  ]);

  const onCpu = await samplesOf(page, await run(page, { ...options, settings: {} }));
  const closeTo = (value) => expect.closeTo(value, 3);
  expect(samples).toMatchObject(
    onCpu.map(({ id, loglikelihoods }) => ({ id, loglikelihoods: loglikelihoods.map(closeTo) })),
  );
});

test('R12: an isolated page without shared memory runs on one thread', async () => {
  const page = await openPage({ runnerScript: () => delete self.SharedArrayBuffer });
  expect((await run(page, { subset: { limit: 1 } })).summary.runtime.threads).toBe(1);
});

test('storage that is evicted during a run loses no score', async () => {
  const page = await openPage();
  const running = run(page, { model: 'slow' });
  await untilFinished(page, 100);
  // Chromium aborts a connection that is opened while it clears storage, but only when the timing is right.
  await runnerOf(page).evaluate(() => {
    indexedDB.open = () => {
      delete indexedDB.open;
      throw new DOMException('The connection was closed.', 'AbortError');
    };
  });
  await toStorage(page, 'clearDataForOrigin', { storageTypes: 'indexeddb' });
  await untilMore(page);
  await stop(page);
  const stopped = await running;
  const samples = await samplesOf(page, stopped);
  expect(samples.length).toBeGreaterThan(100);
  expectEachOnce(samples, samples.length);
  expect(await noticesOf(page)).toEqual([expect.stringMatching(/cleared during the run/)]);
  expect(stopped.inMemory).toBeUndefined();
});

test('R8: storage that fills during a run leaves it whole in memory', async () => {
  const page = await openPage();
  await toStorage(page, 'overrideQuotaForOrigin', { quotaSize: 300_000 });
  const full = await run(page, { subset: { limit: 1500 } });
  expect(full).toMatchObject({ status: 'finished', inMemory: true });
  expect(await noticesOf(page)).toEqual([expect.stringMatching(/goes on in memory/)]);
  const samples = await samplesOf(page, full);
  expectEachOnce(samples, 1500);
  expect(samples.every(({ contexts, prompt }) => contexts ?? prompt)).toBe(true);

  await page.reload();
  const kept = await samplesOf(page, full);
  expect(kept.length).toBeGreaterThan(0);
  expect(kept).toEqual(samples.slice(0, kept.length));
});

test("an hour's sleep neither uses up five minutes nor wakes the watchdog", async () => {
  const page = await openPage();
  await page.clock.install();
  const running = run(page, { model: 'slow', subset: { seconds: 300 } });
  await untilFinished(page, 1);
  await runnerOf(page).evaluate((sleptMs) => {
    for (const clock of [performance, Date]) {
      const now = clock.now.bind(clock);
      clock.now = () => now() + sleptMs;
    }
  }, HOUR_MS);
  await page.clock.fastForward(HOUR_MS);
  await untilMore(page);
  await untilMore(page);
  await stop(page);
  const { status, summary } = await running;
  expect(status).toBe('unfinished');
  expect(Object.values(summary.tasks)[0].seconds).toBeLessThan(300);
  expect(await noticesOf(page)).toEqual([]);
});

test('a hidden tab goes on, and holds the wake lock again when it is shown', async () => {
  const tab = await openPlainTab(site.url());
  const until = (code) => expect.poll(() => tab.evaluate(code), PATIENT);
  await until(() => Boolean(window.run)).toBe(true);
  await tab.evaluate(() => {
    const request = navigator.wakeLock.request.bind(navigator.wakeLock);
    window.sentinels = [];
    navigator.wakeLock.request = (type) => request(type).then((held) => (window.sentinels.push(held), held));
    void window.run({ model: 'slow' });
  });
  const state = () => [
    document.visibilityState,
    ...window.sentinels.map((lock) => (lock.released ? 'released' : 'held')),
  ];
  await until(state).toEqual(['visible', 'held']);

  await tab.hide();
  await until(state).toEqual(['hidden', 'released']);
  const finished = () => window.finished();
  await until(finished).toBeGreaterThan(100 + (await tab.evaluate(finished)));

  await tab.show();
  await until(state).toEqual(['visible', 'released', 'held']);
  await tab.evaluate(() => window.session.stop());
  await until(state).toEqual(['visible', 'released', 'released']);
});

test('a run reads no more records beside 200 stored runs than beside none', async () => {
  const countReads = () => {
    self.recordsRead = 0;
    for (const { prototype } of [IDBObjectStore, IDBIndex]) {
      for (const name of ['get', 'getKey', 'getAll', 'getAllKeys', 'openCursor', 'openKeyCursor']) {
        const read = prototype[name];
        prototype[name] = function (...values) {
          const request = read.apply(this, values);
          request.addEventListener(
            'success',
            () => (self.recordsRead += name.startsWith('getAll') ? request.result.length : 1),
          );
          return request;
        };
      }
    }
  };
  const page = await openPage({ runnerScript: countReads });
  await page.evaluate(countReads);
  const take = () => [self.recordsRead, (self.recordsRead = 0)][0];
  async function measure() {
    const counts = () => Promise.all([page.evaluate(take), runnerOf(page).evaluate(take)]);
    await counts();
    const { id } = await run(page, { subset: { limit: 200 } });
    const [inPage, inWorker] = await counts();
    await page.evaluate((id) => window.store.deleteRun(id), id);
    return inPage + inWorker;
  }

  const { id } = await run(page, { model: 'two', subset: { limit: 5 } });
  const other = await page.evaluate(
    async (id) => [await window.store.readRun(id), await window.store.readResult(id)],
    id,
  );
  await page.evaluate((id) => window.store.deleteRun(id), id);
  await page.evaluate(async () => window.session.prepare(await window.request({})));
  const besideNone = await measure();
  await page.evaluate(async ([record, { tasks }]) => {
    const [[task, { samples }]] = Object.entries(tasks);
    const batch = { task, seconds: 1, samples: samples.map((sample, position) => ({ position, sample })) };
    const ids = Array.from({ length: 200 }, (_, copy) => `copy ${copy}`);
    await Promise.all(ids.map((id) => window.saveRun(id, [batch], { ...record, id })));
  }, other);
  expect(besideNone).toBeGreaterThan(0);
  expect(await measure()).toBe(besideNone);
  expect(await page.evaluate(async () => (await window.store.listRuns()).length)).toBe(200);
});
