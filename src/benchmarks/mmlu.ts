import * as v from 'valibot';
import type { Benchmark, DataFiles, RemoteFile, Source } from '../core/benchmark';
import { llamaFactory } from './copies';
import { csv, parquet } from './formats';
import { hubDataset } from './hosts';
import { MMLU_SIZES, MMLU_SUBJECTS } from './mmlu-subjects';
import { EXAM_COLUMNS, ExamQuestion, goldIndex, type Question } from './question';
import { firstSource, readRows, subjectArchiveSource } from './rows';

const hub = hubDataset('cais/mmlu', 'c30699e8356da336a370243923dbaf21066bb9fe');
const TEST = hub('all/test-00000-of-00001.parquet', {
  sha256: '74a41822ce7d3def56e1682f958469c04642a5336a5ce912fa375fdb90fb25d7',
  sizeBytes: 3_504_718,
});
const DEV = hub('all/dev-00000-of-00001.parquet', {
  sha256: '2b19bde1ed8ca6b482fb283abc90e8e0d9d228947029c0b91795d64b28b3bc3f',
  sizeBytes: 76_504,
});
const ARCHIVE = llamaFactory('evaluation/mmlu/mmlu.zip', {
  sha256: '9e2b2d78bf59d80baf271a13005568ef0aca17bd663f2e5ebfecdc07a68f0edc',
});

const HubRow = v.object({
  question: v.string(),
  subject: v.string(),
  choices: v.pipe(v.array(v.string()), v.length(4)),
  answer: goldIndex(4),
});

function fromHub(file: RemoteFile): Source<Question> {
  return async (files) => {
    const rows = await readRows(files, file, parquet, HubRow);
    return rows.map(({ question, subject, choices, answer }, index) => ({
      id: String(index),
      subject,
      row: { question, choices, gold: answer },
    }));
  };
}

function fromArchive(split: 'test' | 'dev'): Source<Question> {
  const source = subjectArchiveSource(
    ARCHIVE,
    MMLU_SUBJECTS,
    (subject) => `data/${split}/${subject}_${split}.csv`,
    (bytes) => csv(bytes, EXAM_COLUMNS),
    ExamQuestion,
  );
  // Ids are row numbers in the Hub's single file.
  return async (files) => (await source(files)).map((item, index) => ({ ...item, id: String(index) }));
}

export const mmlu: Benchmark<Question> = {
  id: 'mmlu/test',
  title: 'MMLU',
  split: 'test',
  expectedRows: 14_042,
  subjectSizes: MMLU_SIZES,
  order: 'seeded',
  licence: 'MIT',
  citation: 'Hendrycks et al., Measuring Massive Multitask Language Understanding, 2021 (arXiv:2009.03300)',
  homepage: 'https://huggingface.co/datasets/cais/mmlu',
  sources: [fromHub(TEST), fromArchive('test')],
};

/** A subject as prompts write it. */
export const subjectInWords = (subject = ''): string => subject.replaceAll('_', ' ');

type Shots = ReadonlyMap<string, readonly Question[]>;
const shotsByRun = new WeakMap<DataFiles, Promise<Shots>>();

async function readShots(files: DataFiles): Promise<Shots> {
  const items = await firstSource("MMLU's example questions", [fromHub(DEV), fromArchive('dev')], files);
  const shots = new Map<string, Question[]>();
  for (const { subject = '', row } of items) shots.set(subject, [...(shots.get(subject) ?? []), row]);
  return shots;
}

/** Each subject's five dev questions, read once a run. Call it in a task's `prepare`, and again for each item. */
export function mmluShots(files: DataFiles): Promise<Shots> {
  let shots = shotsByRun.get(files);
  if (!shots) {
    shots = readShots(files);
    shotsByRun.set(files, shots);
    shots.catch(() => shotsByRun.delete(files));
  }
  return shots;
}
