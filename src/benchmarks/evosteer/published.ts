import * as v from 'valibot';
import type { RemoteFile, Source } from '../../core/benchmark';

const GITHUB = 'https://raw.githubusercontent.com/beita6969/evosteer/00bdf2ecb533041b1f1090f2a9edba3aeb863f0c';
/** No revision of the Hub's copy is on record, which is why it comes second. */
const HUB = 'https://huggingface.co/datasets/beita6969/EvoSteer-Dataset/resolve/main';

export const IN_DISTRIBUTION = ['hotpotqa', 'nq_open', 'medqa', 'aime_2026', 'mbpp_plus', 'alfworld'] as const;

export type TaskType = (typeof IN_DISTRIBUTION)[number];

/** EvoSteer poses each out-of-distribution set as one of the six types that it trains on. */
export const POSED_AS = {
  triviaqa: 'nq_open',
  musique: 'hotpotqa',
  gpqa_diamond: 'medqa',
  math_hard: 'aime_2026',
  swe_bench_verified: 'mbpp_plus',
  webshop: 'alfworld',
} as const satisfies Record<string, TaskType>;

export type Kind = TaskType | keyof typeof POSED_AS;

export const TEST_SET_SIZE = 128;

const PROVEN_SHA256: Partial<Record<Kind, string>> = {
  gpqa_diamond: '21908959daf23a3f92d7f74ebc57aac427ebbe7937558be9a870db2aa670d901',
  math_hard: 'e71a37da820f9071d0fd74ff6f082a2268e597680760275a580ff696f85ee3e5',
};

/** Where the authors publish a test set, in the order to try. */
export function publishedFiles(kind: Kind): RemoteFile[] {
  const name = kind === 'gpqa_diamond' ? `${kind}.ids.json` : `${kind}.jsonl`;
  const path = `test/${kind in POSED_AS ? 'ood' : 'iid'}/${name}`;
  return [{ url: `${GITHUB}/data/evosteer/${path}`, sha256: PROVEN_SHA256[kind] }, { url: `${HUB}/data/${path}` }];
}

/** A published test set as sources. Items are named by `source_id`, and keep the fields that the schema lists. */
export function publishedSources<Row>(kind: Kind, schema: v.GenericSchema<unknown, Row>): Source<Row>[] {
  return publishedFiles(kind).map((file) => async (files) => {
    const lines = new TextDecoder().decode(await files.read(file)).trimEnd();
    return lines.split('\n').map((line) => {
      const record: unknown = JSON.parse(line);
      return { id: v.parse(v.object({ source_id: v.string() }), record).source_id, row: v.parse(schema, record) };
    });
  });
}
