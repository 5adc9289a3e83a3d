import type { DataFiles, RemoteFile } from '../core/benchmark';
import { UserError } from '../core/errors';
import { sha256Of } from '../files/digest';
import { mirrorPathOf } from '../files/mirror';
import type { MissingFile } from './api';

/**
 * Lets a file that the user brought stand in for a download. Many benchmarks share a file name, so it has to be
 * supplied under the download's mirror path, or have the download's name and published checksum.
 */
export function withDroppedFiles(files: DataFiles): DataFiles {
  async function droppedFor({ url, sha256 }: RemoteFile): Promise<Blob | undefined> {
    const path = mirrorPathOf(url);
    const name = path.slice(path.lastIndexOf('/') + 1);
    const meant = files.supplied(path);
    if (!sha256) return meant;
    const candidate = meant ?? files.supplied(name);
    if (!candidate || (await sha256Of(candidate)) === sha256) return candidate;
    if (!meant) return undefined;
    throw new UserError(`The file given for ${name} does not match its published checksum. Take it from ${url}.`);
  }
  return {
    ...files,
    async read(file) {
      const dropped = await droppedFor(file);
      return dropped ? new Uint8Array(await dropped.arrayBuffer()) : files.read(file);
    },
  };
}

/** Notes every file that is asked for and cannot be had. */
export function notingMissing(files: DataFiles, missing: MissingFile[]): DataFiles {
  const note = (file: MissingFile): void => {
    if (!missing.some(({ name }) => name === file.name)) missing.push(file);
  };
  return {
    ...files,
    read: (file) =>
      files.read(file).catch((error: unknown) => {
        note({ name: mirrorPathOf(file.url), url: file.url });
        throw error;
      }),
    supplied(name) {
      const file = files.supplied(name);
      if (!file) note({ name });
      return file;
    },
  };
}
