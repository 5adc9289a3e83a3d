import type { Command } from 'commander';
import { toJson } from '../../results/export/json';
import { readResult } from '../../results/import';
import { applyReport, describeCounts, HARNESS_COMMAND, readReport, toPredictions } from '../../results/swe-bench';
import { fileAt, requireWritable, writeWhole } from '../disk';
import { report } from '../report';
import { print, say } from '../terminal';

export function register(program: Command): void {
  const command = program.command('swe-bench').description("take a run's patches to SWE-bench's harness, and back");

  command
    .command('export')
    .description("write the harness's predictions file")
    .argument('<result.json>')
    .option('--out <file>', 'where to write it', 'predictions.jsonl')
    .action(async (path: string, { out }: { out: string }) => {
      await requireWritable(out);
      await writeWhole(out, toPredictions(await readResult(await fileAt(path))));
      say(`Wrote ${out}. Next: ${HARNESS_COMMAND.replace('predictions.jsonl', () => out)}`);
    });

  command
    .command('import')
    .description("grade a result with the harness's report")
    .argument('<result.json>')
    .argument('<report.json>')
    .option('--out <file>', 'write the graded result as JSON')
    .action(async (resultPath: string, reportPath: string, { out }: { out?: string }) => {
      if (out) await requireWritable(out);
      const awaiting = await readResult(await fileAt(resultPath));
      const { result, counts } = applyReport(awaiting, await readReport(await fileAt(reportPath)));
      await report(toJson(result), out);
      print(describeCounts(counts));
    });
}
