import type { Sample } from '../../core/sample';
import { nameOf } from '../build';
import { countOf, formatCount, formatInterval, formatValue } from '../format';
import type { Result, TaskResult } from '../schema';
import { escapeMarkup } from './markup';
import { toSvg } from './svg';
import { footnotes, SCORE_COLUMNS, scoreCells, scoreRows } from './table';

const SAMPLES_SHOWN = 20;

const STYLE = `
body { font: 15px/1.5 system-ui, sans-serif; color: #1b1f27; max-width: 54rem; margin: 2rem auto; padding: 0 1rem; }
h1, p, li { overflow-wrap: anywhere; }
svg { max-width: 100%; height: auto; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; width: 100%; margin: 0.5rem 0; font-variant-numeric: tabular-nums; }
th, td { text-align: left; padding: 0.25rem 0.6rem; border-bottom: 1px solid #e3e6eb; }
td:nth-child(5) { white-space: nowrap; }
pre { white-space: pre-wrap; overflow-wrap: anywhere; background: #f4f5f7; padding: 0.6rem; max-height: 22rem; overflow-y: auto; }
details details { margin-left: 1rem; }
summary { cursor: pointer; }`;

function element(tag: string, text: string): string {
  return `<${tag}>${escapeMarkup(text)}</${tag}>`;
}

function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (tag: string, cells: readonly string[]): string =>
    `<tr>${cells.map((cell) => element(tag, cell)).join('')}</tr>`;
  const lines = [line('th', header), ...rows.map((row) => line('td', row))];
  return `<div class="scroll" tabindex="0"><table>${lines.join('\n')}</table></div>`;
}

function fold(summary: string, content: readonly string[]): string {
  return content.length > 0 ? `<details>${element('summary', summary)}${content.join('\n')}</details>` : '';
}

function describeSample(sample: Sample): string {
  const { id, outcome, score, prompt, contexts, continuations = [], loglikelihoods, gold, transcript } = sample;
  const choices = continuations.map((continuation, index) => [
    (contexts?.[index] ?? '') + continuation,
    loglikelihoods?.[index]?.toFixed(3) ?? '',
    index === gold ? 'right answer' : '',
  ]);
  const passages = {
    Prompt: prompt,
    Episode: transcript
      ?.map(({ action, observation }) => (action ? `> ${action}\n${observation}` : observation))
      .join('\n'),
    Reply: sample.response,
    'Answer taken': sample.prediction,
    'Right answers': sample.answers?.join('\n'),
    Detail: sample.detail,
  };
  const content = Object.entries(passages).flatMap(([title, passage]) =>
    passage === undefined ? [] : [element('h3', title), element('pre', passage)],
  );
  if (choices.length > 0) content.push(table(['Choice', 'Log-likelihood', 'Key'], choices));
  const summary = `Item ${id}: ${outcome}${score === null ? '' : `, score ${Number(score.toFixed(3))}`}`;
  return fold(summary, content) || element('p', summary);
}

function describeTask({ info, protocol, labels, n, metrics, subjects, samples }: TaskResult): string {
  const { split, licence, citation } = info.benchmark;
  const { kind } = info.metrics[0];
  const metricRows = info.metrics
    .filter(({ name }) => Object.hasOwn(metrics, name))
    .map(({ name, label, kind }) => [
      label,
      formatValue(metrics[name].value, kind),
      formatInterval(metrics[name], kind),
    ]);
  const subjectRows = Object.entries(subjects).map(([subject, score]) => [
    subject,
    formatCount(score.n),
    formatValue(score.value, kind),
    formatInterval(score, kind),
  ]);
  const shown = samples.slice(0, SAMPLES_SHOWN);
  return [
    element('h2', info.title),
    element(
      'p',
      [protocol, `${formatCount(n)} of ${countOf(info.data.rows, 'item')} (${split})`, ...labels].join('; '),
    ),
    metricRows.length > 0 ? table(['Metric', 'Score', '95% interval'], metricRows) : '',
    subjectRows.length > 0 ? fold('Subjects', [table(['Subject', 'n', 'Score', '95% interval'], subjectRows)]) : '',
    fold(`The first ${countOf(shown.length, 'item')}`, shown.map(describeSample)),
    `<p>${element('small', `Licence: ${licence}. ${citation}`)}</p>`,
  ].join('\n');
}

/** A report in one file, with no script and nothing to fetch. */
export function toHtml(result: Result): string {
  const { recipe, model, runtime } = result;
  const title = `Evaluation of ${nameOf(result)}`;
  const method = recipe ? [element('pre', JSON.stringify({ recipe, model, runtime }, null, 2))] : [];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
${element('title', title)}
<style>${STYLE}</style>
</head>
<body>
<main>
${element('h1', title)}
${toSvg(result)}
${table(SCORE_COLUMNS, scoreRows(result).map(scoreCells))}
${footnotes(result)
  .map((note) => element('p', note))
  .join('\n')}
${fold('Recipe, model and runtime', method)}
${Object.values(result.tasks).map(describeTask).join('\n')}
</main>
</body>
</html>
`;
}
