import { createReadStream } from 'node:fs';
import { readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { writePack, type Pack } from '../environments/webshop/catalogue';
import { importCatalogue, type ByteSource, type Checkpoint, type ImportJob } from '../environments/webshop/import';

export function diskSource(path: string): ByteSource {
  return {
    name: basename(path),
    open: async (start) => ({ sizeBytes: (await stat(path)).size, chunks: createReadStream(path, { start }) }),
  };
}

/** Imports a catalogue into the file `out`. Checkpoints lie beside it until it is written. */
export async function makePackFile(out: string, job: Omit<ImportJob, 'checkpoint' | 'saveCheckpoint'>): Promise<Pack> {
  const checkpointPath = `${out}.checkpoint`;
  const pack = await importCatalogue({
    ...job,
    checkpoint: await readFile(checkpointPath).then<Checkpoint>(deserialize).catch(() => undefined),
    saveCheckpoint: (checkpoint) => replace(checkpointPath, serialize(checkpoint)),
  });
  await replace(out, new Uint8Array(await (await writePack(pack)).arrayBuffer()));
  await rm(checkpointPath, { force: true });
  return pack;
}

/** An interrupted write leaves the earlier file whole. */
async function replace(path: string, bytes: Uint8Array): Promise<void> {
  await writeFile(`${path}.part`, bytes);
  await rename(`${path}.part`, path);
}
