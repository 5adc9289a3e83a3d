import type { JsonObject } from '../../core/model-files';

/** GPT-2's split. JavaScript's `\s` differs from Python's in U+0085 and U+FEFF, so the class is named. */
const BYTE_LEVEL_SPLIT = String.raw`'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+`;
/** Unicode's punctuation, and every ASCII symbol. */
const PUNCTUATION = String.raw`[\p{P}\x21-\x2f\x3a-\x40\x5b-\x60\x7b-\x7e]`;

/** The library can only isolate or remove matches, so each other behaviour becomes a pattern for whole pieces. */
const PIECES: Record<string, (delimiter: string) => string> = {
  Contiguous: (delimiter) => `(?:${delimiter})+`,
  MergedWithPrevious: (delimiter) => String.raw`[\s\S]*?(?:${delimiter})|[\s\S]+`,
  MergedWithNext: (delimiter) => String.raw`(?:${delimiter})?(?:(?!${delimiter})[\s\S])*`,
};

const literal = (text: string): string =>
  text.replace(/[^]/gu, (letter) => `\\x{${letter.codePointAt(0)?.toString(16)}}`);

const sequence = (...pretokenizers: JsonObject[]): JsonObject => ({ type: 'Sequence', pretokenizers });

function split(delimiter: string, behavior: unknown = 'Isolated'): JsonObject {
  const Regex = PIECES[String(behavior)]?.(delimiter) ?? delimiter;
  return { type: 'Split', pattern: { Regex }, behavior, invert: false };
}

function respelled(step: JsonObject): JsonObject {
  switch (step.type) {
    case 'Sequence':
      return sequence(...(step.pretokenizers as JsonObject[]).map(respelled));
    case 'Digits':
      return split(String.raw`\p{N}`, step.individual_digits ? 'Isolated' : 'Contiguous');
    case 'Punctuation':
      return split(PUNCTUATION, step.behavior);
    case 'Split': {
      const pattern = step.pattern as { Regex?: string; String: string };
      if (step.invert && step.behavior !== 'Isolated') return step;
      return split(pattern.Regex ?? literal(pattern.String), step.behavior);
    }
    case 'Metaspace': {
      const marking = step.add_prefix_space === false ? { ...step, prepend_scheme: 'never' } : step;
      if (step.split === false) return marking;
      return sequence(marking, split(literal(String(step.replacement)), 'MergedWithNext'));
    }
    case 'ByteLevel':
      if (step.use_regex === false || step.add_prefix_space) return step;
      return sequence(split(BYTE_LEVEL_SPLIT), { ...step, use_regex: false });
    default:
      return step;
  }
}

/** transformers also adds the tokens that only the config lists, and takes the config's word on the others. */
function addedTokens(file: JsonObject, config: JsonObject): JsonObject[] {
  const listed = Object.entries((config.added_tokens_decoder ?? {}) as Record<string, JsonObject>);
  const byText = new Map((file.added_tokens as JsonObject[]).map((token) => [token.content, token]));
  for (const [id, token] of listed) {
    byText.set(token.content, { ...token, id: byText.get(token.content)?.id ?? Number(id) });
  }
  return [...byText.values()];
}

/** A tokenizer.json, respelled where the JavaScript library would read it otherwise than Python's does. */
export function asInPython(file: JsonObject, config: JsonObject): JsonObject {
  const steps = file.pre_tokenizer as JsonObject | null;
  return { ...file, added_tokens: addedTokens(file, config), pre_tokenizer: steps && respelled(steps) };
}
