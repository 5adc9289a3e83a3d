/**
 * A Blob's bytes, in a buffer that `free` can give back. Chrome holds on to the one that it reads into until that is
 * collected, so the bytes move out of it at once, which copies nothing.
 */
export async function readFreeable(blob: Blob): Promise<Uint8Array<ArrayBuffer>> {
  const buffer = await blob.arrayBuffer();
  return new Uint8Array(buffer.transfer?.() ?? buffer);
}

/** Left to the collector, a model's files may stay in memory for a whole run. */
export function free(buffers: Iterable<ArrayBuffer>): void {
  for (const buffer of new Set(buffers)) buffer.transfer?.(0);
}
