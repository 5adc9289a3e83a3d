import { basename } from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import { UserError } from '../core/errors';
import type { Subset } from '../core/recipe';
import { resolveTasks, SUITES, TASKS } from '../suites';
import type { ServedFile } from '../ui/session/automation';
import { kindAt, requireFile } from './disk';
import type { CommandPage } from './page';

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    const range = most === Number.MAX_SAFE_INTEGER ? `of ${least} or more` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`Give a whole number ${range}.`);
  };
}

/** Parts between commas. An option that is given twice adds to them. */
export function list(text: string, earlier: string[] = []): string[] {
  const parts = text.split(',').map((part) => part.trim());
  if (!parts.some(Boolean)) throw new InvalidArgumentError('Give at least one.');
  return [...earlier, ...parts.filter(Boolean)];
}

const UNIT_SECONDS: Record<string, number> = { s: 1, m: 60, h: 3600 };

export function duration(text: string): number {
  const [, amount, unit = 's'] = /^([\d.]+) ?(s|secs?|seconds?|m|mins?|minutes?|h|hours?)?$/.exec(text) ?? [];
  const seconds = Number(amount) * UNIT_SECONDS[unit[0]];
  if (!(seconds > 0)) throw new InvalidArgumentError('Give a time such as 90s, 2m or 1h.');
  return seconds;
}

export function shard(text: string): Subset['shard'] {
  const [index, count] = (/^(\d+)\/(\d+)$/.exec(text)?.slice(1) ?? []).map(Number);
  if (!(index >= 1 && index <= count)) throw new InvalidArgumentError('Give a shard such as 2/8. They count from 1.');
  return { index, count };
}

function namedFile(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name = basename(text), path = text] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  return { ...earlier, [name]: path };
}

export interface DataOptions {
  mirror?: string;
  gpqa?: string;
  file?: Record<string, string>;
  out?: string;
}

export function withDataOptions(command: Command): Command {
  return command
    .option('--mirror <folder|url>', 'take every file from here, and ask nothing of the original hosts')
    .option('--gpqa <file>', 'your copy of gpqa_diamond.csv')
    .option('--file <name=file>', "a benchmark's file that cannot be downloaded, or webshop=PACK", namedFile)
    .option('--out <file>', 'write the result as JSON');
}

export interface TaskInputs {
  /** Ids, and the names of files, which the runner turns into ids. */
  tasks: string[];
  serveOn(page: CommandPage): { relay: string; taskFiles: ServedFile[]; supplied: Record<string, ServedFile> };
}

/** Checks tasks and files before anything is downloaded or started. */
export async function readTaskInputs(names: readonly string[], { gpqa, file }: DataOptions): Promise<TaskInputs> {
  const tasks: string[] = [];
  const taskPaths = new Set<string>();
  for (const name of names) {
    const isBuiltIn = [...SUITES, ...TASKS].some(({ id }) => id === name);
    const isPath = !isBuiltIn && (/^[./\\~]|\.[a-z]+$/i.test(name) || (await kindAt(name)) === 'file');
    if (isPath) taskPaths.add(await requireFile(name));
    else resolveTasks([name]);
    tasks.push(isPath ? basename(name) : name);
  }
  if (new Set([...taskPaths].map((path) => basename(path))).size < taskPaths.size) {
    throw new UserError('Two task files have the same name, which names their task. Rename one.');
  }
  const supplied = Object.entries({ ...file, ...(gpqa && { gpqa }) });
  for (const [, path] of supplied) await requireFile(path);

  return {
    tasks: [...new Set(tasks)],
    serveOn: (page) => ({
      relay: page.relay,
      taskFiles: [...taskPaths].map((path) => page.serveFile(path)),
      supplied: Object.fromEntries(supplied.map(([name, path]) => [name, page.serveFile(path)])),
    }),
  };
}
