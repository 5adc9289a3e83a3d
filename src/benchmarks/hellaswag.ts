import * as v from 'valibot';
import type { Benchmark } from '../core/benchmark';
import { capitalize } from '../scoring/python-text';
import { parquet } from './formats';
import { hubDataset } from './hosts';
import { goldIndex, type Question } from './question';
import { fileSource } from './rows';

const hub = hubDataset('Rowan/hellaswag', '218ec52e09a7e7462a5400043bb9a69a41d06b76');

const Row = v.pipe(
  v.object({
    activity_label: v.string(),
    ctx_a: v.string(),
    ctx_b: v.string(),
    endings: v.pipe(v.array(v.string()), v.length(4)),
    label: goldIndex(4),
  }),
  v.transform((row): Question => ({
    question: `${row.activity_label}: ${row.ctx_a} ${capitalize(row.ctx_b)}`,
    choices: row.endings,
    gold: row.label,
  })),
);

/** Removes wikiHow's markup as both harnesses do. Spaces are halved in one pass, so three still leave two. */
export function withoutMarkup(text: string): string {
  return text
    .replaceAll(' [title]', '. ')
    .replace(/\[[^\n\]]*\]/g, '')
    .replaceAll('  ', ' ');
}

export const hellaSwag: Benchmark<Question> = {
  id: 'hellaswag/validation',
  title: 'HellaSwag',
  split: 'validation',
  expectedRows: 10_042,
  order: 'seeded',
  licence: 'MIT, disputed by wikiHow for the text taken from it',
  citation: 'Zellers et al., HellaSwag: Can a Machine Really Finish Your Sentence?, 2019 (arXiv:1905.07830)',
  homepage: 'https://huggingface.co/datasets/Rowan/hellaswag',
  // No second source: the authors' repository was taken down after a copyright notice.
  sources: [fileSource(hub('data/validation-00000-of-00001.parquet'), parquet, Row)],
};
