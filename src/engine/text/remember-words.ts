import { ByteLevelPreTokenizer, SequencePreTokenizer, type Tokenizer } from '@huggingface/tokenizers';

const MAX_WORDS = 20_000;

/** Has each word spelled in bytes once. It is the library's slowest step, and each choice repeats its whole context. */
export function rememberWords(step: Tokenizer['pre_tokenizer']): void {
  if (step instanceof SequencePreTokenizer) step.tokenizers.forEach(rememberWords);
  // With its own pattern the step gets whole texts.
  if (!(step instanceof ByteLevelPreTokenizer) || step.use_regex) return;
  const spell = step.pre_tokenize_text.bind(step);
  const known = new Map<string, string[]>();
  step.pre_tokenize_text = (word) => {
    if (known.size === MAX_WORDS) known.clear();
    let spelled = known.get(word);
    if (!spelled) known.set(word, (spelled = spell(word)));
    return spelled;
  };
}
