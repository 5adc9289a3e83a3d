import { nameOf } from '../build';
import { publishable } from '../publishable';
import type { Result } from '../schema';
import { toScoresCsv, toSamplesCsv } from './csv';
import { toHtml } from './html';
import { toJson } from './json';
import { toMarkdown } from './markdown';
import { toSvg } from './svg';

interface Format {
  label: string;
  /** The end of the file's name. */
  suffix: string;
  type: string;
  write(result: Result): BlobPart | Promise<BlobPart>;
}

export const EXPORT_FORMATS = {
  json: { label: 'Result JSON', suffix: '.json', type: 'application/json', write: toJson },
  csv: { label: 'Scores as CSV', suffix: '-scores.csv', type: 'text/csv', write: toScoresCsv },
  'samples-csv': { label: 'Items as CSV', suffix: '-items.csv', type: 'text/csv', write: toSamplesCsv },
  markdown: { label: 'Markdown for a model card', suffix: '.md', type: 'text/markdown', write: toMarkdown },
  svg: { label: 'Chart', suffix: '.svg', type: 'image/svg+xml', write: toSvg },
  html: { label: 'Report in one HTML file', suffix: '.html', type: 'text/html', write: toHtml },
  'lm-eval': {
    label: "lm-eval's results and samples",
    suffix: '-lm-eval.zip',
    type: 'application/zip',
    write: async (result) => zip((await import('./lm-eval-results')).toLmEvalResults(result)),
  },
  'lm-eval-tasks': {
    label: 'These items as lm-eval tasks',
    suffix: '-lm-eval-tasks.zip',
    type: 'application/zip',
    write: async (result) => zip((await import('./lm-eval-tasks')).toLmEvalTasks(result)),
  },
} satisfies Record<string, Format>;

export type ExportFormat = keyof typeof EXPORT_FORMATS;

/** A result as a file to save. No format sees more of it than may be published. */
export async function exportResult(original: Result, format: ExportFormat): Promise<File> {
  const result = publishable(original);
  const { suffix, type, write } = EXPORT_FORMATS[format];
  const stem = nameOf(result)
    .replace(/[^\p{L}\p{N}._]+/gu, '-')
    .slice(0, 80)
    .replace(/^[.-]+|[.-]+$/g, '');
  return new File([await write(result)], `${stem || 'result'}${suffix}`, { type });
}

async function zip(files: Record<string, string>): Promise<BlobPart> {
  const { strToU8, zipSync } = await import('fflate');
  const entries = Object.entries(files).map(([name, text]) => [name, strToU8(text)]);
  return zipSync(Object.fromEntries(entries), { level: 1 });
}
