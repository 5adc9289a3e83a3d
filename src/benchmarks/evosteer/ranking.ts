import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { taskTypeOf, TEST_SET_SIZE, type Kind, type SetRow } from './published';

export const hexDigest = (text: string): string => bytesToHex(sha256(utf8ToBytes(text)));

/** Sorted by the SHA-256 of each entry's key, which is how EvoSteer makes every choice without a random generator. */
export function byDigest<T>(entries: readonly T[], keyOf: (entry: T) => string): T[] {
  return entries
    .map((entry) => ({ entry, digest: hexDigest(keyOf(entry)) }))
    .sort((a, b) => (a.digest < b.digest ? -1 : Number(a.digest > b.digest)))
    .map(({ entry }) => entry);
}

/** The candidates that make a test set, in its order. AIME keeps all of its own as they come. */
export function chooseTestItems<T extends SetRow>(kind: Kind, candidates: readonly T[]): T[] {
  if (kind === 'aime_2026') return [...candidates];
  const prefix = kind === 'alfworld' ? 'alfworld:valid_unseen' : `test:${kind}`;
  return byDigest(candidates, ({ source_id }) => `${prefix}:${source_id}`).slice(0, TEST_SET_SIZE);
}

export function asTestRow(kind: Kind, origin: string, candidate: SetRow): SetRow {
  const task_id = `${kind}/test-${candidate.source_id}`;
  return { ...candidate, kind, task_type: taskTypeOf(kind), task_id, split: 'test', origin };
}

/** The bytes that Python's `json.dumps` gives with sorted keys, so that a rebuilt file has the published hash. */
export function toJsonLines(rows: readonly object[]): string {
  return rows.map((row) => `${toPythonJson(row)}\n`).join('');
}

export function toPythonJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(toPythonJson).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value ?? null);
  const fields = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return `{${fields.map(([key, field]) => `${JSON.stringify(key)}: ${toPythonJson(field)}`).join(', ')}}`;
}
