import { nameOf } from '../build';
import { printable } from '../format';
import type { Result } from '../schema';
import { footnotes, provenance, SCORE_COLUMNS, scoreCells, scoreRows } from './table';

const ALIGNMENT = '| --- | --- | ---: | ---: | --- | ---: | --- |';

/** Escapes markup, and breaks up what would be linked as an address. An underscore inside a word is harmless. */
function escapeMarkdown(text: string): string {
  return printable(text).replace(/[\\`*[\]<>|&~#$@]|(?<![a-z0-9])_|_(?![a-z0-9])|:(?=\/\/)|(?<=www)\./gi, '\\$&');
}

/** A section for a model card. */
export function toMarkdown(result: Result): string {
  const line = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;
  const rows = scoreRows(result).map((row) => {
    const cells = scoreCells(row).map(escapeMarkdown);
    return line(row.isAverage ? cells.with(0, `**${cells[0]}**`) : cells);
  });
  const blocks = [
    `### Evaluation of ${escapeMarkdown(nameOf(result))}`,
    [line(SCORE_COLUMNS), ALIGNMENT, ...rows].join('\n'),
    footnotes(result)
      .map((note) => `- ${escapeMarkdown(note)}`)
      .join('\n'),
    escapeMarkdown(provenance(result)),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
