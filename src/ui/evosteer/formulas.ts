export interface Piece {
  /** As it stands in the text, delimiters included. */
  source: string;
  /** Absent for prose. */
  tex?: string;
  display?: boolean;
}

/** A formula has a greatest length, so that a delimiter which never closes cannot make the search quadratic. */
const BODY = String.raw`(?:\\[^]|[^\\$]){1,2000}?`;
const FORMULA = new RegExp(
  [
    String.raw`\\\$`,
    String.raw`\$\$(?<dollars>${BODY})\$\$`,
    String.raw`\\\[(?<brackets>${BODY})\\\]`,
    String.raw`(?<environment>\\begin\{(?<name>(?:align|equation|gather)\*?)\}${BODY}\\end\{\k<name>\})`,
    String.raw`\$(?<dollar>${BODY})\$`,
    String.raw`\\\((?<parentheses>${BODY})\\\)`,
    String.raw`(?<box>\\boxed\{(?:[^{}]|\{[^{}]{0,200}\}){1,200}\})`,
  ].join('|'),
  'g',
);

/** Joined again, the pieces' sources give the text. */
export function splitFormulas(text: string): Piece[] {
  const pieces: Piece[] = [];
  let end = 0;
  for (const { 0: source, index, groups = {} } of text.matchAll(FORMULA)) {
    const displayed = groups.dollars ?? groups.brackets ?? groups.environment;
    const tex = displayed ?? groups.dollar ?? groups.parentheses ?? groups.box;
    if (tex === undefined) continue;
    pieces.push({ source: text.slice(end, index) }, { source, tex, display: displayed !== undefined });
    end = index + source.length;
  }
  return [...pieces, { source: text.slice(end) }].filter(({ source }) => source !== '');
}
