import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Command } from 'commander';
import { catalogueSources, webshop } from '../../benchmarks/evosteer/webshop';
import { firstSource } from '../../benchmarks/rows';
import type { DataFiles, RemoteFile } from '../../core/benchmark';
import { UserError } from '../../core/errors';
import type { ImportJob, ImportProgress } from '../../environments/webshop/import';
import { mirrorPathOf } from '../../files/mirror';
import { remoteSource } from '../../files/stream';
import { toJson } from '../../results/export/json';
import { formatCount } from '../../results/format';
import { importOutcomes } from '../../results/webshop-outcomes';
import { fileAt, requireFile, requireWritable } from '../disk';
import { hubFetch, hubToken } from '../hub-cache';
import { wholeNumber } from '../options';
import { report } from '../report';
import { readMirror, Sources } from '../sources';
import { print, showStatus } from '../terminal';
import { diskSource, makePackFile } from '../webshop-pack';

const MIRROR = ['--mirror <folder|url>', 'take every file from here, and ask nothing of the original hosts'] as const;

interface PackOptions {
  out: string;
  from?: string;
  mirror?: string;
  seed: number;
}

export function register(program: Command): void {
  const command = program.command('webshop').description("make WebShop's catalogue pack, or import official outcomes");
  command
    .command('pack')
    .description('reduce the official catalogue to a pack; run it again to go on after an interruption')
    .requiredOption('--out <file>', 'where to write the pack, such as webshop-pack.json.gz')
    .option('--from <folder>', 'read items_shuffle.json, items_ins_v2.json and items_human_ins.json from here')
    .option('--seed <n>', 'of the sample and the price caps', wholeNumber(0), 0)
    .option(...MIRROR)
    .action(pack);
  command
    .command('outcomes')
    .description("make a result of the official environment's rewards")
    .argument('<outcomes.jsonl>', 'JSON lines of goal_index and reward')
    .option('--out <file>', 'write the result as JSON')
    .option(...MIRROR)
    .action(async (path: string, { out, mirror }: { out?: string; mirror?: string }) => {
      if (out) await requireWritable(out);
      await report(toJson(await importOutcomes(await fileAt(path), await dataFiles(mirror))), out);
    });
}

async function pack(options: PackOptions): Promise<void> {
  const { out, seed, mirror } = options;
  await requireWritable(out);
  const sources = await openCatalogue(options);
  const goals = await firstSource(webshop.title, webshop.sources, await dataFiles(mirror));
  const { products, corpus } = await makePackFile(out, { goals, sources, seed, onProgress });
  print(`Wrote ${out}: ${formatCount(products.length)} of ${formatCount(corpus.products)} products.`);
  print(`Use it with --file webshop=${out}`);
}

async function openCatalogue({ from, mirror, out }: PackOptions): Promise<ImportJob['sources']> {
  const { folder, url } = (await readMirror(mirror)) ?? {};
  const pathOf = (file: RemoteFile, name: string): string | undefined =>
    from ? join(from, name) : folder && join(folder, mirrorPathOf(file.url));
  // The last of the files is read only after the long pass, so all are looked for now.
  for (const path of Object.values(catalogueSources(pathOf))) {
    if (path && (await requireFile(path)) === resolve(out)) {
      throw new UserError(`${out} is one of the catalogue's own files. Choose another --out.`);
    }
  }
  const token = await hubToken();
  return catalogueSources((file, name) => {
    const path = pathOf(file, name);
    return path ? diskSource(path) : remoteSource(file, { mirror: url, token }, { fetch: hubFetch });
  });
}

async function dataFiles(mirror: string | undefined): Promise<DataFiles> {
  // Ctrl-C simply ends the process, as the checkpoint on disk is always whole.
  const sources = await Sources.open(mirror, new AbortController().signal);
  return { read: async (file) => readFile(await sources.pathOfData(file)), supplied: () => undefined };
}

function onProgress({ file, loadedBytes, totalBytes }: ImportProgress): void {
  const total = totalBytes ? ` of ${formatCount(totalBytes / 1e6)}` : '';
  showStatus(`Reading ${file}`, `${formatCount(loadedBytes / 1e6)}${total} MB`);
}
