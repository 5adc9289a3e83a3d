import * as v from 'valibot';
import { RecipeSchema } from '../src/core/recipe';
import { makeLink } from '../src/results/link/make';
import { downloadedTotals, finished, type OpenApp } from './open-app';
import { printTable } from './table';
import { LONG_QUESTIONS } from './workloads';

type Case = [task: string, limit: number, maxNewTokens?: number];

const SMALL_CASE: Case = ['ultra-fineweb/arc-easy', 48];
const CASES: Case[] = [
  ['ultra-fineweb', 10],
  ['compute-constrained/mmlu', 10],
  ['compute-constrained/bbh', 3, 48],
  ['compute-constrained/ifeval', 16, 1000],
  ['evosteer/alfworld-likeliest', 1],
  ['evosteer/mbpp-plus', 8, 200],
];

/** Times whole runs in the page, started from links. Models after the first run only a small one. */
export async function benchPageRuns(app: OpenApp, [model, ...others]: string[]): Promise<void> {
  const runs = [
    ...[...others, model].map((id) => [id, SMALL_CASE] as const),
    ...CASES.map((each) => [model, each] as const),
  ];
  await app.page.getByRole('button', { name: 'Start the run' }).waitFor();
  const rows = [['Opening the app in a new browser', '', '', '', await app.longestBlock()]];
  const time = async (name: string, button: string): Promise<void> => {
    await app.press(button);
    const clickedAt = performance.now();
    await finished(app);
    const wholeSeconds = (performance.now() - clickedAt) / 1000;
    const { items, seconds } = await downloadedTotals(app);
    console.error(`${wholeSeconds.toFixed(1)} s: ${name}`);
    rows.push([name, String(items), seconds.toFixed(1), wholeSeconds.toFixed(1), await app.longestBlock()]);
  };
  for (const [index, [id, [task, limit, maxNewTokens]]] of runs.entries()) {
    const recipe = v.parse(RecipeSchema, {
      model: { source: { kind: 'hub', id } },
      tasks: [task],
      subset: { limit },
      settings: { maxNewTokens },
    });
    await app.page.goto(makeLink({ recipe }, app.url).url);
    await app.press('See what it takes');
    await time(`${task} on ${id}${index <= others.length ? ', first download' : ''}`, 'Run it');
  }

  await app.follow('New run');
  await app.follow('Add your own questions');
  const file = { name: 'long.jsonl', mimeType: 'text/plain', buffer: Buffer.from(LONG_QUESTIONS) };
  await app.page.getByLabel('Choose a file of questions').setInputFiles(file);
  await app.press('Use 3 questions');
  await time('Own questions of 2,000 tokens', 'Start the run');
  printTable(['In the page', 'Items', 'Scoring, s', 'From the click, s', 'Longest block of the page'], rows);
}
