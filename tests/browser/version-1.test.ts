import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { downloadFrom } from '../support/app';
import { launch, serveApp } from '../support/browser';

// What the app had stored after two runs, less the bytes of the model's files. Never write it again.
const DUMP = readFileSync(new URL('../fixtures/v1/databases.json', import.meta.url), 'utf8');

/** Runs in the page, and knows nothing of today's schema. */
async function restore(dump) {
  const revive = (_, value) => (value?.$file ? new File([value.text], value.$file, { type: value.type }) : value);
  for (const [name, { version, stores }] of Object.entries(JSON.parse(dump, revive))) {
    const opening = indexedDB.open(name, version);
    opening.onupgradeneeded = () => {
      for (const [storeName, { keyPath, indexes, records }] of Object.entries(stores)) {
        const store = opening.result.createObjectStore(storeName, { keyPath });
        for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
        for (const [key, value] of records) store.add(value, keyPath ? undefined : key);
      }
    };
    await new Promise((onsuccess, onerror) => Object.assign(opening, { onsuccess, onerror }));
    opening.result.close();
  }
}

test('databases of version 1 open, with their runs whole, their questions, and files that can be deleted', async () => {
  const [app, context] = await Promise.all([serveApp(), launch()]);
  onTestFinished(() => context.close().then(app.close));
  const [page] = context.pages();
  const seeText = (text) => page.getByText(text).first().waitFor();
  await page.goto(`${app.url}icon.svg`);
  await page.evaluate(restore, DUMP);

  const { runs, samples } = JSON.parse(DUMP)['pocket-eval'].stores;
  expect(runs.records).toHaveLength(2);
  for (const [id, { run }] of runs.records) {
    const { recipe, model, tasks } = run.summary;
    const [[task, { score, n }]] = Object.entries(tasks);
    const saved = samples.records.filter(([[runId]]) => runId === id).map(([, { sample }]) => sample);
    await page.goto(`${app.url}#/samples/${id}`);
    await seeText(`${n} of ${n} samples`);
    await page.goto(`${app.url}#/result/${id}`);
    const opened = JSON.parse(await downloadFrom(page, 'Download JSON'));
    expect(opened).toMatchObject({ recipe, model, tasks: { [task]: { score, samples: saved } } });
  }

  await page.goto(`${app.url}#/runs`);
  for (const text of ['sums · Accuracy', 'Starter · Accuracy', 'lab/tiny 113 kB', 'Questions ready to run (2)']) {
    await seeText(text);
  }
  const model = page.getByRole('listitem').filter({ hasText: '113 kB' });
  await model.getByRole('button', { name: 'Delete' }).click();
  await page.getByRole('button', { name: 'Yes, delete' }).click();
  await model.waitFor({ state: 'detached' });
  await page.goto(`${app.url}#/new`);
  await seeText('Your own 3 questions');
});
