import type { JsonObject } from '../core/model-files';
import { estimateParameters, modelShape, type ModelShape } from '../core/model-shape';

/** WebAssembly addresses 4 GiB; the rest is left for the runtime and a call's working memory. */
export const WASM_USABLE_BYTES = 3.7e9;
/** Keys and values never take more, whatever the prompts' length. */
export const CACHE_LIMIT_BYTES = 2 ** 30;
const RUNTIME_BYTES = 400e6;
const MAX_WIDENED_BYTES = 2e9;

/** What the browser says of this device's memory. Those that say nothing are taken for a modest laptop. */
export function deviceMemoryBytes(): number {
  return ((globalThis.navigator as { deviceMemory?: number } | undefined)?.deviceMemory ?? 8) * 2 ** 30;
}

export function cacheBytesPerToken({ layers, keyHeads, headSize }: ModelShape): number {
  return 2 * layers * keyHeads * headSize * Float32Array.BYTES_PER_ELEMENT;
}

/** On WASM, fp32 products are several times faster than 4-bit ones, so weights are widened if there is room. */
export function widensOnWasm(parameters: number, memoryBytes = deviceMemoryBytes()): boolean {
  return 4 * parameters <= Math.min(MAX_WIDENED_BYTES, memoryBytes / 4);
}

export interface MemoryQuestion {
  config: JsonObject;
  dtype: string;
  downloadBytes: number;
  device: 'webgpu' | 'wasm';
  /** The most tokens that one item of the chosen tasks reads and writes. */
  itemTokens: number;
  memoryBytes?: number;
}

export interface MemoryEstimate {
  /** While loading or scoring, whichever is more. */
  peakBytes: number;
  /** Why the model will not fit, as a sentence. */
  problem?: string;
}

export function estimateMemory(question: MemoryQuestion): MemoryEstimate {
  const { config, dtype, downloadBytes, device, itemTokens, memoryBytes = deviceMemoryBytes() } = question;
  const parameters = estimateParameters(config);
  const staysSmall = /int8|q8|quantized/.test(dtype)
    ? true
    : /4/.test(dtype) && !(device === 'wasm' && widensOnWasm(parameters, memoryBytes));
  const weightBytes = staysSmall ? downloadBytes : 4 * parameters;
  const cacheBytes = Math.min(CACHE_LIMIT_BYTES, itemTokens * cacheBytesPerToken(modelShape(config)));
  // While the runtime copies the weights in, the files are in memory too.
  const peakBytes = RUNTIME_BYTES + weightBytes + Math.max(downloadBytes, cacheBytes);
  const gigabytes = (bytes: number): string => `${(bytes / 1e9).toFixed(1)} GB`;
  if (device === 'wasm' && weightBytes + cacheBytes > WASM_USABLE_BYTES) {
    const needed = gigabytes(weightBytes + cacheBytes);
    return { peakBytes, problem: `It needs ${needed}, and without WebGPU a browser gives a model under 4 GB.` };
  }
  if (peakBytes > 0.75 * memoryBytes) {
    const problem = `It needs about ${gigabytes(peakBytes)}, and this device reports ${gigabytes(memoryBytes)} in all.`;
    return { peakBytes, problem };
  }
  return { peakBytes };
}
