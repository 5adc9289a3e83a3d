import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { bbhTask } from '../../src/suites/compute-constrained/bbh';
import { ifevalTask } from '../../src/suites/compute-constrained/ifeval';
import { mmluTask } from '../../src/suites/compute-constrained/mmlu';
import { bbhCotFewshot } from '../../src/suites/lm-eval/bbh';
import { fakeModel, taskContext } from '../support/fake-model';
import { mirrorFiles, readJsonLines, sharedPath } from '../support/shared';

const files = mirrorFiles();
const reference = (path) => readJsonLines(sharedPath('reference', path));

async function itemsOf({ benchmark }) {
  const items = await benchmark.sources[0](files);
  expect(items).toHaveLength(benchmark.expectedRows);
  return new Map(items.map((item) => [item.id, item]));
}

const run = (task, item, options) => task.run(item, taskContext(fakeModel(options), { files }));
const sum = (values) => values.reduce((total, value) => total + value, 0);

test("MMLU's requests are the reference's", async () => {
  const items = await itemsOf(mmluTask);
  for (const { id, requests, gold } of reference('SmolLM2-135M-Instruct/compute-constrained/mmlu.jsonl')) {
    const verdict = await run(mmluTask, items.get(id));
    expect(verdict.continuations.map((continuation) => [verdict.prompt, continuation])).toEqual(requests);
    expect(verdict.gold).toBe(gold);
  }
});

describe('IFEval', async () => {
  const items = await itemsOf(ifevalTask);

  test("the model's template is given the reference's one user turn", async () => {
    for (const { id, prompt } of reference('SmolLM2-135M-Instruct/compute-constrained/ifeval.jsonl')) {
      const [, request] = /<\|im_start\|>user\n(.*)<\|im_end\|>/s.exec(prompt);
      expect((await run(ifevalTask, items.get(id))).prompt).toBe(`<user>${request}<assistant>`);
    }
  });

  test("every verdict on GPT-4's responses is the reference's", async () => {
    for (const { id, response, strict, loose } of reference('ifeval-gpt4.jsonl.gz')) {
      const verdict = await run(ifevalTask, items.get(id), { reply: () => response });
      const found = (kind) => verdict.instructions.map((instruction) => instruction[kind]);
      expect({ id, strict: found('strict'), loose: found('loose') }).toEqual({ id, strict, loose });
    }
  });

  test("GPT-4's totals, with the two prompts that the reference scores at random", async () => {
    const recorded = readJsonLines(sharedPath('data/ifeval/input_response_data_gpt4_20231107_145030.jsonl.gz'));
    const verdicts = await Promise.all(
      [...items.values()].map((item, row) => run(ifevalTask, item, { reply: () => recorded[row].response })),
    );
    const totals = ifevalTask.metrics.map(({ name }) =>
      Math.round(sum(verdicts.map(({ metrics, weights }) => metrics[name] * (weights[name] ?? 1)))),
    );
    expect(totals).toEqual([417, 698, 431, 714]);
  });

  test('S13: prompt 1122 counts "#"', async () => {
    const counted = async (response) => {
      const { instructions } = await run(ifevalTask, items.get('1122'), { reply: () => response });
      return instructions.find(({ id }) => id === 'keywords:letter_frequency').strict;
    };
    expect([await counted('#a #b #c #d'), await counted('#a #b #c')]).toEqual([true, false]);
  });
});

describe('BBH', async () => {
  const items = await itemsOf(bbhTask);

  function codexOutputs(task) {
    const member = `code-davinci-002-outputs/code-davinci-002-cot/${task}_few_shot_template_0-255000.json`;
    const archive = sharedPath('data/bbh/codex-outputs.tar.gz');
    return JSON.parse(execFileSync('tar', ['-xzOf', archive, member], { maxBuffer: 1e7 })).outputs;
  }

  test("prompts and stops are the reference's", async () => {
    for (const { id, prompt, stop } of reference('SmolLM2-135M/compute-constrained/bbh.jsonl')) {
      const { response } = await run(bbhTask, items.get(id), { reply: (request) => JSON.stringify(request) });
      expect(JSON.parse(response)).toEqual({ prompt: { text: prompt }, stop, maxNewTokens: 512 });
    }
  });

  test.each([
    ['boolean_expressions', 92.8, 92.8],
    ['date_understanding', 87.2, 87.2],
    ['dyck_languages', 57.2, 55.6],
    ['multistep_arithmetic_two', 49.2, 47.6],
    ['sports_understanding', 97.6, 97.6],
    ['word_sorting', 40.4, 40.4],
  ])("Codex on %s scores %d by the paper's scorer and %d by lm-eval's", async (subject, paper, harness) => {
    const outputs = codexOutputs(subject);
    const percent = async (task, metric) => {
      const scores = outputs.map(async ({ prediction, target }, index) => {
        const item = items.get(`${subject}/${index}`);
        expect(item.row.target).toBe(target);
        return (await run(task, item, { reply: () => prediction })).metrics[metric];
      });
      return (100 * sum(await Promise.all(scores))) / outputs.length;
    };
    expect(await percent(bbhTask, 'exact_match_authors')).toBeCloseTo(paper);
    expect(await percent(bbhCotFewshot, 'exact_match')).toBeCloseTo(harness);
  });
});
