import { describe, expect, test } from 'vitest';
import { folderFiles } from '../support/engine';
import { ModelTokenizer } from '../../src/engine/text/tokenizer';
import { mirroredModel, readJsonLines, sharedPath } from '../support/shared';

const TEXTS = readJsonLines(sharedPath('reference/tokens.jsonl'));

describe.each(['HuggingFaceTB/SmolLM2-135M-Instruct', 'distilbert/distilgpt2', 'EleutherAI/pythia-70m'])('%s', (id) => {
  test("R16: token ids equal Python's", async () => {
    const tokenizer = new ModelTokenizer(await folderFiles(mirroredModel(id)));
    expect(TEXTS.map(({ text }) => tokenizer.encodeOpened(text))).toEqual(TEXTS.map((row) => row[id.split('/')[1]]));
  });
});
