import type { Command } from 'commander';
import { comparisonToText } from '../../results/compare/text';
import { readResult } from '../../results/import';
import { fileAt } from '../disk';
import { print } from '../terminal';

export function register(program: Command): void {
  program
    .command('compare')
    .description('compare two results item by item')
    .argument('<a.json>', "a result, or one of lm-eval's samples files")
    .argument('<b.json>')
    .action(async (a: string, b: string) => {
      print(comparisonToText(await readResult(await fileAt(a)), await readResult(await fileAt(b))));
    });
}
