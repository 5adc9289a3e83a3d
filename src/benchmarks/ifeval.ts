import * as v from 'valibot';
import type { Benchmark, RemoteFile, Source } from '../core/benchmark';
import type { Instruction } from '../scoring/ifeval';
import { jsonLines } from './formats';
import { githubRepo, hubDataset } from './hosts';
import { Integer, readRows } from './rows';

export interface IfevalRow {
  prompt: string;
  instructions: Instruction[];
}

const hub = hubDataset('google/IFEval', '966cd89545d6b6acfd7638bc708b98261ca58e84');
const HUB_FILE = hub('ifeval_input_data.jsonl', {
  sha256: '6a85310ca8ce15eff755aa08a3a4ff931c7e273e7515ebb3c492ea85fd8288f2',
  sizeBytes: 207_111,
});

/** The same checks as the Hub's file, with the wording of one prompt (key 2785) corrected. */
const GITHUB_FILES = [
  githubRepo('google-research/google-research', '26d8ccdab6fec61b5c83ad6327ea8bda9e580288'),
  githubRepo('josejg/instruction_following_eval', '0c495b2f95155e8b10acb919ae283bfb4d5be6e2'),
].map((repository) =>
  repository('instruction_following_eval/data/input_data.jsonl', {
    sha256: '67ffeee0fcb87c317c5b08a2de85557b4a7e96ada6178aa645b4954fe4b53d49',
  }),
);

const Line = v.object({
  key: Integer,
  prompt: v.string(),
  instruction_id_list: v.pipe(v.array(v.string()), v.nonEmpty()),
  kwargs: v.array(v.record(v.string(), v.unknown())),
});

function source(file: RemoteFile): Source<IfevalRow> {
  return async (files) => {
    const lines = await readRows(files, file, jsonLines, Line);
    return lines.map(({ key, prompt, instruction_id_list, kwargs }) => ({
      id: String(key),
      row: { prompt, instructions: instruction_id_list.map((id, index) => ({ id, kwargs: kwargs[index] })) },
    }));
  };
}

export const ifeval: Benchmark<IfevalRow> = {
  id: 'ifeval/train',
  title: 'IFEval',
  split: 'train',
  expectedRows: 541,
  order: 'seeded',
  licence: 'Apache-2.0',
  citation: 'Zhou et al., Instruction-Following Evaluation for Large Language Models, 2023 (arXiv:2311.07911)',
  homepage: 'https://huggingface.co/datasets/google/IFEval',
  sources: [HUB_FILE, ...GITHUB_FILES].map(source),
};
