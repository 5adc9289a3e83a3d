import { readFileSync } from 'node:fs';
import { dsvFormat } from 'd3-dsv';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { UserError } from '../../../src/core/errors';
import { listHubSplits, readHubSplit } from '../../../src/suites/custom/hub';
import { LIMITS } from '../../../src/suites/custom/limits';
import { questionSetFile } from '../../../src/suites/custom/question-set';
import { buildQuestionSet, guessSetup, readQuestionTable } from '../../../src/suites/custom/questions';
import { taskFromFile, taskFromQuestions } from '../../../src/suites/custom/task';
import { fakeModel, taskContext } from '../../support/fake-model';

const CLEAN = 'question,A,B,C,answer\n"Two, and two?",four,None,007,A\nRed or up?,up,red,,B\n';
const PARQUET = readFileSync(new URL('../../benchmarks/fixtures/questions-zstd.parquet', import.meta.url));

const fileOf = (content, name = 'quiz.csv') => new File([content], name);
const itemsOf = (task) => task.benchmark.sources[0]();
const rowsOf = async (content, name) =>
  (await itemsOf(await taskFromFile(fileOf(content, name)))).map(({ row }) => row);
const goldsOf = async (content) => (await rowsOf(content)).map(({ gold }) => gold);

async function setWith(content, changes) {
  const table = await readQuestionTable(fileOf(content));
  return buildQuestionSet(table, { ...guessSetup(table), ...changes });
}

describe('reading a file', () => {
  test('cells stay text, and an empty option is left out', async () => {
    expect(await rowsOf(CLEAN)).toEqual([
      { prompt: 'Question: Two, and two?\nAnswer:', continuations: [' four', ' None', ' 007'], gold: 0 },
      { prompt: 'Question: Red or up?\nAnswer:', continuations: [' up', ' red'], gold: 1 },
    ]);
  });

  const records = [
    { question: 'Two, and two?', choices: ['four', 'None', '007'], answer: 'A' },
    { question: 'Red or up?', choices: ['up', 'red'], answer: 'B' },
  ];
  const withChoices = (first, second) => `question,choices,answer\n"Two, and two?",${first},A\nRed or up?,${second},B`;

  test.each([
    ['a byte-order mark and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
    ['semicolons', 'sep=;\nquestion;A;B;C;answer\nTwo, and two?;four;None;007;A\nRed or up?;up;red;;B'],
    [
      'quoted tabs',
      '"question"\t"A"\t"B"\t"C"\t"answer"\n"Two, and two?"\tfour\tNone\t007\tA\nRed or up?\tup\tred\t\tB',
    ],
    ['a title, padding and empty rows', `Quiz, week 1,,,,,\n,,,,,\n${CLEAN.replaceAll('\n', ',,\n\n')},,,,,\n`],
    ["pandas's row numbers", ',question,A,B,C,answer\n0,"Two, and two?",four,None,007,A\n1,Red or up?,up,red,,B'],
    [
      'other names, order and spacing',
      'Correct Answer, Option B, Option A, Option C, QUESTION\n(a), None, four, 007, "Two, and two?" \nb., red, up, , Red\u00a0or up?',
    ],
    ['answers as text or letters', CLEAN.replace('007,A', '007,Four')],
    ['a repeated header', CLEAN.replace('Red', 'question,A,B,C,answer\nRed')],
    ['Python and NumPy lists', withChoices(`"['four', ""None"", '\\x3007']"`, "['up' 'red']")],
    ['bars between options', withChoices('four | None | 007', 'up|red')],
    ['JSON', JSON.stringify(records, null, 2)],
    ['wrapped JSON', JSON.stringify({ name: 'Quiz', data: records })],
    ['JSON lines', records.map((record) => JSON.stringify(record)).join('\r\n\r\n')],
    [
      'labelled options',
      JSON.stringify([
        { ...records[0], choices: { text: records[0].choices, label: ['1', '2', '3'] }, answer: '1' },
        { ...records[1], choices: { A: 'up', B: 'red' } },
      ]),
    ],
  ])("%s: the clean file's task", async (_, content) => {
    expect((await taskFromFile(fileOf(content, 'other.txt'))).id).toBe((await taskFromFile(fileOf(CLEAN))).id);
  });

  test('Parquet, with zstd and 64-bit answers', async () => {
    expect(await goldsOf(PARQUET)).toEqual([0, 1]);
  });

  test('any text survives any separator', async () => {
    const cell = fc.string({ unit: fc.constantFrom(...'ab "\',;\t|\n{}$&é'), maxLength: 8 }).map((text) => `<${text}>`);
    const rows = fc.array(fc.tuple(cell, cell, cell), { minLength: 1, maxLength: 5 });
    const property = fc.asyncProperty(fc.constantFrom(...',;\t|'), rows, async (separator, cells) => {
      const text = dsvFormat(separator).formatRows([
        ['question', 'A', 'B', 'answer'],
        ...cells.map((c) => [...c, 'B']),
      ]);
      expect(await rowsOf(text)).toEqual(
        cells.map(([q, a, b]) => ({ prompt: `Question: ${q}\nAnswer:`, continuations: [` ${a}`, ` ${b}`], gold: 1 })),
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test('a damaged text file is read or refused in words, and never crashes the reader', async () => {
    const whole = fc.constantFrom(Buffer.from(CLEAN), Buffer.from(JSON.stringify(records)));
    const property = fc.asyncProperty(
      whole,
      fc.nat(),
      fc.constantFrom(...Buffer.from('",\n[{0\0')),
      (bytes, at, byte) =>
        taskFromFile(fileOf(Uint8Array.from(bytes).with(at % bytes.length, byte))).then(
          () => true,
          (error) => error instanceof UserError,
        ),
    );
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test.each([
    ['', /no rows/],
    ['Frage,A,B,answer\nx,a,b,A', /no column named "question". Its columns are: Frage, A, B, answer/],
    ['question,answer\n\nOne, two?,three', /Row 3 .* more cells than the header/],
    ['question,answer\nx,"open\ny,z\nw,"v"', /Line 2 .* quotation mark/],
    ['question,A,A,answer\nx,a,b,A', /two columns named "A"/],
    ['question,A,B,answer\nx,p,q,A\ny,p,q,C\nz,p,q,B', /Row 3 .* "C".* one of A, B\./],
    ['question,A,B,answer\nx,p,,A', /Row 2 .* fewer than two options/],
    ['question,first,second,answer\nx,p,q,A', /answers .* are letters.*first, second/],
    ['{"question":"x","answer":"y"}\n{"question"', /line 2 is not valid JSON/],
    ['[{"question":{"deep":[]},"answer":"y"}]', /Row 1 .* a list or a record in "question"/],
    [Buffer.from('question,answer\ncafé,x', 'latin1'), /not UTF-8/],
    ['PK\x03\x04', /workbook/],
    [PARQUET.subarray(0, 100), /damaged or cut off/],
    ['{"format":"pocket-eval/questions","version":2}', /later release/],
  ])('bad file %# is refused with its cause', async (content, message) => {
    await expect(taskFromFile(fileOf(content))).rejects.toThrow(message);
  });

  test('limits are named', async () => {
    await expect(taskFromFile({ name: 'big.csv', size: LIMITS.fileBytes + 1 })).rejects.toThrow(/64,000,000 bytes/);
    await expect(rowsOf(`question,answer\n${'x,y\n'.repeat(LIMITS.rows + 1)}`)).rejects.toThrow(/100,000 rows/);
    const wide = Array.from({ length: 400 }, (_, index) => `note ${index}`);
    await expect(rowsOf(`question,answer,${wide}\n${'x,y\n'.repeat(20_000)}`)).rejects.toThrow(/5,000,000 cells/);
    const repeated = setWith(`question,answer\n${`${'x'.repeat(1e5)},y\n`}`, { template: '{question}'.repeat(200) });
    await expect(repeated).rejects.toThrow(/16,000,000 characters/);
  });
});

describe('answers as numbers', () => {
  const answered = (...answers) => `question,A,B,C,answer\n${answers.map((n) => `x,p,q,r,${n}\n`).join('')}`;

  test('a 0 or a last number shows where counting starts', async () => {
    expect(await goldsOf(answered(1, 0, '2.0'))).toEqual([1, 0, 2]);
    expect(await goldsOf(answered(1, 3))).toEqual([0, 2]);
  });

  test('otherwise the user has to say', async () => {
    await expect(goldsOf(answered(1, 2))).rejects.toThrow(/from 0 or numbers counted from 1: "1" in row 2/);
    await expect(goldsOf(answered(0, 3))).rejects.toThrow(/does not name one of its options/);
    expect((await setWith(answered(1, 2), { answerForm: 'from-1' })).entries[0].gold).toBe(0);
  });

  test("an answer that is one option's text and another's name is never guessed at", async () => {
    await expect(goldsOf('question,A,B,answer\n1+1?,2,1,2')).rejects.toThrow(/text or numbers counted from 1/);
    await expect(goldsOf('question,A,B,answer\nBlood?,B,A,A')).rejects.toThrow(/letters or the options' text/);
    expect(await goldsOf('question,A,B,answer\nBlood?,B,A,(A)')).toEqual([0]);
  });

  test('a letter names its column, though an earlier one is empty', async () => {
    expect(await goldsOf('question,A,B,C,answer\nx,p,,r,C')).toEqual([1]);
  });
});

describe('templates', () => {
  test('listing the options scores their letters', async () => {
    const { style, entries } = await setWith(CLEAN, { template: '{{{Question}}}\n{choices}\nPick:' });
    expect(style).toBe('lettered');
    expect(entries[1]).toEqual({ prompt: '{Red or up?}\nA. up\nB. red\nPick:', continuations: [' A', ' B'], gold: 1 });
  });

  test('a prompt that ends in a space gets no second one', async () => {
    expect((await setWith(CLEAN, { template: '{question} ' })).entries[1].continuations).toEqual(['up', 'red']);
  });

  test('a passage is in the default prompt, and a subject is kept', async () => {
    const task = await taskFromFile(fileOf('Context,question,A,B,answer,Topic\nSky.,Hue?,blue,red,A,art'));
    expect(await itemsOf(task)).toMatchObject([{ subject: 'art', row: { prompt: 'Sky.\nQuestion: Hue?\nAnswer:' } }]);
  });

  test.each([
    ['{{question}}', /same for every row/],
    ['{query}', /no such column/],
    ['{question} {answer}', /gives the answer away/],
  ])('%s is refused', async (template, message) => {
    await expect(setWith(CLEAN, { template })).rejects.toThrow(message);
  });
});

describe('the task', () => {
  test('its id follows the content and the template, and survives the way to the worker', async () => {
    const set = await setWith(CLEAN, { template: 'Q: {question}\nA:' });
    const others = [CLEAN, CLEAN.replace('007,A', '007,B'), CLEAN.replace('four', 'Four')];
    const tasks = [taskFromQuestions(set), ...(await Promise.all(others.map((text) => taskFromFile(fileOf(text)))))];
    expect(new Set(tasks.map(({ id }) => id)).size).toBe(4);
    expect(new Set(tasks.map(({ benchmark }) => benchmark.id)).size).toBe(4);
    expect(await taskFromFile(questionSetFile(set))).toMatchObject({ id: tasks[0].id, title: 'quiz' });
  });

  test('it picks the likeliest option', async () => {
    const task = await taskFromFile(fileOf(CLEAN));
    const context = taskContext(fakeModel({ score: ({ continuation }) => (continuation === ' red' ? -1 : -2) }));
    expect(await task.run((await itemsOf(task))[1], context)).toMatchObject({ metrics: { acc: 1 }, chance: 0.5 });
  });

  test.each([
    ['The answer is the Nile.', ['Congo', 'Nile'], 1],
    ['Niger', 'Nile', 0],
    ['35', 3.5, 0],
    ['5', -5, 0],
    ['$1,200.50', 1200.5, 1],
    ['a', 'A', 1],
    ['', 'A', 0],
  ])('the free answer "%s" against %j scores %i', async (reply, answer, expected) => {
    const task = await taskFromFile(fileOf(JSON.stringify([{ question: 'Well?', answer }])));
    const verdict = await task.run((await itemsOf(task))[0], taskContext(fakeModel({ reply: () => reply })));
    expect(verdict).toMatchObject({ outcome: reply ? 'answered' : 'unparsed', metrics: { exact_match: expected } });
  });
});

describe('a Hub dataset', () => {
  const shard = (name) => `https://huggingface.co/api/datasets/me/quiz/parquet/default/${name}.parquet`;
  const hubWith = (listing) => async (url) =>
    url === 'https://huggingface.co/api/datasets/me/quiz/parquet' ? [JSON.stringify(listing)] : [PARQUET];

  test('its test split comes first, and its shards are joined', async () => {
    const hub = hubWith({ default: { train: [shard('train/0')], test: [shard('test/0'), shard('test/1')] } });
    const splits = await listHubSplits('https://huggingface.co/datasets/me/quiz/viewer?row=1', hub);
    expect(splits.map(({ split }) => split)).toEqual(['test', 'train']);
    const table = await readHubSplit(splits[0], hub);
    expect(buildQuestionSet(table, guessSetup(table)).entries.map(({ gold }) => gold)).toEqual([0, 1, 0, 1]);
  });

  test('a bad name, an unconverted dataset and a listing that points elsewhere are refused', async () => {
    await expect(listHubSplits('quiz', hubWith({}))).rejects.toThrow(/owner\/name/);
    await expect(listHubSplits('me/quiz', hubWith({}))).rejects.toThrow(/no Parquet copy/);
    const elsewhere = hubWith({ default: { test: ['https://example.test/0.parquet'] } });
    await expect(listHubSplits('me/quiz', elsewhere)).rejects.toThrow(/no Parquet copy/);
  });

  test('a split past the size limit is given up while it arrives', async () => {
    const part = new Uint8Array(1_000_000);
    const endless = async function* () {
      for (;;) yield part;
    };
    const split = { dataset: 'me/quiz', config: 'default', split: 'test', urls: [shard('test/0')] };
    await expect(readHubSplit(split, async () => endless())).rejects.toThrow(/64,000,000 bytes/);
  });
});
