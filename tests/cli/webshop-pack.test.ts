import { mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { diskSource, makePackFile } from '../../src/cli/webshop-pack';
import { readPack } from '../../src/environments/webshop/catalogue';
import { importJob, packOf, TEA_SHOP, textSource } from '../support/webshop';

test('an import that fails late goes on from its checkpoint on disk, and leaves only the pack', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'webshop-pack-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const [path, out] = [join(folder, 'items_shuffle.json'), join(folder, 'pack.json.gz')];
  await writeFile(path, JSON.stringify(TEA_SHOP.listings));
  const job = importJob(TEA_SHOP, { sizes: { bestPerGoal: 5, sample: 5, thinning: 1, checkpoint: 1 } });
  const offsets = [];
  const products = {
    name: 'items_shuffle.json',
    open: (offset) => offsets.push(offset) && diskSource(path).open(offset),
  };

  const broken = { ...job.sources, products, attributes: textSource('cut.json', '{') };
  await expect(makePackFile(out, { ...job, sources: broken })).rejects.toThrow(/cut.json/);
  await makePackFile(out, { ...job, sources: { ...job.sources, products } });

  expect(offsets.at(-1)).toBe(`[${JSON.stringify(TEA_SHOP.listings[0])},`.length);
  expect(await readPack(new Blob([await readFile(out)]))).toEqual(await packOf(TEA_SHOP));
  expect((await readdir(folder)).sort()).toEqual(['items_shuffle.json', 'pack.json.gz']);
});
