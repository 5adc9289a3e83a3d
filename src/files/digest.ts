import { sha1 } from '@noble/hashes/legacy.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { free, readFreeable } from '../core/buffers';
import { deviceMemoryBytes } from './memory-estimate';

const LARGEST_BUFFER_BYTES = 2e9;
const SLICE_BYTES = 8 * 2 ** 20;

async function digest(blob: Blob, algorithm: 'SHA-1' | 'SHA-256'): Promise<string> {
  // WebCrypto is many times faster, but holds the file twice, as loading a model does. Plain HTTP has none.
  if (crypto.subtle && blob.size <= Math.min(LARGEST_BUFFER_BYTES, deviceMemoryBytes() / 4)) {
    const bytes = await readFreeable(blob);
    const hash = await crypto.subtle.digest(algorithm, bytes).finally(() => free([bytes.buffer]));
    return bytesToHex(new Uint8Array(hash));
  }
  const hash = (algorithm === 'SHA-1' ? sha1 : sha256).create();
  for (let start = 0; start < blob.size; start += SLICE_BYTES) {
    hash.update(new Uint8Array(await blob.slice(start, start + SLICE_BYTES).arrayBuffer()));
  }
  return bytesToHex(hash.digest());
}

export const sha256Of = (blob: Blob): Promise<string> => digest(blob, 'SHA-256');

export const gitSha1Of = (blob: Blob): Promise<string> => digest(new Blob([`blob ${blob.size}\0`, blob]), 'SHA-1');
