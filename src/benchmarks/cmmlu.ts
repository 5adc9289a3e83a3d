import type { Benchmark, RemoteFile, Source } from '../core/benchmark';
import { CMMLU_SUBJECTS } from './cmmlu-subjects';
import { csv, type Format } from './formats';
import { githubRepo, hubDataset } from './hosts';
import { ExamQuestion, type Question } from './question';
import { subjectArchiveSource, subjectFilesSource } from './rows';

const SUBJECTS = Object.keys(CMMLU_SUBJECTS);

const github = githubRepo('haonan-li/CMMLU', 'd6e7b716d8ac694f38969a6c0407437d1fded799');
const ARCHIVE = hubDataset('lmlmcat/cmmlu', 'efcc940752ea4a1ea94d2727f11f83858d64fc8e')('cmmlu_v1_0_1.zip');

/** CMMLU capitalises two of the usual column names. */
const examCsv: Format = (bytes) => csv(bytes).map((row) => ({ ...row, question: row.Question, answer: row.Answer }));

const fromGithub: Source<Question> = async (files) => {
  const { CMMLU_DIGESTS } = await import('./cmmlu-digests');
  const fileOf = (subject: string): RemoteFile =>
    github(`data/test/${subject}.csv`, { sha256: CMMLU_DIGESTS[subject] });
  return subjectFilesSource(SUBJECTS, fileOf, examCsv, ExamQuestion)(files);
};

export const cmmlu: Benchmark<Question> = {
  id: 'cmmlu/test',
  title: 'CMMLU',
  split: 'test',
  expectedRows: 11_582,
  order: 'seeded',
  licence: 'CC BY-NC-SA 4.0 (non-commercial)',
  citation: 'Li et al., CMMLU: Measuring Massive Multitask Language Understanding in Chinese, 2023 (arXiv:2306.09212)',
  homepage: 'https://github.com/haonan-li/CMMLU',
  sources: [fromGithub, subjectArchiveSource(ARCHIVE, SUBJECTS, (name) => `test/${name}.csv`, examCsv, ExamQuestion)],
};
