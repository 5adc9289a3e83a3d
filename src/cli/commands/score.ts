import type { Command } from 'commander';
import { UserError } from '../../core/errors';
import { requireFile, requireWritable } from '../disk';
import { interruption } from '../interrupt';
import { readTaskInputs, withDataOptions, type DataOptions } from '../options';
import { CommandPage } from '../page';
import { report, showEvent } from '../report';
import { Sources } from '../sources';

export function register(program: Command): void {
  const command = program
    .command('score')
    .description('grade recorded answers, with no model')
    .requiredOption('--tasks <id>', 'one task, or a file of your own questions')
    .requiredOption('--responses <file>', 'JSON lines of id with response, loglikelihoods or actions');
  withDataOptions(command).action(score);
}

async function score(options: DataOptions & { tasks: string; responses: string }): Promise<void> {
  const signal = interruption();
  const inputs = await readTaskInputs([options.tasks], options);
  const responses = await requireFile(options.responses);
  if (options.out) await requireWritable(options.out);
  const page = await CommandPage.open(await Sources.open(options.mirror, signal), signal);
  try {
    const request = { task: inputs.tasks[0], responses: page.serveFile(responses), ...inputs.serveOn(page) };
    const { result } = await page.call('score', request, showEvent);
    if (!result) throw new UserError('Scoring was stopped.');
    await report(result, options.out);
  } finally {
    await page.close();
  }
}
