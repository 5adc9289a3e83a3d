import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import * as candidates from '../../src/benchmarks/evosteer/candidates';
import { chooseTestItems, toJsonLines } from '../../src/benchmarks/evosteer/ranking';
import { rebuildTestSet } from '../../src/benchmarks/evosteer/upstream';
import { applyReport, readReport, SWE_BENCH } from '../../src/results/swe-bench';
import { isEquivalent } from '../../src/scoring/math/equivalent';
import { matchesExpression } from '../../src/scoring/math/match';
import { scoreShortAnswer } from '../../src/scoring/short-answer';
import { suite } from '../../src/suites/evosteer';
import { optionSeed } from '../../src/suites/evosteer/gpqa';
import { checkSet } from '../../src/suites/evosteer/splits';
import { buildBlock, readCandidates } from '../../src/suites/evosteer/splits/pool';
import { readPublishedSets } from '../../src/suites/evosteer/splits/test-sets';
import { fakeModel, taskContext } from '../support/fake-model';
import { mirrorFiles, readJsonLines, sharedPath } from '../support/shared';
import { awaitingResult } from '../support/swe-bench-result';

const files = mirrorFiles();
const rowsOf = (path) => readJsonLines(sharedPath('data', `${path}.jsonl.gz`));
const textOf = (path) => gunzipSync(readFileSync(sharedPath('data', `${path}.gz`))).toString();
const idsOf = (rows) => rows.map(({ source_id }) => source_id);
const task = (name) => suite.tasks.find(({ id }) => id === `evosteer/${name}`);
const itemsOf = (name) => task(name).benchmark.sources[0](files);
const answer = (name, item, reply) =>
  task(name).run(item, taskContext(fakeModel({ reply: () => reply, window: 99_999 })));

describe('scorers', () => {
  const asShortAnswers = ({ answers }) => answers.map((text) => `Answer: ${text}`);
  const boxed = ({ answer }) => [`So it is $\\boxed{${answer}}$.`];

  test.each([
    ['hotpotqa', asShortAnswers],
    ['nq-open', asShortAnswers],
    ['triviaqa', asShortAnswers],
    ['musique', asShortAnswers],
    ['medqa', ({ answer }) => [`Answer: ${answer}`]],
    ['aime-2026', boxed],
    ['math-hard', boxed],
  ])('S11: every gold answer of %s matches itself', async (name, repliesTo) => {
    const items = await itemsOf(name);
    expect(items.length).toBeGreaterThanOrEqual(30);
    for (const item of items) {
      for (const reply of repliesTo(item.row)) {
        const { metrics } = await answer(name, item, reply);
        expect(Object.values(metrics), reply).toEqual(task(name).metrics.map(() => 1));
      }
    }
  });

  test.each([
    ['outputs-r2d2', 1890],
    ['outputs-instructgpt-zeroshot', 38],
  ])('the recorded answers in %s have %d exact matches', (name, count) => {
    const matches = rowsOf(`nq-open/${name}`).filter(
      (row) => scoreShortAnswer([row.prediction].flat()[0], row.answer).exactMatch,
    );
    expect(matches).toHaveLength(count);
  });

  test('among the MATH-Hard answers, only those that the reference matches are equivalent', async () => {
    const answers = (await itemsOf('math-hard')).map(({ row }) => row.answer);
    const extra = answers.flatMap((a) =>
      answers.filter((b) => isEquivalent(a, b) !== matchesExpression(a, b)).map((b) => [a, b]),
    );
    expect(extra).toEqual([]);
  });

  test.each(['nq-open', 'medqa', 'mbpp-plus', 'math-hard'])("%s's user messages are the reference's", async (name) => {
    const items = await itemsOf(name);
    for (const { id, prompt } of readJsonLines(sharedPath(`reference/SmolLM2-135M-Instruct/evosteer/${name}.jsonl`))) {
      const context = taskContext(fakeModel({ chat: false }), { python: { run: async () => ({ status: 'no-code' }) } });
      const verdict = await task(name).run(
        items.find((item) => item.id === id),
        context,
      );
      expect(prompt).toContain(`<|im_start|>user\n${verdict.prompt}<|im_end|>`);
    }
  });
});

describe('splits', () => {
  test.each([
    ['nq_open', 'nq-open/validation'],
    ['medqa', 'medqa/phrases_no_exclude_test'],
    ['mbpp_plus', 'mbpp-plus/test'],
    ['aime_2026', 'aime/aime-2026'],
  ])('%s is rebuilt byte for byte', (kind, upstream) => {
    const rebuilt = toJsonLines(rebuildTestSet(kind, rowsOf(upstream)));
    const digest = createHash('sha256').update(rebuilt).digest('hex');
    expect(readFileSync(sharedPath('data/evosteer/SHA256SUMS'), 'utf8')).toContain(`${digest}  test/iid/${kind}.jsonl`);
  });

  test.each(['medqa', 'swe_bench_verified', 'alfworld', 'webshop'])(
    'the check of %s passes on the mirror',
    async (kind) => {
      expect(await checkSet(kind, files)).toMatchObject({ status: 'same' });
    },
  );

  test('MATH-Hard has the published ids, and each published problem has the prompt and answer that we build', () => {
    const [upstream, published] = [rowsOf('math/test-level5'), rowsOf('evosteer/test/ood/math_hard')];
    expect(idsOf(rebuildTestSet('math_hard', upstream))).toEqual(idsOf(published));
    const answers = new Map(candidates.mathHard(upstream, '').map(({ prompt, answer }) => [prompt, answer]));
    expect(published.map(({ prompt }) => answers.get(prompt))).toEqual(published.map(({ answer }) => answer));
  });

  test.each([
    ['hotpotqa', 'hotpotqa/validation-sample'],
    ['musique', 'musique/dev-sample'],
  ])('%s is rebuilt from its sample as the stand-in is', (kind, upstream) => {
    const standIn = rowsOf(`${kind}/stand-in/${kind}`);
    expect(rebuildTestSet(kind, rowsOf(upstream)).slice(0, standIn.length)).toEqual(standIn);
  });

  test("ranking all of HotpotQA's and MuSiQue's ids gives the published first and last", () => {
    const ends = (kind, ids) =>
      idsOf(
        chooseTestItems(
          kind,
          ids.map((source_id) => ({ source_id })),
        ),
      ).filter((_, n) => n % 127 === 0);
    expect(ends('hotpotqa', textOf('hotpotqa/validation-ids.txt').trim().split('\n'))).toEqual([
      '5a865cac55429960ec39b675',
      '5ae4c96355429913cc204506',
    ]);
    expect(
      ends(
        'musique',
        rowsOf('musique/dev-questions').map(({ id }) => id),
      ),
    ).toEqual(['2hop__279729_20057', '2hop__829358_754719']);
  });

  test("GPQA's order and option seeds are the published ones", () => {
    const { items } = JSON.parse(textOf('evosteer/test/ood/gpqa_diamond.ids.json'));
    const ranked = chooseTestItems(
      'gpqa_diamond',
      items.toReversed().map(({ record_id }) => ({ source_id: record_id })),
    );
    expect(idsOf(ranked).map((id) => ({ record_id: id, option_seed: optionSeed(id) }))).toEqual(items);
  });

  test("the pool's MBPP+ block has the authors' 247 problems, with three tests repaired", async () => {
    const upstream = rowsOf('mbpp-plus/test');
    const problems = readCandidates('mbpp_plus', { name: '', rows: upstream });
    const { rows } = buildBlock('mbpp_plus', problems, await readPublishedSets(files));
    expect(new Set(idsOf(rows)).size).toBe(247);
    expect(idsOf(problems.filter(({ plus_test }, index) => plus_test !== upstream[index].test))).toEqual([
      '737',
      '787',
      '794',
    ]);
  });
});

describe('SWE-bench', () => {
  test('the model is shown the issue and nothing else', async () => {
    const items = await itemsOf('swe-bench-verified');
    expect(items.map(({ id }) => id)).toEqual(idsOf(rowsOf('evosteer/test/ood/swe_bench_verified')));
    expect(Object.keys(items[0].row)).toEqual(['instance_id', 'repo', 'problem_statement']);
  });

  test.each([
    ['agentless', { items: 128, submitted: 79, graded: 79, resolved: 14 }],
    ['gold', { items: 128, submitted: 20, graded: 0, resolved: 0 }],
  ])('the %s report imports with the right counts', async (name, counts) => {
    const patches = idsOf(rowsOf('evosteer/test/ood/swe_bench_verified')).map((id) => [id, 'patch']);
    const report = await readReport(new File([textOf(`swe-bench/report-${name}.json`)], name));
    const graded = applyReport(awaitingResult(Object.fromEntries(patches)), report);
    expect(graded.counts).toEqual(counts);
    expect(graded.result.tasks[SWE_BENCH].score.value).toBe(counts.resolved / 128);
  });
});
