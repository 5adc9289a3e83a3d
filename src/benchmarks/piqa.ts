import * as v from 'valibot';
import type { Benchmark, Source } from '../core/benchmark';
import { jsonLines, parquet } from './formats';
import { githubRepo, hubDataset } from './hosts';
import { goldIndex, type Question } from './question';
import { checkRows, fileSource, numberRows, readRows } from './rows';

// The main branch holds only a loading script. This is a commit of the Hub's conversion, which the Hub may rewrite.
const hub = hubDataset('ybisk/piqa', '142c51238b3ca2bc61e9a075913871b8b600e8e1');
const FILE = hub('plain_text/validation/0000.parquet', {
  sha256: '40e1677bba609c8801deacc171d76f3e24c083f365c95a1cbda7520c923dfea2',
  sizeBytes: 301_200,
});
const COPY = hubDataset('baber/piqa', '142f6d7367fd9877f0fb3b5734ea6a545f54cdd1')('piqa_validation.parquet');

const authorsSite = githubRepo('ybisk/ybisk.github.io', '21edab439af693b961be2f069e8690a88d3b4e37');
const GOALS = authorsSite('piqa/data/valid.jsonl', {
  sha256: '93503cc97c679e459b065c3d13e848282e44b2a25213985bed3e5d458abef72d',
});
const LABELS = authorsSite('piqa/data/valid-labels.lst', {
  sha256: 'b4192dc3a2a0363d9d60ccf79800cbbe2f32ebb17726efdde6970e0b8131bceb',
});

const Goal = v.object({ goal: v.string(), sol1: v.string(), sol2: v.string() });
const Row = v.pipe(
  v.object({ ...Goal.entries, label: goldIndex(2) }),
  v.transform(({ goal, sol1, sol2, label }): Question => ({ question: goal, choices: [sol1, sol2], gold: label })),
);

const fromAuthorsSite: Source<Question> = async (files) => {
  const [goals, labels] = await Promise.all([
    readRows(files, GOALS, jsonLines, Goal),
    readRows(files, LABELS, jsonLines, v.number()),
  ]);
  const joined = goals.map((goal, index) => ({ ...goal, label: labels[index] }));
  return numberRows(checkRows(Row, joined, LABELS.url));
};

export const piqa: Benchmark<Question> = {
  id: 'piqa/validation',
  title: 'PIQA',
  split: 'validation',
  expectedRows: 1838,
  order: 'seeded',
  licence: 'AFL-3.0',
  citation: 'Bisk et al., PIQA: Reasoning about Physical Commonsense in Natural Language, 2020 (arXiv:1911.11641)',
  homepage: 'https://huggingface.co/datasets/ybisk/piqa',
  sources: [fileSource(FILE, parquet, Row), fromAuthorsSite, fileSource(COPY, parquet, Row)],
};
