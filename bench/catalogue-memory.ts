/** Imports a made-up WebShop catalogue of 1 GB from disk, and fails if the process ever holds 500 MB. */

import { createWriteStream } from 'node:fs';
import { mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { catalogueSources } from '../src/benchmarks/evosteer/webshop';
import { diskSource, makePackFile } from '../src/cli/webshop-pack';
import { madeUpAsin, madeUpListing } from './made-up-catalogue';

const PRODUCTS = 224_000;
const LIMIT_MB = 500;

const folder = await mkdtemp(join(tmpdir(), 'pocket-eval-catalogue-'));

function writeJson(name: string, brackets: string, count: number, member: (index: number) => string): Promise<void> {
  function* pieces(): Iterable<string> {
    for (let index = 0; index < count; index++) yield (index > 0 ? ', ' : brackets[0]) + member(index);
    yield brackets[1];
  }
  return pipeline(pieces(), createWriteStream(join(folder, name)));
}

try {
  const goals = Array.from({ length: 128 }, (_, index) => {
    const { asin, name } = madeUpListing(index * Math.floor(PRODUCTS / 128));
    return { id: String(index), row: { asin, instruction: name, instruction_position: 0 } };
  });
  const wishes = JSON.stringify([{ instruction_attributes: ['long lasting'], instruction_options: [] }]);
  await writeJson('items_human_ins.json', '{}', goals.length, (index) => `"${goals[index].row.asin}": ${wishes}`);
  await writeJson('items_shuffle.json', '[]', PRODUCTS, (index) => JSON.stringify(madeUpListing(index)));
  await writeJson(
    'items_ins_v2.json',
    '{}',
    PRODUCTS,
    (index) => `"${madeUpAsin(index)}": {"attributes": ["long lasting"]}`,
  );

  const out = join(folder, 'pack.json.gz');
  const sources = catalogueSources((_file, name) => diskSource(join(folder, name)));
  const pack = await makePackFile(out, { goals, sources, seed: 0, onProgress: () => {} });

  const peakMb = Math.round((process.resourceUsage().maxRSS * 1024) / 1e6);
  const megabytes = async (path: string): Promise<number> => Math.round((await stat(path)).size / 1e6);
  console.log(`Read ${pack.corpus.products} products in ${await megabytes(join(folder, 'items_shuffle.json'))} MB.`);
  console.log(`Kept ${pack.products.length} in ${await megabytes(out)} MB. Peak resident memory: ${peakMb} MB.`);
  if (peakMb >= LIMIT_MB) process.exitCode = 1;
} finally {
  await rm(folder, { recursive: true });
}
