import { Option, type Command } from 'commander';
import { UserError } from '../../core/errors';
import { EXPORT_FORMATS, exportResult, type ExportFormat } from '../../results/export';
import { importResults } from '../../results/import';
import { fileAt, requireWritable, writeWhole } from '../disk';
import { print, say } from '../terminal';

export function register(program: Command): void {
  program
    .command('export')
    .description('write a result in another format')
    .argument('<result...>', 'a result, or the samples files of one lm-eval run')
    .addOption(new Option('--format <format>').choices(Object.keys(EXPORT_FORMATS)).makeOptionMandatory())
    .option('--out <file>', 'without it, text goes to stdout')
    .action(exportFile);
}

async function exportFile(paths: string[], { format, out }: { format: ExportFormat; out?: string }): Promise<void> {
  if (out) await requireWritable(out);
  else if (EXPORT_FORMATS[format].type === 'application/zip')
    throw new UserError(`${format} is a zip file. Give --out.`);
  const results = await importResults(await Promise.all(paths.map(fileAt)));
  if (results.length > 1) throw new UserError('These files hold several runs. Export one at a time.');

  const file = await exportResult(results[0], format);
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (out) {
    await writeWhole(out, bytes);
    say(`Wrote ${out}`);
  } else if (process.stdout.isTTY) print((await file.text()).replaceAll('\r\n', '\n'));
  else process.stdout.write(bytes);
}
