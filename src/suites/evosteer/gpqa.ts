/** GPQA's authors ask that its text not be passed on, so its items are built from the user's own copy. */

import * as v from 'valibot';
import type { Benchmark, DataFiles, Item } from '../../core/benchmark';
import { UserError } from '../../core/errors';
import { strip } from '../../scoring/python-text';
import { describeSet, LetterRow } from '../../benchmarks/evosteer';
import { decodeText } from '../../benchmarks/formats';
import { checkRows, firstSource, readRows } from '../../benchmarks/rows';
import { letterPrompt, LETTERS } from '../../benchmarks/evosteer/prompts';
import { publishedFiles, toItems, type SetRow } from '../../benchmarks/evosteer/published';
import { asTestRow, byDigest, chooseTestItems, hexDigest, toJsonLines } from '../../benchmarks/evosteer/ranking';

const GPQA_HOMEPAGE = 'https://huggingface.co/datasets/Idavidrein/gpqa';
export const GPQA_FILE = {
  name: 'gpqa',
  description: `your own copy of gpqa_diamond.csv, which you get by accepting its terms at ${GPQA_HOMEPAGE} first.`,
};
const FILE_NAME = 'your GPQA file';
const DIAMOND_RECORDS = 198;
const ORIGIN = 'Idavidrein/gpqa/gpqa_diamond/train';
/** Of the set as EvoSteer builds it. */
const SET_SHA256 = '9069aa45a5b8e6e074fa229a09fd9e8a77f34d3dabc97a50243e63c17f51a12d';

const Cell = v.pipe(
  v.string(),
  v.transform((text) => strip(text)),
);
const CsvRow = v.object({
  'Record ID': Cell,
  Question: Cell,
  'Correct Answer': Cell,
  'Incorrect Answer 1': Cell,
  'Incorrect Answer 2': Cell,
  'Incorrect Answer 3': Cell,
});
const IdsFile = v.object({ items: v.array(v.object({ record_id: v.string() })) });

async function readGpqa(files: DataFiles): Promise<Item<LetterRow>[]> {
  const rows = await buildGpqa(files);
  const altered = !isEvoSteersGpqa(rows);
  return toItems(
    rows.map((row) => ({ ...row, altered })),
    LetterRow,
    FILE_NAME,
  );
}

export const gpqaDiamond: Benchmark<LetterRow> = {
  ...describeSet('gpqa_diamond', {
    title: 'GPQA Diamond',
    split: 'Diamond',
    licence: 'gated: its text may not be passed on',
    citation: 'Rein et al., 2023 (arXiv:2311.12022)',
  }),
  homepage: GPQA_HOMEPAGE,
  confidential: true,
  sources: [readGpqa],
};

export async function buildGpqa(files: DataFiles): Promise<SetRow[]> {
  const file = files.supplied(GPQA_FILE.name);
  if (!file) throw new UserError(`GPQA needs ${GPQA_FILE.description} Add it in the page, or with --gpqa FILE.`);
  const records = await readCsv(file);
  const byId = new Map(records.map((record) => [record['Record ID'], toCandidate(record)]));

  const ids = await publishedGpqaIds(files).catch((error: unknown) => {
    // The ranking gives the same ids, if the file is the whole of Diamond.
    if (byId.size !== DIAMOND_RECORDS || !(error instanceof UserError)) throw error;
    return chooseTestItems('gpqa_diamond', [...byId.values()]).map(({ source_id }) => source_id);
  });
  const chosen = ids.flatMap((id) => byId.get(id) ?? []);
  if (chosen.length < ids.length) {
    throw new UserError(
      `Your GPQA file lacks ${ids.length - chosen.length} of EvoSteer's ${ids.length} questions. ` +
        `Use the whole of gpqa_diamond.csv from ${GPQA_HOMEPAGE}.`,
    );
  }
  return chosen.map((candidate) => asTestRow('gpqa_diamond', ORIGIN, candidate));
}

async function readCsv(file: Blob): Promise<v.InferOutput<typeof CsvRow>[]> {
  const { columnKey, readTable } = await import('../custom/table');
  const names = new Map(Object.keys(CsvRow.entries).map((name) => [columnKey(name), name]));
  const { rows } = await readTable(new File([file], FILE_NAME), [...names.keys()]);
  const records = rows.map(({ cells }) =>
    Object.fromEntries([...cells].map(([column, cell]) => [names.get(columnKey(column)), cell])),
  );
  return checkRows(CsvRow, records, FILE_NAME);
}

export function isEvoSteersGpqa(rows: readonly SetRow[]): boolean {
  return hexDigest(toJsonLines(rows)) === SET_SHA256;
}

async function publishedGpqaIds(files: DataFiles): Promise<string[]> {
  const sources = publishedFiles('gpqa_diamond').map(
    (file) => () => readRows(files, file, (bytes) => [JSON.parse(decodeText(bytes))], IdsFile),
  );
  const [{ items }] = await firstSource("EvoSteer's list of GPQA questions", sources, files);
  return items.map(({ record_id }) => record_id);
}

export function optionSeed(recordId: string): number {
  return parseInt(hexDigest(`options:gpqa_diamond:${recordId}`).slice(0, 8), 16);
}

/** Which of the file's answers gets each letter. The right one is 0. */
export function optionOrder(seed: number): number[] {
  return byDigest([0, 1, 2, 3], (answer) => `${seed}:${answer}`);
}

function toCandidate(record: v.InferOutput<typeof CsvRow>): SetRow {
  const wrong = [record['Incorrect Answer 1'], record['Incorrect Answer 2'], record['Incorrect Answer 3']];
  const answers = [record['Correct Answer'], ...wrong];
  const order = optionOrder(optionSeed(record['Record ID']));
  const options = order.map((answer) => answers[answer]);
  return {
    source_id: record['Record ID'],
    prompt: letterPrompt('question', record.Question, options),
    answer: LETTERS[order.indexOf(0)],
    options: LETTERS,
  };
}
