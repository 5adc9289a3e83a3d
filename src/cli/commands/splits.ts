import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import { IN_DISTRIBUTION, KINDS, type Kind, type TaskType } from '../../benchmarks/evosteer/published';
import { toJsonLines } from '../../benchmarks/evosteer/ranking';
import type { DataFiles } from '../../core/benchmark';
import { UserError } from '../../core/errors';
import { alignColumns } from '../../results/format';
import { resolveTasks } from '../../suites';
import { kindOf, taskOf } from '../../suites/evosteer';
import { buildPool, checkPool, checkSet, findOverlap } from '../../suites/evosteer/splits';
import * as findings from '../../suites/evosteer/splits/report';
import { fileAt, requireWritable, writeWhole } from '../disk';
import { list } from '../options';
import { Sources } from '../sources';
import { print, say } from '../terminal';

interface Options {
  mirror?: string;
  gpqa?: string;
  out?: string;
}

const QUESTION_WIDTH = 60;

export function register(program: Command): void {
  const splits = program.command('splits').description("check EvoSteer's splits, or a training file for overlap");
  const subcommand = (name: string, description: string): Command =>
    splits
      .command(name, { isDefault: name === 'rebuild' })
      .description(description)
      .option('--mirror <folder|url>', 'take every file from here, and ask nothing of the original hosts');

  subcommand('rebuild', 'rebuild test sets from their upstream files, and compare them with the published ones')
    .option('--tasks <ids>', 'the sets, such as medqa,nq-open (default: all)', list)
    .option('--upstream <file...>', "one set's upstream file, in place of the download")
    .option('--gpqa <file>', 'your copy of gpqa_diamond.csv')
    .option('--out <folder>', 'write each rebuilt set there')
    .action(rebuild);
  subcommand('pool', 'build a training pool from candidate files')
    .argument('<type=file...>', `a task type is one of ${IN_DISTRIBUTION.join(', ')}`, candidateFile)
    .requiredOption('--out <file>', 'write the pool as JSON lines')
    .action(pool);
  subcommand('audit', "check a pool's counts and repeats, and that it holds no test item")
    .argument('[pool.jsonl]', 'default: the published pool')
    .action(audit);
  subcommand('overlap', 'list the rows of a training file that hold a test question')
    .argument('<file>', 'JSON lines, text, CSV, JSON or Parquet')
    .option('--tasks <ids>', 'the tasks or suites to look for (default: evosteer)', list)
    .option('--gpqa <file>', 'your copy of gpqa_diamond.csv')
    .option('--out <file>', 'write the hits as JSON lines')
    .action(overlap);
}

function candidateFile(text: string, earlier: [TaskType, string][] = []): [TaskType, string][] {
  const [, name = '', path] = /^([^=]*)=(.+)$/.exec(text) ?? [];
  const type = IN_DISTRIBUTION.find((known) => known === name.replaceAll('-', '_'));
  if (!type) throw new InvalidArgumentError(`Write TYPE=FILE, with a type from ${IN_DISTRIBUTION.join(', ')}.`);
  return [...earlier, [type, path]];
}

async function dataFiles({ mirror, gpqa }: Options): Promise<DataFiles> {
  const gpqaFile = gpqa === undefined ? undefined : await fileAt(gpqa);
  // Nothing here needs stopping in good order, so Ctrl-C ends the process as usual.
  const sources = await Sources.open(mirror, new AbortController().signal);
  return {
    read: async (file) => new Uint8Array(await readFile(await sources.pathOfData(file))),
    supplied: (name) => (name === 'gpqa' ? gpqaFile : undefined),
  };
}

async function rebuild(options: Options & { tasks?: string[]; upstream?: string[] }): Promise<void> {
  const { tasks = [], upstream = [], out } = options;
  const isEverySet = tasks.length === 0 || tasks.includes('evosteer');
  const kinds: readonly Kind[] = isEverySet ? KINDS : tasks.map(kindOf);
  if (upstream.length > 0 && kinds.length > 1) throw new UserError('--upstream is for one set. Name it with --tasks.');
  const [files, own] = [await dataFiles(options), await Promise.all(upstream.map(fileAt))];
  if (out) await mkdir(out, { recursive: true });

  const statuses: string[] = [];
  for (const kind of kinds) {
    const { status, finding, rows } = await checkSet(kind, files, own);
    statuses.push(status);
    print(`${taskOf(kind).title.padEnd(20)}${status.padEnd(13)}${finding}`);
    if (out && rows) await writeWhole(join(out, `${kind}.jsonl`), toJsonLines(rows));
  }
  if (statuses.includes('differs')) throw new UserError('A rebuilt set differs from the published one.');
  // Few people have every source, so a missing one fails the command only if it was asked for by name.
  const unchecked = statuses.filter((status) => status === 'unavailable').length;
  if (unchecked >= (isEverySet ? kinds.length : 1)) throw new UserError('Not every set could be checked.');
}

async function pool(paths: [TaskType, string][], options: Options & { out: string }): Promise<void> {
  await requireWritable(options.out);
  const candidates: Partial<Record<TaskType, File[]>> = {};
  for (const [type, path] of paths) (candidates[type] ??= []).push(await fileAt(path));
  const blocks = await buildPool(candidates, await dataFiles(options));
  printTable(findings.blocksTable(blocks));
  await writeWhole(options.out, toJsonLines(blocks.flatMap(({ rows }) => rows)));
  say(`Wrote ${options.out}`);
}

async function audit(path: string | undefined, options: Options): Promise<void> {
  const found = await checkPool(await dataFiles(options), path === undefined ? undefined : await fileAt(path));
  printTable(findings.auditTable(found));
  print([findings.describeAudit(found), ...found.faults].join('\n'));
  if (found.faults.length > 0) throw new UserError('The pool did not pass the audit.');
}

async function overlap(path: string, options: Options & { tasks?: string[] }): Promise<void> {
  const { tasks = ['evosteer'], out } = options;
  if (out) await requireWritable(out);
  const found = await findOverlap(await fileAt(path), resolveTasks(tasks), await dataFiles(options));
  for (const { set, reason } of found.unchecked) say(`${set} was not checked. ${reason}`);
  const lines = found.hits.map((hit) => {
    const start = (hit.question ?? '').trim().replace(/\s+/g, ' ').slice(0, QUESTION_WIDTH);
    return [String(hit.row), hit.set, hit.id, findings.describeMatch(hit), start];
  });
  if (lines.length > 0) print(alignColumns([['Row', 'Set', 'Item', 'Holds', 'Question'], ...lines]).join('\n'));
  print(findings.describeOverlap(found));
  if (out) await writeWhole(out, toJsonLines(found.hits));
}

/** The last column is aligned as words, so an empty one keeps all the counts to the right. */
function printTable(lines: string[][]): void {
  print(alignColumns(lines.map((line) => [...line, ''])).join('\n'));
}
