import { existsSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { gunzipSync } from 'node:zlib';

const ROOT = resolve(import.meta.dirname, '../..');
const MIRROR = process.env.POCKET_EVAL_TEST_MIRROR ?? join(ROOT, '.cache/mirror');

/** Otherwise the slowest tests take a part of their cases, which keeps CI under 15 minutes on two slow cores. */
export const WHOLE = Boolean(process.env.POCKET_EVAL_TEST_WHOLE);

function required(path, remedy) {
  if (!existsSync(path)) throw new Error(`The reference tests need ${path}. ${remedy}`);
  return path;
}

export const sharedPath = (...parts) =>
  required(join(ROOT, '../shared', ...parts), 'Put the shared folder beside the checkout.');

export const mirrorPath = (...parts) => required(join(MIRROR, ...parts), 'npm run test:reference builds the mirror.');

export const mirroredModel = (id) => mirrorPath('huggingface.co', id, 'resolve/main');

export function readJsonLines(path) {
  const bytes = readFileSync(path);
  const text = (path.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString();
  return text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
}

/** Reads benchmark files straight from the mirror. */
export function mirrorFiles(supplied = {}) {
  return {
    read: async ({ url }) => new Uint8Array(await readFile(mirrorPath(decodeURI(url.replace('https://', ''))))),
    supplied: (name) => supplied[name],
  };
}
