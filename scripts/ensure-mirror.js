import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fail, ROOT, run } from './shell.js';

const MODELS = [
  'HuggingFaceTB/SmolLM2-135M-Instruct',
  'HuggingFaceTB/SmolLM2-135M',
  'distilbert/distilgpt2',
  'EleutherAI/pythia-70m',
  'openai-community/gpt2',
];
const mirror = process.env.POCKET_EVAL_TEST_MIRROR ?? join(ROOT, '.cache/mirror');
const makeMirror = join(ROOT, '../shared/bin/make-mirror');

if (!existsSync(makeMirror)) fail('The reference tests need the shared folder beside the checkout. npm test does not.');

const isMirrored = (id) =>
  ['config.json', 'model.safetensors', 'tokenizer.json', 'tokenizer_config.json'].every((name) =>
    existsSync(join(mirror, 'huggingface.co', id, 'resolve/main', name)),
  );
const lacking = MODELS.filter((id) => !isMirrored(id));

if (lacking.length > 0 || !existsSync(join(mirror, 'huggingface.co/datasets'))) {
  const made = run('python3', [makeMirror, mirror, ...lacking.flatMap((id) => ['--model', id])]);
  if (!made) fail('The mirror could not be built. It needs Python 3 and huggingface.co.');
}
