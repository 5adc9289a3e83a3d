import type { Benchmark } from '../core/benchmark';
import { olmoTest } from './copies';
import { parquet } from './formats';
import { hubDataset } from './hosts';
import { labelledQuestion, type Question } from './question';
import { fileSource } from './rows';

const hub = hubDataset('allenai/ai2_arc', '210d026faf9955653af8916fad021475a3f00453');
const EASY = hub('ARC-Easy/test-00000-of-00001.parquet', {
  sha256: '4160597d618ae851c7eb04e281574f3f654776216ac6b6641588d64527b47177',
  sizeBytes: 346_257,
});
const CHALLENGE = hub('ARC-Challenge/test-00000-of-00001.parquet', {
  sha256: '62f03257e737aed263f55c6abf87c7bb0028a44a6bdd2a26eb1279eb42c1d1e9',
  sizeBytes: 203_808,
});

const about = {
  split: 'test',
  order: 'seeded',
  licence: 'CC BY-SA 4.0',
  citation: 'Clark et al., Think you have Solved Question Answering? Try ARC, 2018 (arXiv:1803.05457)',
  homepage: 'https://huggingface.co/datasets/allenai/ai2_arc',
} as const;

export const arcEasy: Benchmark<Question> = {
  ...about,
  id: 'arc-easy/test',
  title: 'ARC-Easy',
  expectedRows: 2376,
  sources: [
    fileSource(EASY, parquet, labelledQuestion('question')),
    olmoTest('arc_easy', 'c964881d2bb2ae8d9612c81ed6c5aecc402aa31e498af87f61bde503cc8224dc'),
  ],
};

export const arcChallenge: Benchmark<Question> = {
  ...about,
  id: 'arc-challenge/test',
  title: 'ARC-Challenge',
  expectedRows: 1172,
  sources: [
    fileSource(CHALLENGE, parquet, labelledQuestion('question')),
    olmoTest('arc_challenge', '98e001dffe5fc8fa3b6e15bbca96b1d7a55e5a797c12ff10c18ed574d54bfa57'),
  ],
};
