/** Reading replies as EvoSteer's scorers do. */

// eslint-disable-next-line no-control-regex
const LINE_BREAK = /\r\n|[\n\v\f\r\x1c-\x1e\x85\u2028\u2029]/;

/** Breaks where Python's `str.splitlines()` does, but keeps an empty last line. */
export function splitLines(text: string): string[] {
  return text.split(LINE_BREAK);
}

/** Matches are found from the left and never overlap, so a cue inside an earlier match does not count. */
export function lastMatch(text: string, pattern: RegExp): RegExpExecArray | undefined {
  let last: RegExpExecArray | undefined;
  for (const match of text.matchAll(pattern)) last = match;
  return last;
}

export function textAfter(match: RegExpExecArray): string {
  return match.input.slice(match.index + match[0].length);
}
