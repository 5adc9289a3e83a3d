import * as v from 'valibot';
import type { Benchmark, DataFiles, RemoteFile, Source } from '../core/benchmark';
import { strip } from '../scoring/python-text';
import { BBH_DIGESTS } from './bbh-digests';
import { decodeText, type Format, parquet } from './formats';
import { githubRepo, hubDataset } from './hosts';
import { numberRows, readRows } from './rows';

const authors = githubRepo('suzgunmirac/BIG-Bench-Hard', '9ee07bd481feebf959a6b59d61ea57bdcf30964d');
const hubCopy = hubDataset('lukaemon/bbh', '982bb89fd79532a8ac676a61fc42eb1aeec63f99');

const Example = v.object({ input: v.string(), target: v.string() });

export interface BbhRow extends v.InferOutput<typeof Example> {
  /** The task's description and three worked examples. */
  shots: string;
}

const examplesJson: Format = (bytes) => (JSON.parse(decodeText(bytes)) as { examples: unknown[] }).examples;

async function readShots(files: DataFiles, task: string): Promise<string> {
  const bytes = await files.read(authors(`cot-prompts/${task}.txt`, { sha256: BBH_DIGESTS[task].shots }));
  // The first two lines are a canary and a rule.
  return strip(decodeText(bytes).split('\n').slice(2).join('\n'));
}

/** Only the authors publish the shots, so every source takes them from there. */
function source(examplesOf: (task: string) => RemoteFile, format: Format): Source<BbhRow> {
  return async (files) => {
    const tasks = Object.keys(BBH_DIGESTS).map(async (task) => {
      const [examples, shots] = await Promise.all([
        readRows(files, examplesOf(task), format, Example),
        readShots(files, task),
      ]);
      const rows = examples.map((example) => ({ ...example, shots }));
      return numberRows(rows, task);
    });
    return (await Promise.all(tasks)).flat();
  };
}

export const bbh: Benchmark<BbhRow> = {
  id: 'bbh/test',
  title: 'BBH',
  split: 'test',
  expectedRows: 6511,
  order: 'seeded',
  licence: 'MIT',
  citation:
    'Suzgun et al., Challenging BIG-Bench Tasks and Whether Chain-of-Thought Can Solve Them, 2022 (arXiv:2210.09261)',
  homepage: 'https://github.com/suzgunmirac/BIG-Bench-Hard',
  sources: [
    source((task) => authors(`bbh/${task}.json`, { sha256: BBH_DIGESTS[task].examples }), examplesJson),
    source((task) => hubCopy(`${task}/test-00000-of-00001.parquet`), parquet),
  ],
};
