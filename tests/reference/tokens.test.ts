import { describe, expect, test } from 'vitest';
import { folderFiles } from '../support/engine';
import { ModelTokenizer } from '../../src/engine/text/tokenizer';
import { outlineOf } from '../../src/suites/custom/task';
import { workOf } from '../support/reference-answers';
import { mirroredModel, readJsonLines, sharedPath } from '../support/shared';

const TEXTS = readJsonLines(sharedPath('reference/tokens.jsonl'));

describe.each(['HuggingFaceTB/SmolLM2-135M-Instruct', 'distilbert/distilgpt2', 'EleutherAI/pythia-70m'])('%s', (id) => {
  test("R16: token ids equal Python's", async () => {
    const tokenizer = new ModelTokenizer(await folderFiles(mirroredModel(id)));
    expect(TEXTS.map(({ text }) => tokenizer.encodeOpened(text))).toEqual(TEXTS.map((row) => row[id.split('/')[1]]));
  });
});

describe("the forecast for own questions is within a quarter of SmolLM2's count", async () => {
  const tokenizer = new ModelTokenizer(await folderFiles(mirroredModel('HuggingFaceTB/SmolLM2-135M-Instruct')));
  const requestsOf = (task) =>
    readJsonLines(sharedPath(`reference/SmolLM2-135M-Instruct/ultra-fineweb/${task}.jsonl`)).map((item) =>
      workOf(item),
    );

  test.each([
    ['English', requestsOf('piqa')],
    ['Chinese', requestsOf('cmmlu')],
    ['digits', [{ requests: [{ context: '104, 511, 918, '.repeat(50), continuation: '325' }] }]],
  ])('in %s', (_, items) => {
    const entries = items.map(({ requests }) => ({
      prompt: requests[0].context,
      continuations: requests.map(({ continuation }) => continuation),
    }));
    const tokens = entries.flatMap(({ prompt, continuations }) => tokenizer.encode(prompt + continuations.join('')));
    const forecast = outlineOf({ style: 'cloze', entries }).readTokens * entries.length;
    expect(Math.abs(forecast / tokens.length - 1)).toBeLessThan(0.25);
  });
});
