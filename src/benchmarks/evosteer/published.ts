import * as v from 'valibot';
import type { Item, RemoteFile, Source } from '../../core/benchmark';
import { jsonLines } from '../formats';
import { githubRepo, hubDataset } from '../hosts';
import { checkRows, readRows, type RowSchema } from '../rows';

const github = githubRepo('beita6969/evosteer', '00bdf2ecb533041b1f1090f2a9edba3aeb863f0c');
/** No revision of the Hub's copy is on record, which is why it comes second. */
const hub = hubDataset('beita6969/EvoSteer-Dataset', 'main');

export const IN_DISTRIBUTION = ['hotpotqa', 'nq_open', 'medqa', 'aime_2026', 'mbpp_plus', 'alfworld'] as const;

export type TaskType = (typeof IN_DISTRIBUTION)[number];

/** EvoSteer poses each out-of-distribution set as one of the six types that it trains on. */
const POSED_AS = {
  triviaqa: 'nq_open',
  musique: 'hotpotqa',
  gpqa_diamond: 'medqa',
  math_hard: 'aime_2026',
  swe_bench_verified: 'mbpp_plus',
  webshop: 'alfworld',
} as const satisfies Record<string, TaskType>;

export type Kind = TaskType | keyof typeof POSED_AS;

export const KINDS = [...IN_DISTRIBUTION, ...Object.keys(POSED_AS)] as readonly Kind[];

export function taskTypeOf(kind: Kind): TaskType {
  return kind in POSED_AS ? POSED_AS[kind as keyof typeof POSED_AS] : (kind as TaskType);
}

export const TEST_SET_SIZE = 128;

/** A line of one of EvoSteer's files. Its other fields depend on the set. */
export const SetRow = v.looseObject({ source_id: v.string(), prompt: v.nullish(v.string()) });
export type SetRow = v.InferOutput<typeof SetRow>;

export const POOL_FILES = [github('data/evosteer/train/train_pool.jsonl'), hub('data/train_pool.jsonl')];

const PROVEN_SHA256: Partial<Record<Kind, string>> = {
  gpqa_diamond: '21908959daf23a3f92d7f74ebc57aac427ebbe7937558be9a870db2aa670d901',
  math_hard: 'e71a37da820f9071d0fd74ff6f082a2268e597680760275a580ff696f85ee3e5',
};

/** Where the authors publish a test set, in the order to try. */
export function publishedFiles(kind: Kind): RemoteFile[] {
  const name = kind === 'gpqa_diamond' ? `${kind}.ids.json` : `${kind}.jsonl`;
  const path = `test/${kind in POSED_AS ? 'ood' : 'iid'}/${name}`;
  return [github(`data/evosteer/${path}`, { sha256: PROVEN_SHA256[kind] }), hub(`data/${path}`)];
}

/** A published test set as sources. */
export function publishedSources<Row>(kind: Kind, schema: RowSchema<Row>): Source<Row>[] {
  return publishedFiles(kind).map(
    (file) => async (files) => toItems(await readRows(files, file, jsonLines, SetRow), schema, file.url),
  );
}

/** Items are named by `source_id`, and keep the fields that the schema lists. */
export function toItems<Row>(rows: readonly SetRow[], schema: RowSchema<Row>, fileName: string): Item<Row>[] {
  return checkRows(schema, rows, fileName).map((row, index) => ({ id: rows[index].source_id, row }));
}
