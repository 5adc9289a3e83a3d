import { sha1 } from '@noble/hashes/legacy.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';

/** WebCrypto is many times faster, but needs the whole file in memory, twice. */
const LARGEST_WHOLE_BYTES = 400e6;
const SLICE_BYTES = 8 * 2 ** 20;

async function digest(blob: Blob, algorithm: 'SHA-1' | 'SHA-256'): Promise<string> {
  // A page served over plain HTTP from another machine has no WebCrypto.
  if (crypto.subtle && blob.size <= LARGEST_WHOLE_BYTES) {
    return bytesToHex(new Uint8Array(await crypto.subtle.digest(algorithm, await blob.arrayBuffer())));
  }
  const hash = (algorithm === 'SHA-1' ? sha1 : sha256).create();
  for (let start = 0; start < blob.size; start += SLICE_BYTES) {
    hash.update(new Uint8Array(await blob.slice(start, start + SLICE_BYTES).arrayBuffer()));
  }
  return bytesToHex(hash.digest());
}

export const sha256Of = (blob: Blob): Promise<string> => digest(blob, 'SHA-256');

export const gitSha1Of = (blob: Blob): Promise<string> => digest(new Blob([`blob ${blob.size}\0`, blob]), 'SHA-1');
