import * as v from 'valibot';
import type { Benchmark } from '../core/benchmark';
import { strip } from '../scoring/python-text';
import { olmoValidation } from './copies';
import { arrow, parquet } from './formats';
import { hubDataset } from './hosts';
import { goldIndex } from './question';
import { fileSource } from './rows';

/** A sentence with a blank, and the words that may fill it. */
export interface Blank {
  /** With its final space. */
  before: string;
  after: string;
  options: string[];
  gold: number;
}

const hub = hubDataset('allenai/winogrande', '01e74176c63542e6b0bcb004dcdea22d94fb67b5');
const COPY = olmoValidation(
  'winogrande/winogrande_xl',
  '992af8404b202ada4356228ed2ebb27f10495126efdf78678ced33e94e82b830',
);

const Row = v.pipe(
  v.object({
    sentence: v.pipe(v.string(), v.regex(/^[^_]*_[^_]*$/, 'It should have one blank, written as "_".')),
    option1: v.string(),
    option2: v.string(),
    answer: goldIndex(2, 1),
  }),
  v.transform(({ sentence, option1, option2, answer }): Blank => {
    const [before, after] = sentence.split('_');
    return { before, after: strip(after), options: [option1, option2], gold: answer };
  }),
);

export const winoGrande: Benchmark<Blank> = {
  id: 'winogrande/validation',
  title: 'WinoGrande',
  split: 'validation',
  expectedRows: 1267,
  order: 'seeded',
  licence: 'CC BY',
  citation: 'Sakaguchi et al., WinoGrande: An Adversarial Winograd Schema Challenge at Scale, 2019 (arXiv:1907.10641)',
  homepage: 'https://huggingface.co/datasets/allenai/winogrande',
  sources: [
    fileSource(hub('winogrande_xl/validation-00000-of-00001.parquet'), parquet, Row),
    fileSource(COPY, arrow, Row),
  ],
};
