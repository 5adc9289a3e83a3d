import { dsvFormat } from 'd3-dsv';
import { UserError } from '../../core/errors';
import { checkLimit } from './limits';

const SEPARATORS = [',', '\t', ';', '|'];
/** The header is looked for in this much of the file's start. */
const SEARCHED = { characters: 100_000, rows: 30 };

export interface Grid {
  header: string[];
  /** `number` is the row's own in a spreadsheet. */
  rows: { number: number; cells: string[] }[];
}

interface Layout {
  separator: string;
  headerIndex: number;
  knownNames: number;
  /** The cells that the header and the rows of the same width hold. */
  regularCells: number;
}

const countFilled = (cells: readonly string[]): number => cells.filter((cell) => cell.trim() !== '').length;

/** Reads CSV or TSV as spreadsheets save it: with any separator, and with titles or empty rows about the table. */
export function readDelimited(text: string, name: string, isKnownName: (cell: string) => boolean): Grid {
  const start = text.slice(0, SEARCHED.characters);
  const [{ separator, headerIndex }] = SEPARATORS.map((each) => layoutWith(each, start, isKnownName)).sort(
    (a, b) => b.knownNames - a.knownNames || b.regularCells - a.regularCells,
  );

  const grid: Grid = { header: [], rows: [] };
  dsvFormat(separator).parseRows(withTidyQuotes(text, separator, name), (untrimmed, index) => {
    if (index < headerIndex) return null;
    const cells = untrimmed.map((cell) => cell.trim());
    const width = cells.findLastIndex(Boolean) + 1;
    if (index === headerIndex) grid.header = cells;
    else if (width > grid.header.length) throw tooManyCells(name, index + 1, separator);
    else if (width > 0 && !repeats(grid.header, cells)) grid.rows.push({ number: index + 1, cells });
    checkLimit('rows', grid.rows.length, name);
    return null;
  });
  return grid;
}

function layoutWith(separator: string, start: string, isKnownName: (cell: string) => boolean): Layout {
  // The parser ends a cell at a closing quote, whatever follows, so quotes would make any separator seem to fit.
  const unquoted = start.replace(quotedCells(separator), (cell) => cell.replace(/[^\p{L}\p{N}]/gu, ' '));
  const rows = dsvFormat(separator)
    .parseRows(unquoted, (cells, index) => ({ cells, index, filled: countFilled(cells) }))
    .filter(({ filled }) => filled > 0)
    .slice(0, SEARCHED.rows);
  const known = rows.map(({ cells }) => cells.filter(isKnownName).length);
  const mostKnown = Math.max(0, ...known);
  const widest = Math.max(0, ...rows.map(({ filled }) => filled));

  // One familiar word may be a title or an answer. Without two, the header is the first row that is nearly full.
  const knownNames = mostKnown >= 2 ? mostKnown : 0;
  const header = knownNames ? rows[known.indexOf(mostKnown)] : rows.find(({ filled }) => filled > widest / 2);
  const width = header?.cells.length ?? 0;
  const regularRows = rows.filter(({ cells }) => width > 1 && cells.length === width).length;
  return { separator, headerIndex: header?.index ?? 0, knownNames, regularCells: regularRows * width };
}

/** Files that were joined end to end repeat their header. */
function repeats(header: readonly string[], cells: readonly string[]): boolean {
  return header.every((title, index) => title === (cells[index] ?? ''));
}

/** Captures a cell up to its closing quote, that quote if there is one, and the next character. */
function quotedCells(separator: string): RegExp {
  // Without a bound, millions of quotes in one cell would overflow the stack.
  return new RegExp(`(?<=^|[${separator}\\r\\n]) *("[^"]*(?:""[^"]*){0,100000})("?) *(?=([^]?))`, 'g');
}

/** Drops spaces around quoted cells, and refuses broken quoting, on which the parser would merge rows unasked. */
function withTidyQuotes(text: string, separator: string, name: string): string {
  return text.replace(quotedCells(separator), (_, opened: string, closing: string, next: string, offset: number) => {
    if (closing && `${separator}\r\n`.includes(next)) return opened + closing;
    const line = text.slice(0, offset).split(/\r\n?|\n/).length;
    throw new UserError(
      `Line ${line} of ${name} has a cell that starts with a quotation mark but does not end with one. ` +
        'Put the whole cell in quotation marks, and double those inside it.',
    );
  });
}

function tooManyCells(name: string, row: number, separator: string): UserError {
  const mark = separator === '\t' ? 'a tab' : `"${separator}"`;
  return new UserError(
    `Row ${row} of ${name} has more cells than the header. Put any cell that holds ${mark} in quotation marks.`,
  );
}
