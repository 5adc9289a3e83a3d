import { CACHE_LIMIT_BYTES, cacheBytesPerToken, WASM_USABLE_BYTES } from '../../files/memory-estimate';
import type { PackedShape } from '../graph/contract';
import type { Path } from '../token-model';
import type { CallLimits } from './select';
import type { SlotLimits } from './slot-cache';

export interface Pace {
  readonly slots: SlotLimits;
  readonly limits: CallLimits;
  /** Learns from a finished call. */
  record(tokens: number, milliseconds: number): void;
}

/**
 * Every call has a cost of its own, so calls grow for as long as the device finishes them within `slowMs`.
 * That keeps the screen moving, and a GPU's watchdog quiet. On WASM a call costs about five rows, but `callCostRows`
 * counts less: a right guess saves a call only if the other replies keep up.
 */
const DEVICES = {
  wasm: { minTokens: 96, maxTokens: 384, slowMs: 1500, lanes: 32, wastedPairs: 30e3, callCostRows: 2 },
  webgpu: { minTokens: 128, maxTokens: 1024, slowMs: 500, lanes: 64, wastedPairs: 1e6, callCostRows: 64 },
};
/** Half of the smallest storage buffer that WebGPU guarantees. */
const MAX_TENSOR_BYTES = 64 * 2 ** 20;
/** What is kept for prompts that may come again. The count bounds the tree itself, where a model's keys are small. */
const [IDLE_CACHE_BYTES, MAX_IDLE_SLOTS] = [24 * 2 ** 20, 4096];
/** Growing a pool on WASM leaves a hole behind, so only this share of the free memory can be filled. */
const USABLE_SHARE = 0.6;

export function paceFor(path: Path, shape: PackedShape, weightBytes: number, batchScale: number): Pace {
  const device = DEVICES[path.device];
  const scaled = (value: number): number => Math.ceil(value * batchScale);
  const roomBytes = path.device === 'wasm' ? USABLE_SHARE * (WASM_USABLE_BYTES - weightBytes) : Infinity;
  const slotsIn = (bytes: number): number => scaled(Math.min(bytes, roomBytes) / cacheBytesPerToken(shape));
  const limits: CallLimits = {
    jobs: path.graph === 'single' ? 1 : device.maxTokens,
    tokens: scaled(device.minTokens),
    scoredRows: scaled(MAX_TENSOR_BYTES / (4 * shape.vocabularySize)),
    lanes: scaled(device.lanes),
    pairs: scaled(MAX_TENSOR_BYTES / (4 * shape.heads)),
    wastedPairs: device.wastedPairs,
    callCostRows: path.graph === 'single' ? 0 : device.callCostRows,
  };
  return {
    slots: { idleSlots: Math.min(MAX_IDLE_SLOTS, slotsIn(IDLE_CACHE_BYTES)), maxSlots: slotsIn(CACHE_LIMIT_BYTES) },
    limits,
    record(tokens, milliseconds) {
      if (milliseconds > device.slowMs) limits.tokens = Math.max(scaled(device.minTokens), limits.tokens >> 1);
      else if (2 * milliseconds < device.slowMs && tokens === limits.tokens) {
        limits.tokens = Math.min(scaled(device.maxTokens), 2 * limits.tokens);
      }
    },
  };
}
