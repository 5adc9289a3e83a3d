import * as v from 'valibot';
import type { Benchmark } from '../core/benchmark';
import { jsonLines } from './formats';
import { githubRepo, hubDataset } from './hosts';
import { fileSource } from './rows';

const hub = hubDataset('EleutherAI/lambada_openai', '900124bf3b8235c6daf21033af9948b3f07346c4');
const copy = githubRepo('cybertronai/bflm', '620fff70127e0a7c741ee229ed2e33e25dd5185a');
const PROOF = { sha256: '4aa8d02cd17c719165fc8a7887fddd641f43fcafa4b1c806ca8abc31fabdb226', sizeBytes: 1_819_752 };

const Row = v.object({ text: v.pipe(v.string(), v.includes(' ')) });

export const lambada: Benchmark<{ text: string }> = {
  id: 'lambada-openai/test',
  title: 'LAMBADA (OpenAI)',
  split: 'test',
  expectedRows: 5153,
  order: 'seeded',
  licence: "CC BY 4.0 for the original; not confirmed for OpenAI's version",
  citation: 'Paperno et al., The LAMBADA dataset, 2016 (arXiv:1606.06031), as prepared by Radford et al., 2019',
  homepage: 'https://huggingface.co/datasets/EleutherAI/lambada_openai',
  sources: [
    fileSource(hub('data/lambada_test.jsonl', PROOF), jsonLines, Row),
    fileSource(copy('lambada_test.jsonl', PROOF), jsonLines, Row),
  ],
};
