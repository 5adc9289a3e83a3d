import type { Move } from './play';

/** Emphasis, code and list marks. What stands in square brackets is a shop's label, and stays. */
const MARKDOWN = /(\[.*\])|[*_`]|^[ \t#>-]+/gm;

/** The first `Action:` line, else an inline one, with what came before it as the thought. */
export function readMove(reply: string): Move | undefined {
  const text = reply.replace(MARKDOWN, (_, label?: string) => label ?? '');
  const found = /^action\s*:\s*(.+)/im.exec(text) ?? /\baction\s*:\s*(.+)/i.exec(text);
  if (!found) return undefined;
  const action = found[1].toLowerCase().replace(/^["'“‘\s]+|["'”’.\s]+$/g, '');
  const thought = text.slice(0, found.index).replace(/^\s*thought\s*:/i, '');
  return { action, ...(thought.trim() && { thought: thought.trim() }) };
}

/** An equal command, else the longest one that the attempt holds as whole words. */
export function matchCommand(attempt: string, admissible: readonly string[]): string | undefined {
  const spaced = (text: string): string => ` ${text.match(/[\p{L}\p{N}]+/gu)?.join(' ')} `;
  const held = admissible.filter((command) => spaced(attempt).includes(spaced(command)));
  return held.sort((a, b) => b.length - a.length).at(0);
}
