import { inflateSync } from 'fflate';
import * as v from 'valibot';
import { UserError } from '../../core/errors';
import { parseJson } from '../import/json';
import {
  CHECKSUM_CHARACTERS,
  checksumOf,
  DICTIONARY,
  fromBase64Url,
  LINK_VERSION,
  MAX_JSON_BYTES,
  MAX_PAYLOAD_CHARACTERS,
} from './payload';
import { SharedSchema } from './schema';
import type { Shared, SharedRun, SharedTask } from './schema';

export type { Shared, SharedComparison, SharedRun, SharedTask } from './schema';

const DAMAGED = 'This link is cut short or damaged. Ask for it again, and copy all of it.';
const TOO_LARGE = 'This link holds more than a link may. Ask for the result file.';

/** Opens what follows `#/shared/` in a link. It loads no suite, model or runtime. */
export function readLink(payload: string): Shared {
  if (payload.length > MAX_PAYLOAD_CHARACTERS) throw new UserError(TOO_LARGE);
  const signed = payload.slice(0, -CHECKSUM_CHARACTERS);
  if (signed + checksumOf(signed) !== payload) throw new UserError(DAMAGED);
  if (!signed.startsWith(LINK_VERSION)) {
    throw new UserError('This link was made by a newer Pocket Eval. Reload the page to update, and open it again.');
  }

  const bytes = inflate(signed.slice(LINK_VERSION.length));
  if (bytes.length > MAX_JSON_BYTES) throw new UserError(TOO_LARGE);
  const parsed = v.safeParse(SharedSchema, parseJson(new TextDecoder().decode(bytes), 'This link'), {
    abortEarly: true,
  });
  if (!parsed.success) throw new UserError(DAMAGED);
  return parsed.output;
}

/** The output cannot outgrow the buffer that it is given, so one byte over the limit shows a link that would have. */
function inflate(text: string): Uint8Array {
  try {
    return inflateSync(fromBase64Url(text), { dictionary: DICTIONARY, out: new Uint8Array(MAX_JSON_BYTES + 1) });
  } catch (cause) {
    throw new UserError(DAMAGED, { cause });
  }
}

/** Whether each item got full marks, or undefined if it has no score. Empty if the link had no room for items. */
export function marksOf({ n, items }: SharedTask): (boolean | undefined)[] {
  if (!items) return [];
  const bytes = fromBase64Url(items.bits);
  const unscored = new Set(items.unscored);
  return Array.from({ length: Math.min(n, 8 * bytes.length) }, (_, position) =>
    unscored.has(position) ? undefined : Boolean(bytes[position >> 3] & (1 << (position & 7))),
  );
}

/** A reader can run such a model again only if they have its folder. */
export function hasPrivateWeights({ recipe }: Pick<SharedRun, 'recipe'>): boolean {
  return [recipe?.model.source, recipe?.model.tokenizer, recipe?.model.base].some(
    (source) => source?.kind === 'folder',
  );
}
