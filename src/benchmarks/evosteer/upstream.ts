/** Rebuilds a test set from the file that EvoSteer drew it from. */

import type { DataFiles, RemoteFile } from '../../core/benchmark';
import { jsonLines, parquet } from '../formats';
import { hubDataset } from '../hosts';
import { readRows } from '../rows';
import * as v from 'valibot';
import * as candidates from './candidates';
import type { Kind, SetRow } from './published';
import { asTestRow, chooseTestItems } from './ranking';

/** GPQA's file is the user's own, and the two environments have no one file that a browser can read. */
export type RebuiltKind = Exclude<Kind, 'gpqa_diamond' | 'alfworld' | 'webshop'>;

interface Upstream {
  repo: string;
  revision: string;
  /** Each path with its SHA-256, where that is on record. */
  files: Record<string, string | undefined>;
  /** What follows the repository's name in a row's `origin`. */
  subset: string;
  read: candidates.CandidateReader;
}

const MATH_SUBJECTS =
  'algebra counting_and_probability geometry intermediate_algebra number_theory prealgebra precalculus';

/** EvoSteer had trained on these before it drew the test set. */
const MBPP_TRAINING_IDS = new Set(
  [
    57, 67, 71, 84, 95, 101, 109, 111, 123, 138, 233, 244, 260, 392, 406, 410, 446, 451, 572, 579, 608, 611, 614, 626,
    631, 633, 741, 765, 777, 786, 787, 791, 801,
  ].map(String),
);

export const UPSTREAM: Record<RebuiltKind, Upstream> = {
  hotpotqa: {
    repo: 'hotpotqa/hotpot_qa',
    revision: '1908d6afbbead072334abe2965f91bd2709910ab',
    files: {
      'distractor/validation-00000-of-00001.parquet':
        'c20b638ca82b21d04fe12e14ff417ad05153d4d215a65de54497fca4e972f7c6',
    },
    subset: 'distractor/validation',
    read: candidates.hotpotqa,
  },
  nq_open: {
    repo: 'google-research-datasets/nq_open',
    revision: '5dd9790a83002ad084ddeb7c420dc716852c6f28',
    files: {
      'nq_open/validation-00000-of-00001.parquet': 'b074bed0bccb56fa1551a8ac1c9c51ce89bc11c7fbb6a9c713b2c33a98531e12',
    },
    subset: 'nq_open/validation',
    read: candidates.nqOpen,
  },
  medqa: {
    repo: 'GBaker/MedQA-USMLE-4-options',
    revision: '0fb93dd23a7339b6dcd27e241cb9b5eca62d4d18',
    files: { 'phrases_no_exclude_test.jsonl': 'c3b905ccfa66152dc25afbcb2c10e86c0bdb208824f0658fcdb2c040f60a2beb' },
    subset: 'phrases_no_exclude/test',
    read: candidates.medqa,
  },
  aime_2026: {
    repo: 'MathArena/aime_2026',
    revision: 'd2de22f3c656b4f56cf8981212186377d1e23bc3',
    files: { 'data/train-00000-of-00001.parquet': 'd91db799651b4cc1f0734f52792a695c9cc60dac342524b3d8e5b2ff31c3e957' },
    subset: 'default/train',
    read: candidates.aime2026,
  },
  mbpp_plus: {
    repo: 'evalplus/mbppplus',
    revision: 'b2d74c91837c3f2a20c1299ae98133cbe7cfa077',
    files: {
      'data/test-00000-of-00001-d5781c9c51e02795.parquet':
        'dc20030b3788fccf617444edcb34138ef13d7e4fafd17bfcb8c1279dbb12399b',
    },
    subset: 'default/test',
    read: (rows, name) => candidates.mbppPlus(rows, name).filter(({ source_id }) => !MBPP_TRAINING_IDS.has(source_id)),
  },
  triviaqa: {
    repo: 'mandarjoshi/trivia_qa',
    revision: '0f7faf33a3908546c6fd5b73a660e0f8ff173c2f',
    files: {
      'rc.nocontext/validation-00000-of-00001.parquet':
        '48a5005c0eb4f8a4ae5b9868644297fd5bf1e694aeb3dc9c8ab958cac0d5b201',
    },
    subset: 'rc.nocontext/validation',
    read: candidates.triviaqa,
  },
  musique: {
    repo: 'dgslibisey/MuSiQue',
    revision: 'c8f4f8c9465fb69d31a8eae894c3fd509c4ca321',
    files: { 'musique_ans_v1.0_dev.jsonl': '15fa63794d18a94ce12411aca6e2327e65b6e83b0b1490efab3f1962e48abf3b' },
    subset: 'default/validation (musique_ans_v1.0_dev)',
    read: candidates.musique,
  },
  // Ids count rows in this copy's order. Other copies of MATH give the same ids to other problems.
  math_hard: {
    repo: 'lighteval/MATH-Hard',
    revision: 'cf0716b8bafa192bcb6b455b0679538787dc43f0',
    files: Object.fromEntries(MATH_SUBJECTS.split(' ').map((subject) => [`test/${subject}.jsonl`, undefined])),
    subset: 'default/test',
    read: candidates.mathHard,
  },
  swe_bench_verified: {
    repo: 'princeton-nlp/SWE-bench_Verified',
    revision: 'c104f840cc67f8b6eec6f759ebc8b2693d585d4a',
    files: { 'data/test-00000-of-00001.parquet': 'a45b1fe4e2f0c8390b2b2938ac83e92ed5979000856808f3679c07812e9e6dcd' },
    subset: 'default/test',
    read: candidates.sweBench,
  },
};

function upstreamFiles(kind: RebuiltKind): RemoteFile[] {
  const { repo, revision, files } = UPSTREAM[kind];
  return Object.entries(files).map(([path, sha256]) => hubDataset(repo, revision)(path, { sha256 }));
}

export async function readUpstream(kind: RebuiltKind, files: DataFiles): Promise<unknown[]> {
  const parts = upstreamFiles(kind).map((file) =>
    readRows(files, file, file.url.endsWith('.parquet') ? parquet : jsonLines, v.unknown()),
  );
  return (await Promise.all(parts)).flat();
}

/** The test set that these upstream rows give, as EvoSteer writes it. */
export function rebuildTestSet(kind: RebuiltKind, rows: readonly unknown[], fileName = UPSTREAM[kind].repo): SetRow[] {
  const { repo, subset, read } = UPSTREAM[kind];
  return chooseTestItems(kind, read(rows, fileName)).map((row) => asTestRow(kind, `${repo}/${subset}`, row));
}
