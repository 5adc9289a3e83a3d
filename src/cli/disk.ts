import { createHash } from 'node:crypto';
import { createReadStream, openAsBlob } from 'node:fs';
import { access, constants, mkdir, readdir, rename, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { messageOf, UserError } from '../core/errors';
import type { Folder } from '../files';
import { isIgnored, MOST_FILES, tooManyFiles } from '../files/folder';

const paths = new WeakMap<Blob, string>();

/** A Blob that reads from disk, and whose place `pathOf` knows. */
export async function blobAt(path: string): Promise<Blob> {
  const blob = await openAsBlob(path);
  paths.set(blob, path);
  return blob;
}

export function pathOf(blob: Blob): string {
  const path = paths.get(blob);
  if (!path) throw new Error('This Blob is not a file on disk.');
  return path;
}

export async function sha256At(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const bytes of createReadStream(path, { highWaterMark: 2 ** 22 })) hash.update(bytes);
  return hash.digest('hex');
}

export async function kindAt(path: string): Promise<'file' | 'folder' | undefined> {
  const found = await stat(path).catch(() => undefined);
  if (found?.isDirectory()) return 'folder';
  return found?.isFile() ? 'file' : undefined;
}

export async function requireFile(path: string): Promise<string> {
  const kind = await kindAt(path);
  if (kind === 'folder') throw new UserError(`${path} is a folder. Give a file.`);
  if (!kind) throw new UserError(`There is no file ${path}. Check the path.`);
  return resolve(path);
}

export const fileAt = async (path: string): Promise<File> =>
  new File([await openAsBlob(await requireFile(path))], basename(path));

/** A model's files: those at the top, in `onnx/` and in each checkpoint. None is read. */
export async function readFolder(root: string, name: string): Promise<Folder> {
  const files: [string, Blob][] = [];
  async function visit(prefix: string): Promise<void> {
    const entries = (await readdir(join(root, prefix))).filter((entry) => !isIgnored(entry));
    if (files.length + entries.length > MOST_FILES) throw tooManyFiles(root);
    for (const entry of entries) {
      const path = prefix + entry;
      const kind = await kindAt(join(root, path));
      if (kind === 'file') files.push([path, await blobAt(join(root, path))]);
      else if (kind && /^(onnx|checkpoint-\d+(\/onnx)?)$/.test(path)) await visit(`${path}/`);
    }
  }
  await visit('');
  return { name, files: Object.fromEntries(files) };
}

/** Called before a long run, so that it does not end with nowhere to put its result. */
export async function requireWritable(path: string): Promise<void> {
  if ((await kindAt(path)) === 'folder') throw new UserError(`${path} is a folder. Give --out a file's name.`);
  try {
    await mkdir(dirname(path), { recursive: true });
    await access(dirname(path), constants.W_OK);
  } catch (error) {
    throw new UserError(`${path} cannot be written (${messageOf(error)}). Choose another --out.`);
  }
}

/** A reader sees the old file or the new one, never half of it. */
export async function writeWhole(path: string, content: string | Uint8Array): Promise<void> {
  // A device or a pipe must not be replaced.
  if ((await stat(path).catch(() => undefined))?.isFile() === false) return writeFile(path, content);
  const draft = `${path}.${process.pid}.part`;
  await mkdir(dirname(path), { recursive: true });
  await writeFile(draft, content);
  await rename(draft, path);
}
