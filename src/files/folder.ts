import { UserError } from '../core/errors';
import type { Folder } from './types';

export const MOST_FILES = 50_000;

/** Hidden files, and what a trainer saves in order to resume, are never opened. */
export const isIgnored = (name: string): boolean =>
  /^\.|^node_modules$|^(optimizer|scheduler|scaler|rng_state|training_args|global_step\d)/.test(name);

export const fileIn = (folder: Folder, path: string): Blob | undefined =>
  Object.hasOwn(folder.files, path) ? folder.files[path] : undefined;

export const tooManyFiles = (name: string): UserError =>
  new UserError(`${name} holds more than ${MOST_FILES} files. Choose the model's own folder.`);

function folderOf(entries: readonly (readonly [path: string, file: File])[]): Folder {
  const top = entries[0]?.[0].split('/')[0];
  const shareTop = entries.length > 0 && entries.every(([path]) => path.startsWith(`${top}/`));
  const name = shareTop ? top : 'model';
  if (entries.length > MOST_FILES) throw tooManyFiles(name);
  const inside = entries.map(([path, file]) => [shareTop ? path.slice(top.length + 1) : path, file] as const);
  return { name, files: Object.fromEntries(inside.filter(([path]) => !path.split('/').some(isIgnored))) };
}

/** From `<input type="file" webkitdirectory>`, or from a model's files picked one by one. */
export function folderFromPicker(files: Iterable<File>): Folder {
  return folderOf([...files].map((file) => [file.webkitRelativePath || file.name, file]));
}

/** From a drop. Call it before any `await` in the handler, after which the browser empties the transfer. */
export async function folderFromDrop(transfer: DataTransfer): Promise<Folder> {
  const pending = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (pending.length === 0) return folderFromPicker(transfer.files);
  const entries: [string, File][] = [];
  for (const entry of pending) {
    if (pending.length > MOST_FILES) throw tooManyFiles(pending[0].name);
    if (entry.isFile) {
      const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
      entries.push([entry.fullPath.slice(1), file]);
      continue;
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    for (;;) {
      const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
      if (batch.length === 0) break;
      pending.push(...batch.filter(({ name }) => !isIgnored(name)));
    }
  }
  return folderOf(entries);
}

export function subfolder(folder: Folder, path: string): Folder {
  const inside = Object.entries(folder.files).filter(([name]) => name.startsWith(`${path}/`));
  const files = Object.fromEntries(inside.map(([name, blob]) => [name.slice(path.length + 1), blob]));
  return { name: `${folder.name}/${path}`, files };
}

export function stepOf(name: string): number | undefined {
  const step = /(?:^|\/)checkpoint-(\d+)$/.exec(name)?.[1];
  return step === undefined ? undefined : Number(step);
}

export const TOKENIZER_FILES = [
  'tokenizer.json',
  'tokenizer_config.json',
  'special_tokens_map.json',
  'chat_template.jinja',
  'chat_template.json',
] as const;

/** A Trainer may save the tokenizer only once, beside the checkpoints. */
export function inheritTokenizer(checkpoint: Folder, parent: Folder): void {
  if (fileIn(checkpoint, 'tokenizer.json')) return;
  for (const path of TOKENIZER_FILES) if (fileIn(parent, path)) checkpoint.files[path] ??= parent.files[path];
}

export interface Checkpoint {
  /** Named `<parent>/checkpoint-<step>`, which is its id in a recipe. */
  folder: Folder;
  step?: number;
}

/**
 * The models in a folder: each `checkpoint-*` by step, then the folder itself if it holds weights or no checkpoints.
 */
export function listCheckpoints(parent: Folder): Checkpoint[] {
  const paths = Object.keys(parent.files);
  const names = new Set(paths.flatMap((path) => /^(checkpoint-\d+)\//.exec(path)?.[1] ?? []));
  const checkpoints = [...names].map((name): Checkpoint => {
    const folder = subfolder(parent, name);
    inheritTokenizer(folder, parent);
    return { folder, step: stepOf(name) };
  });
  checkpoints.sort((a, b) => Number(a.step) - Number(b.step));
  const holdsWeights = paths.some((path) => /^(onnx\/)?[^/]+\.(safetensors|onnx)$/.test(path));
  if (holdsWeights || checkpoints.length === 0) checkpoints.push({ folder: parent, step: stepOf(parent.name) });
  return checkpoints;
}

/** One of the user's folders, or a checkpoint in one. */
export function findFolder(folders: readonly Folder[], name: string): Folder | undefined {
  const named = (folder: Folder): boolean => folder.name === name;
  const own = folders.filter(({ fromHub }) => !fromHub);
  return own.find(named) ?? own.flatMap(listCheckpoints).find(({ folder }) => named(folder))?.folder;
}
