import * as v from 'valibot';

/** Why a response breaks an instruction, or undefined if it follows it. */
export type Fault = string | undefined;

export type Check = (response: string, kwargs: unknown) => Fault | Promise<Fault>;

/** A check whose arguments, named as in the dataset, are validated first. */
export function check<Entries extends v.ObjectEntries>(
  entries: Entries,
  findFault: (response: string, kwargs: v.InferOutput<v.ObjectSchema<Entries, undefined>>) => Fault | Promise<Fault>,
): Check {
  const schema = v.object(entries);
  return (response, kwargs) => findFault(response, v.parse(schema, kwargs));
}

export const Relation = v.picklist(['less than', 'at least']);

export function countFault(
  things: string,
  found: number,
  relation: v.InferOutput<typeof Relation> | 'exactly',
  wanted: number,
): Fault {
  const holds = { 'less than': found < wanted, 'at least': found >= wanted, exactly: found === wanted }[relation];
  return holds ? undefined : `${things}: found ${found}, needs ${relation} ${wanted}.`;
}

export function countMatches(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}

export function escapePattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
