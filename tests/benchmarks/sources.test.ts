import { readFileSync } from 'node:fs';
import { tableFromArrays, tableToIPC, utf8, list, struct } from '@uwdata/flechette';
import { gzipSync, strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { arcChallenge, arcEasy } from '../../src/benchmarks/arc';
import { cEval } from '../../src/benchmarks/ceval';
import { CEVAL_SUBJECTS } from '../../src/benchmarks/ceval-subjects';
import { cmmlu } from '../../src/benchmarks/cmmlu';
import { CMMLU_SUBJECTS } from '../../src/benchmarks/cmmlu-subjects';
import { commonsenseQa } from '../../src/benchmarks/commonsenseqa';
import { hubDataset } from '../../src/benchmarks/hosts';
import { lambada } from '../../src/benchmarks/lambada';
import { mmlu, mmluShots } from '../../src/benchmarks/mmlu';
import { MMLU_SUBJECTS } from '../../src/benchmarks/mmlu-subjects';
import { openBookQaTest, openBookQaValidation } from '../../src/benchmarks/openbookqa';
import { piqa } from '../../src/benchmarks/piqa';
import { siqa } from '../../src/benchmarks/siqa';
import { winoGrande } from '../../src/benchmarks/winogrande';

/** Serves each file at the addresses that end with its key. */
function serving(files) {
  return {
    read: async ({ url }) => {
      const content = Object.entries(files).find(([ending]) => url.endsWith(ending))?.[1];
      if (content === undefined) throw new Error(`${url} is gone.`);
      return typeof content === 'string' ? strToU8(content) : content;
    },
  };
}

const fixture = (name) => readFileSync(new URL(`fixtures/${name}.parquet`, import.meta.url));
const lines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');
const zipOf = (paths, text) => zipSync(Object.fromEntries(paths.map((path) => [path, strToU8(text)])));

function arrowOf(row) {
  const typeOf = (value) => (typeof value === 'string' ? utf8() : struct({ label: list(utf8()), text: list(utf8()) }));
  const mapped = (change) => Object.fromEntries(Object.entries(row).map(([name, value]) => [name, change(value)]));
  const columns = mapped((value) => [value]);
  return tableToIPC(tableFromArrays(columns, { types: mapped(typeOf) }), { format: 'stream' });
}

/** What pandas would turn into missing values or numbers, and what a split at commas or lines would break. */
const AWKWARD_CSV = '" Is it ""so"",\nor not? ",None,NA,007,,B\n';
const AWKWARD_ROW = { question: ' Is it "so",\nor not? ', choices: ['None', 'NA', '007', ''], gold: 1 };

describe('archives and CSV files', () => {
  const mmluZip = zipOf(
    ['test', 'dev'].flatMap((split) => MMLU_SUBJECTS.map((subject) => `data/${split}/${subject}_${split}.csv`)),
    AWKWARD_CSV.repeat(2),
  );

  test("MMLU's archive is numbered through its subjects, like the Hub's file", async () => {
    const items = await mmlu.sources[1](serving({ 'mmlu.zip': mmluZip }));
    expect(items).toHaveLength(2 * 57);
    expect(items[3]).toEqual({ id: '3', subject: 'anatomy', row: AWKWARD_ROW });
  });

  test("MMLU's shots fall back to the archive, and a failure is not remembered", async () => {
    const available = {};
    const files = serving(available);
    await expect(mmluShots(files)).rejects.toThrow(/example questions.*dev-00000.*mmlu\.zip is gone/);
    available['mmlu.zip'] = mmluZip;
    expect((await mmluShots(files)).get('virology')).toEqual([AWKWARD_ROW, AWKWARD_ROW]);
    expect(mmluShots(files)).toBe(mmluShots(files));
  });

  test.each([0, 2])("C-Eval's source %i numbers each subject apart", async (index) => {
    const paths = Object.keys(CEVAL_SUBJECTS).map((subject) => `val/${subject}_val.csv`);
    const zip = zipOf(paths, `id,question,A,B,C,D,answer\n0,${AWKWARD_CSV}`);
    const items = await cEval.sources[index](serving({ '.zip': zip }));
    expect(items[1]).toEqual({ id: 'advanced_mathematics/0', subject: 'advanced_mathematics', row: AWKWARD_ROW });
  });

  test("CMMLU's archive and its separate files give the same items", async () => {
    const text = `,Question,A,B,C,D,Answer\n0,${AWKWARD_CSV}`;
    const paths = Object.keys(CMMLU_SUBJECTS).map((subject) => `test/${subject}.csv`);
    const files = serving({ '.csv': text, '.zip': zipOf(paths, text) });
    const items = await cmmlu.sources[0](files);
    expect(items[1]).toEqual({ id: 'anatomy/0', subject: 'anatomy', row: AWKWARD_ROW });
    expect(await cmmlu.sources[1](files)).toEqual(items);
  });
});

describe("OLMo's copies", () => {
  test.each([arcEasy, arcChallenge, openBookQaTest])('$id keeps one item for each question', async (benchmark) => {
    const request = (doc_id, question) => ({
      doc_id,
      doc: { query: `Question: ${question}\nAnswer:`, choices: ['up', 'down'], gold: 1 },
    });
    const requests = [request(0, 'Way?'), request(0, 'Way?'), request(1_000_000, 'Way?'), request(1, 'Question: $&')];
    expect(await benchmark.sources[1](serving({ '.gz': gzipSync(strToU8(lines(requests))) }))).toEqual([
      { id: '0', row: { question: 'Way?', choices: ['up', 'down'], gold: 1 } },
      { id: '1', row: { question: 'Question: $&', choices: ['up', 'down'], gold: 1 } },
    ]);
  });

  test.each([
    ['question', commonsenseQa],
    ['question_stem', openBookQaValidation],
  ])('a digit label names its place, beside the column %s', async (column, benchmark) => {
    const row = { [column]: 'Way?', choices: { label: ['1', '2'], text: ['up', 'down'] }, answerKey: '1' };
    expect(await benchmark.sources[1](serving({ '.arrow': arrowOf(row) }))).toEqual([
      { id: '0', row: { question: 'Way?', choices: ['up', 'down'], gold: 0 } },
    ]);
    const unanswered = serving({ '.arrow': arrowOf({ ...row, answerKey: '' }) });
    await expect(benchmark.sources[1](unanswered)).rejects.toThrow(/Row 1 .* names none of its choices/);
  });

  test('WinoGrande counts its answers from 1', async () => {
    const row = { sentence: 'Then _  fell. ', option1: 'rain', option2: 'snow', answer: '2' };
    expect(await winoGrande.sources[1](serving({ '.arrow': arrowOf(row) }))).toEqual([
      { id: '0', row: { before: 'Then ', after: 'fell.', options: ['rain', 'snow'], gold: 1 } },
    ]);
  });
});

test.each([0, 1, 2])("SIQA's source %i counts its labels from 1", async (index) => {
  const row = { context: 'Kim won.', question: 'How is Kim?', answerA: 'sad', answerB: 'None', answerC: 'glad' };
  const files = serving({ '.parquet': fixture('siqa'), '.arrow': arrowOf({ ...row, label: '3' }) });
  expect(await siqa.sources[index](files)).toEqual([
    { id: '0', row: { question: 'Kim won. How is Kim?', choices: ['sad', 'None', 'glad'], gold: 2 } },
  ]);
});

test.each([0, 1, 2])("PIQA's source %i gives the label as a number", async (index) => {
  const goals = lines([{ goal: 'Dry a cup', sol1: 'Use soup', sol2: 'Use a towel' }]);
  const files = serving({ '.parquet': fixture('piqa-text-labels'), '.jsonl': goals, '.lst': '1\n' });
  expect(await piqa.sources[index](files)).toEqual([
    { id: '0', row: { question: 'Dry a cup', choices: ['Use soup', 'Use a towel'], gold: 1 } },
  ]);
});

test.each([0, 1])("LAMBADA's source %i keeps line breaks in a passage", async (index) => {
  const row = { text: 'One\nline\u2028and another' };
  expect(await lambada.sources[index](serving({ '.jsonl': lines([row]) }))).toEqual([{ id: '0', row }]);
});

test.each([
  ['a missing column', piqa, fixture('siqa'), /Row 1 of .*0000\.parquet has no column "goal"/],
  ['a cut-off file', siqa, fixture('siqa').subarray(0, 200), /0000\.parquet could not be read/],
  ['a web page', lambada, '<html>', /lambada_test\.jsonl could not be read: line 1/],
  ['an empty file', lambada, '', /has no rows/],
  ['an archive without a subject', cEval, zipOf(['val/law_val.csv'], ''), /ceval-exam\.zip .* no val\/accountant/],
])('%s is named', async (_, benchmark, content, message) => {
  await expect(benchmark.sources[0](serving({ '': content }))).rejects.toThrow(message);
});

test('a revision is one segment of an address, and a path keeps its slashes', () => {
  expect(hubDataset('a/b', 'refs/convert/parquet')('c d/#.csv').url).toBe(
    'https://huggingface.co/datasets/a/b/resolve/refs%2Fconvert%2Fparquet/c%20d/%23.csv',
  );
});
