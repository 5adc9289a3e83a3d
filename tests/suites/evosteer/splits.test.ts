import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { aimePrompt, codePrompt, mathPrompt, shortAnswerPrompt } from '../../../src/benchmarks/evosteer/prompts';
import { IN_DISTRIBUTION } from '../../../src/benchmarks/evosteer/published';
import { rebuildTestSet } from '../../../src/benchmarks/evosteer/upstream';
import { taskOf } from '../../../src/suites/evosteer';
import { checkSet, findOverlap } from '../../../src/suites/evosteer/splits';
import { OverlapFinder } from '../../../src/suites/evosteer/splits/overlap';
import { auditPool, buildBlock, readCandidates } from '../../../src/suites/evosteer/splits/pool';
import { asJsonLines, madeUpFiles } from '../../support/made-up-files';

const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const question = (source_id, text, answer = ['x']) => ({ source_id, prompt: shortAnswerPrompt(text), answer });
const many = (count) => Array.from({ length: count }, (_, n) => question(String(n), `question ${n}`));
const words = (start, count) => Array.from({ length: count }, (_, n) => `w${start + n}`).join(' ');
const idsIn = ({ rows }) => [...new Set(rows.map(({ source_id }) => source_id))].sort();

describe('test sets', () => {
  const upstream = Array.from({ length: 200 }, (_, n) => ({ question: `q${n}`, answer: ['a'] }));
  const rebuilt = rebuildTestSet('nq_open', upstream);
  const check = (published) =>
    checkSet('nq_open', madeUpFiles({ 'nq_open.jsonl': asJsonLines(published) }), [
      new File([asJsonLines(upstream)], 'u.jsonl'),
    ]);

  test('a check tells an equal set from a changed, shorter or reordered one', async () => {
    expect((await check(rebuilt)).status).toBe('same');
    const changed = rebuilt.with(3, { ...rebuilt[3], prompt: 'other' });
    expect(await check(changed)).toMatchObject({
      status: 'differs',
      finding: `Same id, but another prompt: ${rebuilt[3].source_id}.`,
    });
    expect((await check(rebuilt.slice(1))).finding).toMatch(/128 rows, and the published file has 127/);
    expect((await check(rebuilt.toReversed())).finding).toMatch(/order/);
    expect((await checkSet('nq_open', madeUpFiles({}))).status).toBe('unavailable');
  });

  test('TriviaQA merges repeated ids, drops two, and lists each alias once', () => {
    const answer = { normalized_value: 'b', normalized_aliases: ['a', '', 'b'] };
    const rows = ['x', 'x', 'qz_4576', 'bb_956'].map((question_id) => ({ question_id, question: 'Q', answer }));
    expect(rebuildTestSet('triviaqa', rows)).toMatchObject([
      { source_id: 'x', answers: ['b', 'a'], task_type: 'nq_open' },
    ]);
  });
});

describe('the training pool', () => {
  test('is ranked by SHA-256, and cycles when it has too few candidates', () => {
    const digest = (id) => sha256(`train:nq_open:${id}`);
    const ranked = many(500)
      .map(({ source_id }) => source_id)
      .sort((a, b) => (digest(a) < digest(b) ? -1 : 1));
    const { rows } = buildBlock('nq_open', many(500), []);
    expect(rows.map(({ source_id }) => source_id)).toEqual([...ranked, ...ranked, ...ranked.slice(0, 280)]);
    expect(rows[0]).toMatchObject({ task_id: `nq_open/${ranked[0]}`, repeat: 0, split: 'train' });
    expect(rows[1001]).toMatchObject({ task_id: `nq_open/${ranked[1]}~r2`, repeat: 2 });
    expect(idsIn(buildBlock('nq_open', many(2000), []))).toHaveLength(1280);
  });

  test('drops bad answers, later duplicates, and the questions of every set of that task type', () => {
    const candidates = [
      question('kept', 'Who won?'),
      question('duplicate', 'who  WON'),
      question('empty', 'one', []),
      question('two lines', 'two', ['a\nb']),
      question('in TriviaQA', 'Where is Oslo?'),
      question('only in MedQA', 'What hurts?'),
    ];
    const held = [
      { ...question('t', 'where is oslo'), kind: 'triviaqa' },
      { ...question('m', 'What hurts?'), kind: 'medqa' },
    ];
    const block = buildBlock('nq_open', candidates, held);
    expect(idsIn(block)).toEqual(['kept', 'only in MedQA']);
    expect(block.removed).toEqual({ unusableAnswer: 2, duplicate: 1, inTestSet: 1 });
  });

  test('drops MBPP+ problems by id, and by their first sentence without digits', () => {
    const problem = (source_id, text) => ({ source_id, prompt: codePrompt(text, 'assert f()'), kind: 'mbpp_plus' });
    const candidates = [problem('1', 'Sort it.'), problem('2', 'Divide by 11 now. Be quick.'), problem('3', 'Add 3.')];
    expect(idsIn(buildBlock('mbpp_plus', candidates, [problem('1', 'Divide by 3 now.')]))).toEqual(['3']);
  });

  test('drops AIME problems that share half their 8-grams with a MATH problem', () => {
    const held = [{ source_id: 'm', kind: 'math_hard', prompt: mathPrompt(words(0, 17)) }];
    const candidates = [5, 6].map((start) => ({ source_id: `from ${start}`, prompt: aimePrompt(words(start, 40)) }));
    expect(idsIn(buildBlock('aime_2026', candidates, held))).toEqual(['from 6']);
  });

  test('names AIME problems by year, and ALFWorld games by their place among the sorted paths', () => {
    const past = [
      ['2003', 'II', '9', '042'],
      ['1990', '', '4', '7'],
      ['2022', 'II', '8', '080 or 081'],
    ];
    const rows = past.map(([Year, Part, number, Answer]) => ({
      Year,
      Part,
      'Problem Number': number,
      Answer,
      Question: 'Q',
    }));
    expect(readCandidates('aime_2026', { name: 'f', rows })).toMatchObject([
      { source_id: 'y2003_II_09', answer: '42' },
      { source_id: 'y1990_04' },
    ]);
    const games = readCandidates('alfworld', {
      name: 'f',
      rows: ['b', 'held', 'a'].map((source_id) => ({ source_id })),
    });
    const block = buildBlock('alfworld', games, [{ source_id: 'held', kind: 'alfworld' }]);
    expect(idsIn(block)).toEqual(['a', 'b']);
    expect(block.rows.find(({ source_id }) => source_id === 'b').task_id).toBe('alfworld/train/000001');
  });

  test('an audit passes a built pool, and names each rule that a damaged one breaks', () => {
    const candidates = many(900).map((row, index) => ({ ...row, index, prompt: `question ${'x'.repeat(index)}` }));
    const pool = IN_DISTRIBUTION.flatMap((type) => buildBlock(type, candidates, []).rows);
    const faultsOf = (rows, held = []) => auditPool({ name: 'pool', rows }, held).faults;

    const audit = auditPool({ name: 'pool', rows: pool }, []);
    expect(audit).toMatchObject({ rows: 7680, faults: [] });
    expect(audit.blocks[0]).toEqual({ type: 'hotpotqa', rows: 1280, distinct: 900, repeats: 380, testItems: 0 });
    expect(faultsOf(pool.slice(1))).toEqual(['hotpotqa has 1279 rows, not 1280.']);
    expect(faultsOf(pool.with(0, pool[1]).with(1, pool[0]))).toEqual([expect.stringContaining('ranking or cycling')]);
    expect(faultsOf(pool.with(1, { ...pool[1], prompt: pool[0].prompt }))).toEqual([
      expect.stringContaining('repeats a question'),
    ]);
    expect(faultsOf([...pool.slice(1280), ...pool.slice(0, 1280)])).toEqual([expect.stringContaining('order')]);
    expect(faultsOf(pool, [{ ...candidates[4], kind: 'musique' }])).toEqual(['hotpotqa holds test items: 4.']);
  });
});

describe('overlap', () => {
  const texts = [
    'Who wrote the Iliad first?',
    words(0, 27),
    'Capital of Peru',
    '中国的首都是哪里',
    'Write a function to find the sum of squares.',
  ];
  const finder = new OverlapFinder(texts.map((text, index) => ({ set: 'S', id: String(index), text })));
  const found = (row) => finder.hitsIn(row, 1).map(({ id, share }) => [id, Math.round(100 * share)]);

  test('finds a question at any depth, whatever its case and punctuation', () => {
    expect(found({ messages: [{ content: 'Tell me: WHO wrote the "Iliad" first' }] })).toEqual([['0', 100]]);
    expect(found('请问中国的首都是哪里？')).toEqual([['3', 100]]);
    expect(found('Q: capital of Peru?\nA: Lima')).toEqual([['2', 100]]);
  });

  test('finds most of a long question, but not a stock phrase or a few words in passing', () => {
    expect(found(words(0, 20))).toEqual([['1', 70]]);
    expect(found([words(0, 8), 'Write a function to find the sum of cubes.', 'The capital of Peru is big'])).toEqual(
      [],
    );
  });

  test('withholds a confidential question', () => {
    const secret = new OverlapFinder([{ set: 'GPQA', id: 'r', text: texts[0], confidential: true }]);
    expect(secret.hitsIn(texts[0], 3)).toEqual([{ row: 3, set: 'GPQA', id: 'r', share: 1 }]);
  });

  const files = madeUpFiles({
    'nq_open.jsonl': asJsonLines([{ ...question('7', texts[0]), answers: ['x'] }]),
    'alfworld.jsonl': asJsonLines([{ source_id: 'json/valid_unseen/task/trial_T2019_20_03/game.tw-pddl' }]),
  });
  const check = (content, name) =>
    findOverlap(new File([content], name), ['nq_open', 'medqa', 'alfworld'].map(taskOf), files);

  test.each([
    ['train.jsonl', `\ufeff{"a":"x"}\r\n\r\n{"a":"${texts[0]}"}`],
    ['train.JSONL.gz', gzipSync(asJsonLines([{}, {}, { a: texts[0] }]))],
    ['train.txt', `x\n\n${texts[0]}\n`],
    ['train.csv', `question;answer\r\nx;y\r\n${texts[0]};Homer\r\n`],
    ['train.json', JSON.stringify([{ a: 'x' }, { a: 'y' }, { a: texts[0] }])],
  ])('reads %s, and names the set that it could not check', async (name, content) => {
    const { hits, unchecked } = await check(content, name);
    expect(hits).toEqual([{ row: 3, set: 'NQ-Open', id: '7', share: 1, question: texts[0] }]);
    expect(unchecked.map(({ set }) => set)).toEqual(['MedQA']);
  });

  test('knows a game by its trial', async () => {
    expect((await check('data/trial_T2019_20_03/traj.json', 'games.txt')).hits).toMatchObject([{ set: 'ALFWorld' }]);
  });

  test('a file that cannot be read is never called clean', async () => {
    await expect(check('{}\n{"a":', 'train.jsonl')).rejects.toThrow('Line 2 of train.jsonl is not valid JSON');
    await expect(check('', 'train.jsonl')).rejects.toThrow('has no rows');
    await expect(check(Buffer.from('\ufeffx', 'utf16le'), 'train.txt')).rejects.toThrow('UTF-8');
  });
});
