import type { Command } from 'commander';
import { toJson } from '../../results/export/json';
import { readResult } from '../../results/import';
import { mergeResults } from '../../results/merge';
import { fileAt, requireWritable } from '../disk';
import { report } from '../report';

export function register(program: Command): void {
  program
    .command('merge')
    .description('join the results of a run made with --shard')
    .argument('<shard.json...>')
    .requiredOption('--out <file>', 'write the result as JSON')
    .action(async (paths: string[], { out }: { out: string }) => {
      await requireWritable(out);
      const parts = [];
      for (const name of paths) parts.push({ name, result: await readResult(await fileAt(name)) });
      await report(toJson(mergeResults(parts)), out);
    });
}
