import type { Benchmark } from '../core/benchmark';
import { olmoValidation } from './copies';
import { arrow, parquet } from './formats';
import { hubDataset } from './hosts';
import { labelledQuestion, type Question } from './question';
import { fileSource } from './rows';

const hub = hubDataset('tau/commonsense_qa', '94630fe30dad47192a8546eb75f094926d47e155');
const FILE = hub('data/validation-00000-of-00001.parquet', {
  sha256: 'bdbd9bf9cc4d2349b24901038b2ab2f58e10e4e507ad2fd425dca55cd3cb6660',
  sizeBytes: 160_240,
});
const COPY = olmoValidation(
  'tau/commonsense_qa/none',
  '1db2816a0bac86ff6f67bcb39b53a3cf76af7fbaa6d769608bbbc1e1d0c9aed6',
);

const Row = labelledQuestion('question');

export const commonsenseQa: Benchmark<Question> = {
  id: 'commonsenseqa/validation',
  title: 'CommonsenseQA',
  split: 'validation',
  expectedRows: 1221,
  order: 'seeded',
  licence: 'MIT',
  citation: 'Talmor et al., CommonsenseQA, 2019 (arXiv:1811.00937)',
  homepage: 'https://huggingface.co/datasets/tau/commonsense_qa',
  sources: [fileSource(FILE, parquet, Row), fileSource(COPY, arrow, Row)],
};
