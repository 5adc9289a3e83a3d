import { UserError } from '../../core/errors';
import { strip } from '../python-text';
import type { Check, Fault } from './check';
import { LAYOUT_CHECKS } from './layout-checks';
import { WORDING_CHECKS } from './wording-checks';

export interface Instruction {
  /** Such as `punctuation:no_comma`. */
  id: string;
  kwargs: Record<string, unknown>;
}

export interface InstructionVerdict {
  id: string;
  strict: boolean;
  loose: boolean;
  /** Why the strict check failed. */
  reason?: string;
}

const CHECKS = new Map<string, Check>(Object.entries({ ...WORDING_CHECKS, ...LAYOUT_CHECKS }));

/** The other readings that the loose check allows: without an opening line, a closing line or Markdown's stars. */
function looseReadings(response: string): Set<string> {
  const lines = response.split('\n');
  const shortened = [lines.slice(1), lines.slice(0, -1), lines.slice(1, -1)].map((kept) => strip(kept.join('\n')));
  const starless = [response, ...shortened].map((text) => text.replaceAll('*', ''));
  return new Set([...shortened, ...starless].filter((text) => text !== response));
}

export async function checkInstruction({ id, kwargs }: Instruction, response: string): Promise<InstructionVerdict> {
  const check = CHECKS.get(id);
  if (!check) throw new UserError(`IFEval has no instruction "${id}". Use the published data file.`);
  const faultIn = async (text: string): Promise<Fault> =>
    strip(text) === '' ? 'The response is empty.' : check(text, kwargs);

  const reason = await faultIn(response);
  if (reason === undefined) return { id, strict: true, loose: true };
  for (const reading of looseReadings(response)) {
    if ((await faultIn(reading)) === undefined) return { id, strict: false, loose: true, reason };
  }
  return { id, strict: false, loose: false, reason };
}
