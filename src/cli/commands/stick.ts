import type { Command } from 'commander';
import { messageOf, UserError } from '../../core/errors';
import { CATALOGUE } from '../../files';
import { resolveTasks } from '../../suites';
import { interruption } from '../interrupt';
import { readModels, type ModelOptions } from '../models';
import { list } from '../options';
import { Sources } from '../sources';
import { Stick } from '../stick';
import { STICK } from '../stick-layout';
import { print, say, showStatus } from '../terminal';

interface StickOptions extends ModelOptions {
  tasks?: string[];
  mirror?: string;
}

export function register(program: Command): void {
  program
    .command('stick')
    .description('save the app, a model and benchmarks for a USB stick; run it again to add more')
    .argument('<folder>', 'a new folder, or an earlier stick')
    .option('--model <hub-id|folder>', 'SmolLM2-135M-Instruct by default')
    .option('--tasks <id,...>', 'tasks or suites; starter is part of the app', list)
    .option('--dtype <fp32|q4|q4f16|q8|...>', 'a shipped precision')
    .option('--tokenizer <hub-id|folder>', 'take the tokenizer from here')
    .option('--base <hub-id|folder>', 'the model that a LoRA adapter is merged onto')
    .option('--mirror <folder|url>', 'take every file from here, and ask nothing of the original hosts')
    .action(save);
}

async function save(folder: string, options: StickOptions): Promise<void> {
  const tasks = resolveTasks(options.tasks ?? []);
  const signal = interruption();
  const sources = await Sources.open(options.mirror, signal);
  const stick = new Stick(folder, sources);
  await stick.checkFolder();
  const [model] = await readModels(options, sources);
  // The page asks for a catalogue model at the catalogue's precision.
  model.dtype ??= CATALOGUE.find(({ id }) => id === model.source.id)?.dtype;

  showStatus('Copying the app');
  await stick.addApp();
  showStatus('Copying', model.source.id);
  for (const place of await stick.addModel(model)) say(`In the page, choose the stick's folder ${place}.`);

  const problems: string[] = [];
  for (const task of tasks) {
    showStatus('Copying', task.title);
    await stick.addTask(task).catch((error: unknown) => {
      if (!task.needs) problems.push(`${task.id} is not on the stick. ${messageOf(error)}`);
    });
    signal.throwIfAborted();
    if (task.needs) say(`Bring a file for ${task.title}, which needs ${task.needs.description}`);
  }
  if (problems.length > 0) throw new UserError(problems.join(' '));
  print(`Saved in ${folder}. There, run: node ${STICK.launcher}`);
}
