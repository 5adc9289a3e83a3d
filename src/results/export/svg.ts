import { nameOf } from '../build';
import { formatCount } from '../format';
import type { Result } from '../schema';
import { escapeMarkup } from './markup';
import { describeProtocol, footnotes, formatScore, provenance, scoreRows } from './table';
import type { ScoreRow } from './table';

const WIDTH = 840;
const MARGIN = 24;
const PLOT = { left: 340, right: 740, top: 76 };
const LINE_HEIGHT = 15;
const COLOURS = { ink: '#1b1f27', faint: '#5c6370', grid: '#e3e6eb', mark: '#2456c9', chance: '#b4540a' };

const xOf = (share: number): number => Math.round(10 * (PLOT.left + share * (PLOT.right - PLOT.left))) / 10;

function text(x: number, y: number, content: string, attributes = ''): string {
  return `<text x="${x}" y="${y}" ${attributes}>${escapeMarkup(content)}</text>`;
}

function smallPrint(lines: readonly string[], top: number): string[] {
  const style = `font-size="11" fill="${COLOURS.faint}"`;
  return lines.map((line, index) => text(MARGIN, top + index * LINE_HEIGHT, line, style));
}

/** SVG does not wrap text, and its width is unknown here, so lines are measured in characters. */
function wrap(words: string, characters: number): string[] {
  return words.match(new RegExp(`\\S.{0,${characters - 1}}(?=\\s|$)|\\S{1,${characters}}`, 'gu')) ?? [];
}

function drawRow(row: ScoreRow, top: number): { parts: string[]; height: number } {
  const titles = wrap(row.title, 42);
  const details = wrap(
    [`${row.metric}, n = ${formatCount(row.n)}`, describeProtocol(row)].filter(Boolean).join('; '),
    54,
  );
  const weight = row.isAverage ? 'font-weight="700"' : '';
  const parts = [
    ...titles.map((title, index) => text(MARGIN, top + 16 + index * LINE_HEIGHT, title, weight)),
    ...smallPrint(details, top + 16 + titles.length * LINE_HEIGHT),
    text(WIDTH - MARGIN, top + 24, formatScore(row), `text-anchor="end" ${weight}`),
    ...(row.score && row.kind === 'proportion' ? drawScore(row.score, top + 20) : []),
  ];
  return { parts, height: 12 + (titles.length + details.length) * LINE_HEIGHT };
}

function drawScore({ value, low, high, chance }: NonNullable<ScoreRow['score']>, y: number): string[] {
  const parts = [
    `<path d="M${xOf(low)} ${y}H${xOf(high)}" stroke="${COLOURS.mark}" stroke-opacity="0.35" stroke-width="9"/>`,
    `<circle cx="${xOf(value)}" cy="${y}" r="4.5" fill="${COLOURS.mark}"/>`,
  ];
  if (chance === undefined) return parts;
  return [`<path d="M${xOf(chance)} ${y - 10}v20" stroke="${COLOURS.chance}" stroke-width="2"/>`, ...parts];
}

function drawAxis(bottom: number): string[] {
  return [0, 25, 50, 75, 100].flatMap((percent) => [
    `<path d="M${xOf(percent / 100)} ${PLOT.top}V${bottom}" stroke="${COLOURS.grid}"/>`,
    text(
      xOf(percent / 100),
      PLOT.top - 6,
      `${percent}%`,
      `font-size="11" text-anchor="middle" fill="${COLOURS.faint}"`,
    ),
  ]);
}

/** Each score with its interval and chance level, on its own white ground. */
export function toSvg(result: Result): string {
  const rows: string[] = [];
  let bottom = PLOT.top;
  for (const row of scoreRows(result)) {
    const { parts, height } = drawRow(row, bottom);
    rows.push(...parts);
    bottom += height;
  }
  const key = 'Dots are scores, bars are 95% intervals, and upright marks are what guessing would score.';
  const notes = [key, ...footnotes(result), provenance(result)].flatMap((note) => wrap(note, 140));
  const height = bottom + 2 * MARGIN + (notes.length - 1) * LINE_HEIGHT;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img" font-family="system-ui, sans-serif" font-size="13" fill="${COLOURS.ink}">`,
    `<title>Scores of ${escapeMarkup(nameOf(result))}</title>`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    text(MARGIN, 38, nameOf(result), 'font-size="18" font-weight="700"'),
    ...drawAxis(bottom),
    ...rows,
    ...smallPrint(notes, bottom + MARGIN),
    '</svg>\n',
  ].join('\n');
}
