export const THINK_OPEN = '<think>';
export const THINK_CLOSE = '</think>';

/**
 * Parts a reply into the answer that is graded and the reasoning that is only shown.
 * `opened`: the prompt ended inside the tag. Reasoning that never closes leaves no answer.
 */
export function splitReasoning(reply: string, opened = false): { text: string; reasoning?: string } {
  const start = reply.trimStart();
  const tagged = start.startsWith(THINK_OPEN);
  const body = tagged ? start.slice(THINK_OPEN.length) : reply;
  const end = body.indexOf(THINK_CLOSE);
  if (end >= 0) return { text: body.slice(end + THINK_CLOSE.length).trimStart(), reasoning: body.slice(0, end).trim() };
  return tagged || opened ? { text: '', reasoning: body.trim() } : { text: reply };
}
