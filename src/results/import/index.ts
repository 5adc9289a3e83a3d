import { UserError } from '../../core/errors';
import { sum } from '../../stats/interval';
import type { Result } from '../schema';
import { parseJson } from './json';
import type { TextFile } from './lm-eval';
import { checkResult, isOurResult } from './result';

/** Under the longest string that a browser can hold, and several times a run of every suite. */
const MAX_BYTES = 500e6;

const isSamplesFile = ({ name }: { name: string }): boolean => /\.jsonl$/i.test(name);
const isLmEvalSummary = ({ name }: { name: string }): boolean =>
  /(^|[/\\])results_\d{4}-\d\d-\d\dT[^/\\]*\.json$/i.test(name);

/** One run from one file: a result of ours, or one of lm-eval's samples files. */
export async function readResult(file: File): Promise<Result> {
  return (await importResults([file]))[0];
}

/** Each result file of ours is a run. lm-eval's samples files are one run together, named by its results file. */
export async function importResults(files: readonly File[]): Promise<Result[]> {
  if (sum(files, ({ size }) => size) > MAX_BYTES) {
    const names = files.length === 1 ? `${files[0].name} is` : 'These files are';
    throw new UserError(`${names} over the limit of ${MAX_BYTES / 1e6} MB. Import fewer tasks at a time.`);
  }
  const read = async (file: File): Promise<TextFile> => ({ name: file.name, text: await file.text() });
  const sampleFiles = files.filter(isSamplesFile);
  const summaries = sampleFiles.length > 0 ? files.filter(isLmEvalSummary) : [];
  if (summaries.length > 1)
    throw new UserError('These files are from several runs of lm-eval. Import one run at a time.');

  const results: Result[] = [];
  for (const file of files) {
    if (!sampleFiles.includes(file) && !summaries.includes(file)) results.push(readOurs(await read(file)));
  }
  if (sampleFiles.length > 0) {
    const { importLmEval } = await import('./lm-eval');
    const [summary] = await Promise.all(summaries.map(read));
    results.push(importLmEval(await Promise.all(sampleFiles.map(read)), summary));
  }
  return results;
}

function readOurs({ name, text }: TextFile): Result {
  if (text.startsWith('PK')) throw new UserError(`${name} is a zip archive. Unpack it, and import the files inside.`);
  const json = isLmEvalSummary({ name }) ? undefined : parseJson(text, name);
  if (isOurResult(json)) return checkResult(json, name);
  throw new UserError(
    `${name} is not a Pocket Eval result. To import a run of lm-eval, give the samples_*.jsonl files that --log_samples writes.`,
  );
}
