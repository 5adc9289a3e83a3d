import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';

/** A number in [0, 1) that depends on the seed and the label alone, and so not on the order of reading. */
export function draw(seed: number, label: string): number {
  const digest = sha256(utf8ToBytes(`${seed}:${label}`));
  return new DataView(digest.buffer).getUint32(0) / 2 ** 32;
}
