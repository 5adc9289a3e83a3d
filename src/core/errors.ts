/** A failure whose message is written for the user: it names the thing, the cause and the next step. */
export class UserError extends Error {
  override name = 'UserError';
}

export function messageOf(thrown: unknown): string {
  // WebAssembly throws bare pointers, most often when an allocation fails.
  if (typeof thrown === 'number') {
    return `The runtime stopped with code ${thrown}, which usually means that memory ran out. Try a smaller model.`;
  }
  return thrown instanceof Error ? thrown.message : String(thrown);
}
