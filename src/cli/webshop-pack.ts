import { createReadStream } from 'node:fs';
import { readFile, rm, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { writePack, type Pack } from '../environments/webshop/catalogue';
import { importCatalogue, type ByteSource, type Checkpoint, type ImportJob } from '../environments/webshop/import';
import { writeWhole } from './disk';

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
    checkpoint: await readFile(checkpointPath)
      .then<Checkpoint>(deserialize)
      .catch(() => undefined),
    saveCheckpoint: (checkpoint) => writeWhole(checkpointPath, serialize(checkpoint)),
  });
  await writeWhole(out, new Uint8Array(await (await writePack(pack)).arrayBuffer()));
  await rm(checkpointPath, { force: true });
  return pack;
}
