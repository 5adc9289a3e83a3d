import { csvFormat, dsvFormat } from 'd3-dsv';
import { describe, expect, test } from 'vitest';
import { passagesPrompt } from '../../../src/benchmarks/evosteer/prompts';
import { firstSource } from '../../../src/benchmarks/rows';
import { NUMPY_WHEEL } from '../../../src/core/python';
import { buildResult, buildTaskResult, describeTask } from '../../../src/results/build';
import { toJson } from '../../../src/results/export/json';
import { suite } from '../../../src/suites/evosteer';
import { optionOrder } from '../../../src/suites/evosteer/gpqa';
import { fakeModel, taskContext } from '../../support/fake-model';
import { asJsonLines, madeUpFiles } from '../../support/made-up-files';

const task = (name) => suite.tasks.find(({ id }) => id === `evosteer/${name}`);
const itemsOf = (name, files) => firstSource(name, task(name).benchmark.sources, files);
const answer = (name, row, reply, { window, chat, ...rest } = {}) =>
  task(name).run({ id: '1', row }, taskContext(fakeModel({ reply: () => reply, window, chat }), rest));

test('the suite has two groups of six, each with its mean', () => {
  expect(suite.averages.map(({ tasks }) => tasks.map((id) => id.replace('evosteer/', '')))).toEqual([
    ['hotpotqa', 'nq-open', 'medqa', 'aime-2026', 'mbpp-plus', 'alfworld'],
    ['triviaqa', 'musique', 'gpqa-diamond', 'math-hard', 'swe-bench-verified', 'webshop'],
  ]);
});

describe('prompts', () => {
  const passages = ['One', 'Two', 'Three'].map((title) => ({ title, text: `${'x'.repeat(90)}\nmore` }));
  const row = { prompt: passagesPrompt('Where?', passages), answers: ['Oslo'] };

  test('a model without a chat template gets the bare prompt', async () => {
    expect((await answer('hotpotqa', row, 'Oslo', { chat: false })).prompt).toBe(row.prompt);
    const verdict = await answer('hotpotqa', row, 'Oslo');
    expect(verdict).toMatchObject({ prompt: `<user>${row.prompt}<assistant>`, metrics: { exact_match: 1, f1: 1 } });
    expect(verdict.changes).toBeUndefined();
  });

  test('a long prompt loses whole passages from the end, and is marked', async () => {
    expect(await answer('musique', row, '', { window: 400 })).toMatchObject({
      prompt: `<user>${passagesPrompt('Where?', passages.slice(0, 2))}<assistant>`,
      changes: ['passages cut to fit the window'],
    });
  });

  test('the question stays when no passage fits', async () => {
    expect((await answer('musique', row, '', { window: 50 })).prompt).toMatch(/Where\?\nPassages:<assistant>$/);
  });
});

test('wrong, unparsed and cut short are told apart', async () => {
  const row = { prompt: 'Q', answer: 'B', options: ['A', 'B', 'C', 'D'] };
  const replies = ['Answer: A', 'Hard to say.', { text: 'First we', finish: 'length' }];
  const verdicts = await Promise.all(replies.map((reply) => answer('medqa', row, reply)));
  expect(verdicts.map(({ outcome }) => outcome)).toEqual(['answered', 'unparsed', 'cut-short']);
  for (const verdict of verdicts) expect(verdict).toMatchObject({ metrics: { acc: 0 }, chance: 0.25 });
});

test("MATH reports equivalence beside the reference's match", async () => {
  const verdict = await answer('math-hard', { prompt: 'Q', answer: '\\frac{\\sqrt2}{2}' }, '\\boxed{1/\\sqrt{2}}');
  expect(verdict.metrics).toEqual({ acc: 0, equivalent: 1 });
});

test('a set comes from GitHub, then the Hub, then its upstream file', async () => {
  const published = (prompt) => asJsonLines([{ source_id: '7', prompt, answer: 'A', options: ['A'] }]);
  const upstream = {
    GBaker: asJsonLines([{ question: 'Why?', options: { A: 'a', B: 'b', C: 'c', D: 'd' }, answer_idx: 'C' }]),
  };
  const hub = { ...upstream, 'EvoSteer-Dataset': published('Hub') };
  const promptFrom = async (texts) => (await itemsOf('medqa', madeUpFiles(texts)))[0].row.prompt;
  expect(await promptFrom({ ...hub, githubusercontent: published('GitHub') })).toBe('GitHub');
  expect(await promptFrom({ ...hub, githubusercontent: '<html>Sign in</html>' })).toBe('Hub');
  expect(await promptFrom(upstream)).toContain('Question: Why?\nOptions:\nA. a\n');
});

describe('GPQA', () => {
  const records = Array.from({ length: 198 }, (_, n) => ({
    'Record ID': ` rec${n}`,
    Question: `Secret question ${n},\nin "two" lines\n`,
    'Correct Answer': 'right ',
    ...Object.fromEntries([1, 2, 3].map((k) => [`Incorrect Answer ${k}`, `wrong ${k}`])),
  }));
  const ids = { 'ids.json': JSON.stringify({ items: [{ record_id: 'rec5' }, { record_id: 'rec2' }] }) };
  const build = (csv, texts = ids) => itemsOf('gpqa-diamond', madeUpFiles(texts, { gpqa: new Blob([csv]) }));

  test('says what it needs', async () => {
    await expect(itemsOf('gpqa-diamond', madeUpFiles(ids))).rejects.toThrow(/gpqa_diamond\.csv.*--gpqa FILE/);
    await expect(build(csvFormat(records.slice(0, 3)))).rejects.toThrow(/lacks 1 of EvoSteer's 2 questions/);
    await expect(build('Question,Answer\na,b')).rejects.toThrow(/no column "Record ID"/);
  });

  test('builds the listed items, with the right answer at its letter', async () => {
    expect(optionOrder(42)).toEqual([1, 0, 3, 2]);
    const items = await build(csvFormat(records));
    expect(items.map(({ id }) => id)).toEqual(['rec5', 'rec2']);
    expect(items[0].row.prompt).toContain('option.\nQuestion: Secret question 5,\nin "two" lines\nOptions:\nA. ');
    for (const { row } of items) expect(row.prompt).toContain(`\n${row.answer}. right\n`);
    expect(await build(`\ufeffGPQA\n${dsvFormat(';').format(records)}\n\n`)).toEqual(items);
  });

  test('ranks the records itself when the list cannot be had', async () => {
    expect(await build(csvFormat(records), {})).toHaveLength(128);
  });

  test('neither its text nor a reply that quotes it is exported, and other text is labelled', async () => {
    const [{ id, row }] = await build(csvFormat(records));
    const sample = { id, score: 0, ...(await answer('gpqa-diamond', row, 'The Secret question, you say?')) };
    const info = describeTask(task('gpqa-diamond'), { rows: 128, subjectSizes: {} });
    const json = toJson(buildResult({ suiteInfo: {}, tasks: { gpqa: buildTaskResult(info, [sample], 1) } }));
    expect(json).toContain('text differs from the published file');
    expect(json).not.toContain('Secret');
  });
});

describe('MBPP+', () => {
  const row = { prompt: 'Q', test_imports: ['import math'], plus_test: 'assertion(f(*inp), ref_func(*inp), 0)' };
  const python = { run: async ({ numpy }) => ({ status: numpy ? 'passed' : 'needs-numpy', code: 'code' }) };

  test('code that uses NumPy runs again with the real one', async () => {
    const files = madeUpFiles({ [NUMPY_WHEEL.url]: 'wheel' });
    expect((await answer('mbpp-plus', row, 'code', { python, files })).metrics).toEqual({ pass_at_1: 1 });
  });

  test('without NumPy the item has failed on our side, and is not wrong', async () => {
    const verdict = await answer('mbpp-plus', row, 'code', { python, files: madeUpFiles({}) });
    expect(verdict).toMatchObject({ outcome: 'failed', detail: expect.stringContaining('NumPy') });
    expect(verdict.metrics).toEqual({});
  });

  test.each([
    ['failed', 'answered'],
    ['timed-out', 'answered'],
    ['no-code', 'unparsed'],
    ['out-of-stack', 'failed'],
  ])('a program that is %s is %s', async (status, outcome) => {
    const run = async ({ entryPoint, tests }) => ({ status, code: '', detail: `${entryPoint}: ${tests}` });
    const verdict = await answer('mbpp-plus', row, '', { python: { run } });
    expect(verdict).toMatchObject({ outcome, detail: `f: import math\n${row.plus_test}` });
  });
});

describe('SWE-bench', () => {
  const row = { repo: 'a/b', problem_statement: 'It breaks.\n'.repeat(100) };
  const patch = 'diff --git a/x.py b/x.py\n--- a/x.py\n+++ b/x.py\n@@ -1,3 +1,3 @@\n-a\n+b\n\n ```\n \n';

  test.each([`Try this:\n\`\`\`diff\n${patch}\`\`\`\n- It works.`, `${patch}\nThat fixes it.`])(
    'a patch is taken from %j and awaits the harness',
    async (reply) => {
      expect(await answer('swe-bench-verified', row, reply)).toMatchObject({ outcome: 'pending', prediction: patch });
    },
  );

  test('a long issue is cut, and the request after it stays', async () => {
    const { prompt, changes } = await answer('swe-bench-verified', row, '', { window: 600 });
    expect(prompt).toMatch(/It breaks\.\n\nReply with one patch/);
    expect(changes).toEqual(['issue cut to fit the window']);
  });
});
