import type { Benchmark } from '../core/benchmark';
import { olmoTest, olmoValidation } from './copies';
import { arrow, parquet } from './formats';
import { hubDataset } from './hosts';
import { labelledQuestion, type Question } from './question';
import { fileSource } from './rows';

const hub = hubDataset('allenai/openbookqa', '388097ea7776314e93a529163e0fea805b8a6454');
const TEST = hub('main/test-00000-of-00001.parquet', {
  sha256: 'cd5483e366daa230c1c87bbdc512d8b7229f14f6dd04d19fc8b1a3855aaaa8a3',
  sizeBytes: 55_535,
});
const VALIDATION = hub('main/validation-00000-of-00001.parquet');
const VALIDATION_COPY = olmoValidation(
  'openbookqa/main',
  '07155b012c9420605fc5677a589ba673f3aa9122c5e8408f5c3f0f320b88690f',
);

const Row = labelledQuestion('question_stem');

const about = {
  title: 'OpenBookQA',
  expectedRows: 500,
  order: 'seeded',
  licence: "Not stated for the data; the authors' code is Apache-2.0",
  citation: 'Mihaylov et al., Can a Suit of Armor Conduct Electricity?, 2018 (arXiv:1809.02789)',
  homepage: 'https://huggingface.co/datasets/allenai/openbookqa',
} as const;

export const openBookQaTest: Benchmark<Question> = {
  ...about,
  id: 'openbookqa/test',
  split: 'test',
  sources: [
    fileSource(TEST, parquet, Row),
    olmoTest('openbookqa', '4159dc91f154933a0778fb5520997cc2c5314fa7f014c527f3a56e4a5844bd15'),
  ],
};

export const openBookQaValidation: Benchmark<Question> = {
  ...about,
  id: 'openbookqa/validation',
  split: 'validation',
  sources: [fileSource(VALIDATION, parquet, Row), fileSource(VALIDATION_COPY, arrow, Row)],
};
