import type { DataFiles, RemoteFile } from '../core/benchmark';
import { UserError } from '../core/errors';
import { sha256Of } from './digest';
import { Downloader } from './download';
import { fileIn } from './folder';
import { mirrorPathOf, mirrorUrlOf } from './mirror';
import type { FileAccess, FileOptions } from './types';

/** A benchmark file from a mirror folder, checked like a download. */
export async function checkMirrored(file: RemoteFile, blob: Blob | undefined): Promise<Blob> {
  const path = mirrorPathOf(file.url);
  if (!blob) throw new UserError(`The mirror has no ${path}. Add it, or run without the mirror.`);
  if (file.sha256 && (await sha256Of(blob)) !== file.sha256) {
    throw new UserError(`${path} in the mirror does not match its published checksum. Copy it there again.`);
  }
  return blob;
}

export function createDataFiles(access: FileAccess, options: FileOptions = {}): DataFiles {
  const { mirror, relay, supplied = {}, token } = access;
  const downloader = new Downloader({ ...options, token });

  async function blobOf(file: RemoteFile): Promise<Blob> {
    if (relay) {
      const response = await fetch(relay, { method: 'POST', body: JSON.stringify(file), signal: options.signal });
      if (!response.ok) throw new UserError(await response.text());
      return response.blob();
    }
    if (typeof mirror === 'object') return checkMirrored(file, fileIn(mirror, mirrorPathOf(file.url)));
    return (await downloader.get({ ...file, url: mirror ? mirrorUrlOf(mirror, file.url) : file.url })).blob;
  }

  return {
    read: async (file) => new Uint8Array(await (await blobOf(file)).arrayBuffer()),
    supplied: (name) => (Object.hasOwn(supplied, name) ? supplied[name] : undefined),
  };
}
