import type { Benchmark, RemoteFile, Source } from '../core/benchmark';
import { CEVAL_SUBJECTS } from './ceval-subjects';
import { llamaFactory } from './copies';
import { csv, parquet } from './formats';
import { hubDataset } from './hosts';
import { ExamQuestion, type Question } from './question';
import { subjectArchiveSource, subjectFilesSource } from './rows';

const SUBJECTS = Object.keys(CEVAL_SUBJECTS);
const PROOF = { sha256: '68786deeea68ff089c56563ee48fab8160da857b77b913437bb504d681fd8e20', sizeBytes: 1_548_171 };

const hubWithArchive = hubDataset('ceval/ceval-exam', '3923b519fd180e689d0961bf3a032ece929742f3');
const hubWithParquet = hubDataset('ceval/ceval-exam', '617524a00b307ff6f9933702f724131fe12ca7ce');

const fromArchive = (archive: RemoteFile): Source<Question> =>
  subjectArchiveSource(archive, SUBJECTS, (subject) => `val/${subject}_val.csv`, csv, ExamQuestion);

export const cEval: Benchmark<Question> = {
  id: 'ceval/val',
  title: 'C-Eval',
  split: 'val',
  expectedRows: 1346,
  order: 'seeded',
  licence: 'CC BY-NC-SA 4.0 (non-commercial)',
  citation: 'Huang et al., C-Eval: A Multi-Level Multi-Discipline Chinese Evaluation Suite, 2023 (arXiv:2305.08322)',
  homepage: 'https://huggingface.co/datasets/ceval/ceval-exam',
  // The archive goes first: it is one request in place of 52, and its hash is known.
  sources: [
    fromArchive(hubWithArchive('ceval-exam.zip', PROOF)),
    subjectFilesSource(SUBJECTS, (name) => hubWithParquet(`${name}/val-00000-of-00001.parquet`), parquet, ExamQuestion),
    fromArchive(llamaFactory('evaluation/ceval/ceval.zip', PROOF)),
  ],
};
