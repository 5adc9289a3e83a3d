import { Tokenizer } from '@huggingface/tokenizers';
import { messageOf, UserError } from '../../core/errors';
import type { JsonObject, ModelFiles } from '../../core/model-files';
import { THINK_CLOSE, THINK_OPEN } from '../../core/reasoning';
import { rememberWords } from './remember-words';
import { asInPython } from './tokenizer-file';

export type TokenizerFiles = Pick<ModelFiles, 'tokenizer' | 'tokenizerConfig' | 'config' | 'generationConfig'>;

/** These classes rebuild their post-processor from `add_bos_token` when Python loads them. */
const OBEYS_ADD_BOS = /^(Llama|CodeLlama|Gemma|GPTNeoX)Tokenizer/;

const byteToken = (byte: number): string => `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`;

/** A config gives a special token as its text, or as an object that holds the text. */
export function tokenText(value: unknown): string | undefined {
  const text = typeof value === 'object' && value !== null && 'content' in value ? value.content : value;
  return typeof text === 'string' ? text : undefined;
}

export class ModelTokenizer {
  /** What the tokenizer puts before a text: a beginning-of-sequence token, or nothing. */
  readonly opening: number[];
  /** Stands in for an empty context. */
  readonly startToken: number | undefined;
  readonly endTokens: ReadonlySet<number>;
  private readonly tokenizer: Tokenizer;
  private readonly unprinted: ReadonlySet<number>;
  /** The library falls back to bytes in BPE models alone. */
  private readonly spellsUnknowns: boolean;

  constructor({ tokenizer: json, tokenizerConfig, config, generationConfig }: TokenizerFiles) {
    try {
      this.tokenizer = new Tokenizer(asInPython(json, tokenizerConfig), tokenizerConfig);
    } catch (error) {
      throw new UserError(`tokenizer.json cannot be read (${messageOf(error)}). Download or copy it again.`);
    }
    rememberWords(this.tokenizer.pre_tokenizer);
    const { type, byte_fallback: byteFallback } = json.model as JsonObject;
    this.spellsUnknowns = type === 'Unigram' && byteFallback === true;
    const { tokenizer } = this;
    const named = (name: string): number[] =>
      [tokenizer.token_to_id(tokenText(tokenizerConfig[name]) ?? '') ?? []].flat();
    const listed = (value: unknown): number[] => [value].flat().filter((id) => typeof id === 'number');
    // As in transformers, config.json speaks for a generation config that is missing.
    const ends = [...named('eos_token'), ...listed(generationConfig.eos_token_id ?? config.eos_token_id)];
    this.endTokens = new Set(ends);
    this.startToken = [...named('bos_token'), ...ends].at(0);

    const { add_bos_token: addsBos, tokenizer_class: className } = tokenizerConfig;
    const { ids } = tokenizer.encode('a');
    this.opening = ids.slice(0, Math.max(0, ids.indexOf(this.encode('a')[0])));
    if (typeof addsBos === 'boolean' && OBEYS_ADD_BOS.test(String(className)))
      this.opening = addsBos ? named('bos_token') : [];

    const added = [...tokenizer.get_added_tokens_decoder().values()];
    const hidden = added.filter(({ special, content }) => special && content !== THINK_OPEN && content !== THINK_CLOSE);
    this.unprinted = new Set(hidden.map(({ id }) => id));
  }

  /** Without special tokens. */
  encode(text: string): number[] {
    const { tokenizer } = this;
    const { ids, tokens } = tokenizer.encode(text, { add_special_tokens: false });
    if (!this.spellsUnknowns) return ids;
    return tokens.flatMap((token, index) => {
      if (tokenizer.token_to_id(token) !== undefined) return ids[index];
      return Array.from(
        new TextEncoder().encode(token),
        (byte) => tokenizer.token_to_id(byteToken(byte)) ?? ids[index],
      );
    });
  }

  /** With the opening, unless the text brings its own. */
  encodeOpened(text: string): number[] {
    const tokens = this.encode(text);
    return tokens[0] === this.opening[0] ? tokens : [...this.opening, ...tokens];
  }

  /** Without special tokens, and with every space kept. */
  decode(tokens: readonly number[]): string {
    // A padded vocabulary has ids that no text stands for.
    const printed = tokens.filter((id) => !this.unprinted.has(id) && this.tokenizer.id_to_token(id) !== undefined);
    return printed.length > 0 ? this.tokenizer.decode(printed, { clean_up_tokenization_spaces: false }) : '';
  }
}
