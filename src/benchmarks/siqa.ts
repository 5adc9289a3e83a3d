import * as v from 'valibot';
import type { Benchmark } from '../core/benchmark';
import { olmoValidation } from './copies';
import { arrow, parquet } from './formats';
import { hubDataset } from './hosts';
import { goldIndex, type Question } from './question';
import { fileSource } from './rows';

// The main branch holds only a loading script. This is a commit of the Hub's conversion, which the Hub may rewrite.
const hub = hubDataset('allenai/social_i_qa', '537a2ec8ec565adc0b70b70752893e59e024df26');
const lighteval = hubDataset('lighteval/siqa', '54c6a1f8cb6daf4f5abf24a601852612fb35eb25');
const COPY = olmoValidation('social_i_qa/none', '807ba7d328427ea2ff04d8cb520ccfb2d8ef269aa9e62d27ed79bd6c1345c838');

const Row = v.pipe(
  v.object({
    context: v.string(),
    question: v.string(),
    answerA: v.string(),
    answerB: v.string(),
    answerC: v.string(),
    label: goldIndex(3, 1),
  }),
  v.transform((row): Question => ({
    question: `${row.context} ${row.question}`,
    choices: [row.answerA, row.answerB, row.answerC],
    gold: row.label,
  })),
);

export const siqa: Benchmark<Question> = {
  id: 'siqa/validation',
  title: 'Social IQa',
  split: 'validation',
  expectedRows: 1954,
  order: 'seeded',
  licence: 'CC BY 4.0',
  citation: 'Sap et al., Social IQa: Commonsense Reasoning about Social Interactions, 2019 (arXiv:1904.09728)',
  homepage: 'https://huggingface.co/datasets/allenai/social_i_qa',
  sources: [
    fileSource(hub('default/validation/0000.parquet'), parquet, Row),
    fileSource(COPY, arrow, Row),
    fileSource(lighteval('data/validation-00000-of-00001-90bb85eab85fcfa8.parquet'), parquet, Row),
  ],
};
