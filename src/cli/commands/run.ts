import { Option, type Command } from 'commander';
import * as v from 'valibot';
import { messageOf, UserError } from '../../core/errors';
import { RecipeSchema, type ModelChoice, type Recipe, type Settings, type Subset } from '../../core/recipe';
import { stepOf } from '../../files/folder';
import type { Result } from '../../results/schema';
import { sameItems } from '../../results/subsets';
import { ANY_WEBGPU_FLAGS, GPU_FLAGS } from '../browser';
import { requireWritable } from '../disk';
import { interruption } from '../interrupt';
import { Journal } from '../journal';
import { readModels, type ModelOptions } from '../models';
import { duration, list, readTaskInputs, shard, wholeNumber, withDataOptions } from '../options';
import type { DataOptions, TaskInputs } from '../options';
import { CommandPage } from '../page';
import { report, showEvent } from '../report';
import { Sources } from '../sources';
import { say } from '../terminal';

interface RunOptions extends ModelOptions, DataOptions, Partial<Settings>, Pick<Subset, 'limit' | 'ids' | 'shard'> {
  tasks?: string[];
  seed?: number;
  time?: number;
  threads?: number;
  resume?: boolean;
}

const BROWSER_FLAGS: Record<Settings['device'], string[]> = { auto: GPU_FLAGS, webgpu: ANY_WEBGPU_FLAGS, wasm: [] };

export function register(program: Command): void {
  const command = program
    .command('run')
    .description('score a model on tasks')
    .option('--model <hub-id|folder>', 'SmolLM2-135M-Instruct by default; id@revision and Hub addresses work too')
    .option('--tasks <id,...>', 'tasks, suites or files of your own questions; starter by default', list)
    .option('--limit <n>', 'items a task; without it, whole splits', wholeNumber(1))
    .addOption(new Option('--ids <id,...>', 'just these items').argParser(list).conflicts(['limit', 'time']))
    .addOption(new Option('--time <2m>', 'scoring time for all tasks together').argParser(duration).conflicts('shard'))
    .option('--seed <n>', 'another order of items, and so another subset', wholeNumber(0))
    .option('--shard <2/8>', 'one part of the items, to be merged with the others', shard)
    .option('--dtype <fp32|q4|q4f16|q8|...>', 'a shipped precision; without it, the exact weights')
    .option('--tokenizer <hub-id|folder>', 'take the tokenizer from here')
    .option('--base <hub-id|folder>', 'the model that a LoRA adapter is merged onto')
    .option('--checkpoints <all|step,...>', 'which checkpoints of a Trainer folder run; the last by default', list)
    .addOption(new Option('--device <device>', 'a real GPU if there is one').choices(['auto', 'webgpu', 'wasm']))
    .addOption(new Option('--engine <engine>', 'plain runs one sequence at a time').choices(['packed', 'plain']))
    .option('--threads <n>', 'WASM threads; one a core by default', wholeNumber(1, 256))
    .option('--max-new-tokens <n>', "in place of each protocol's own cap", wholeNumber(1))
    .option('--thinking', 'turn reasoning on, where the chat template offers it');
  withDataOptions(command).option('--resume', 'go on from the journal beside --out').action(run);
}

async function run(options: RunOptions): Promise<void> {
  if (options.resume && !options.out) throw new UserError('--resume needs --out, beside which the journal lies.');
  const signal = interruption();
  const inputs = await readTaskInputs(options.tasks ?? ['starter'], options);
  const sources = await Sources.open(options.mirror, signal);
  const models = await readModels(options, sources);
  if (options.out) await requireWritable(options.out);

  const { seed, limit, ids, shard, time, device, engine, maxNewTokens, thinking } = options;
  const settings = { device, engine, maxNewTokens, thinking };
  let subset: Partial<Subset> = { seed, limit, ids, shard, seconds: time };
  const page = await CommandPage.open(sources, signal, BROWSER_FLAGS[device ?? 'auto']);
  try {
    for (const model of models) {
      const recipe = v.parse(RecipeSchema, { model, tasks: inputs.tasks, subset, settings });
      const out = options.out && models.length > 1 ? outFor(model, options.out) : options.out;
      const result = await runOne(recipe, { ...options, out }, { page, sources, inputs });
      // Later checkpoints get the items that the first had time for.
      if (subset.seconds) subset = sameItems(result);
    }
  } finally {
    await page.close();
  }
}

function outFor({ source }: ModelChoice, out: string): string {
  return `${out.replace(/\.json$/i, '')}-${stepOf(source.id) ?? 'final'}.json`;
}

async function runOne(
  recipe: Recipe,
  { out, resume, threads }: RunOptions,
  { page, sources, inputs }: { page: CommandPage; sources: Sources; inputs: TaskInputs },
): Promise<Result> {
  const folders = await sources.gatherModel(recipe.model, recipe.settings.engine);
  const journal = out ? new Journal(out) : undefined;
  const earlier = resume ? await journal?.read() : undefined;
  if (earlier?.length === 0) say(`${journal?.path} holds nothing to resume, so this run starts from the beginning.`);

  const request = { recipe, earlier, threads, folders: folders.map((folder) => page.serveFolder(folder)) };
  let hasSamples = Boolean(earlier?.length);
  const wayOn = (): string => (journal && hasSamples ? ' Run the same command with --resume to go on.' : '');
  const outcome = await page
    .call('run', { ...request, ...inputs.serveOn(page) }, (event) => {
      showEvent(event);
      if (event.type !== 'samples') return;
      hasSamples = true;
      journal?.append(event.batch);
    })
    .catch((error: unknown) => {
      throw new UserError(messageOf(error) + wayOn());
    });

  if (!outcome.finished || !outcome.result) {
    // Not saved, since a script would take the file for a whole run.
    if (outcome.result) await report(outcome.result);
    throw new UserError(`The run was stopped before it had finished.${wayOn()}`);
  }
  const result = await report(outcome.result, out);
  if (!resume) await journal?.dropEarlierRuns();
  // A suite goes on without a benchmark that cannot be had, but a task that was asked for by name must run.
  const missed = result.recipe?.tasks.find((id) => Object.hasOwn(result.unavailable, id));
  if (missed) throw new UserError(`${missed} did not run, for the cause given above.`);
  return result;
}
