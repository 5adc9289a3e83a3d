import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';

/** A payload is this digit, deflated JSON in URL-safe base64, and a checksum. */
export const LINK_VERSION = '1';
export const CHECKSUM_CHARACTERS = 4;
export const MAX_PAYLOAD_CHARACTERS = 32_000;
export const MAX_JSON_BYTES = 256_000;

/**
 * Deflate's preset dictionary: what links usually say, which halves a short one.
 * It is part of the format. Change one character, and no link that was ever made opens again.
 */
export const DICTIONARY = utf8ToBytes(
  [
    'onnx-community/Qwen/Qwen3-0.6B Qwen2.5-0.5B google/gemma-3-270m meta-llama/Llama-3.2-1B EleutherAI/pythia- gpt2',
    'evosteer/EvoSteer compute-constrained/Compute-Constrained lm-eval/ chain of thought exact_match lettered',
    'mmlu MMLU bbh BBH ifeval IFEval hellaswag HellaSwag piqa PIQA siqa SIQA winogrande WinoGrande ceval C-Eval cmmlu',
    'openbookqa OpenBookQA commonsenseqa CommonsenseQA ultra-fineweb/arc-challenge ARC-C ultra-fineweb/arc-easy ARC-E',
    'Ultra-FineWeb Average-English Average-Chinese: mean of subjects token cap of in place of Mean of tasks',
    '"labels":[" caveats did not fit in this link"],"warnings":["',
    '{"kind":"recipe","recipe":{"model":{"source":{"kind":"folder","id":"checkpoint-"},"dtype":"q4f16"},"limits":{"',
    '{"id":"starter","title":"Starter","protocol":"0-shot, cloze","metric":"acc","kind":"proportion","version":1,"n":',
    ',"items":{"data":"","bits":"',
    '{"kind":"comparison","comparison":{"names":{"a":"HuggingFaceTB/SmolLM2-360M-Instruct","b":"',
    '"},"headline":{"label":"Ultra-FineWeb Average","kind":"proportion","n":00,"a":0.,"b":0.',
    ',"difference":{"value":-0.0,"low":-0.0,"high":0.0},"p":0.,"moreItems":,"beyondSplit":true,"winner":"b"}',
    ',"bitsPerByte":{"label":"Bits per byte","kind":"loss","n":',
    '},"protocolsDiffer":false,"sequential":false},"runs":[{"name":"',
    '{"kind":"result","run":{"name":"","recipe":{"model":{"source":{"kind":"hub","id":"HuggingFaceTB/SmolLM2-135M-Instruct","revision":"',
    '"}},"tasks":["ultra-fineweb"],"subset":{"seed":0,"limit":200},"settings":{"device":"auto","engine":"packed","thinking":false,"date":"2025-01-01"}},"dtype":"fp32","device":"wasm"webgpu"',
    ',"averages":[{"label":"Ultra-FineWeb Average","n":00,"score":{"value":0.,"low":0.,"high":0.,"chance":0.25}}],"tasks":[',
  ].join(''),
);

/** Catches a link that a chat or a mail program cut or changed. It proves nothing about who made it. */
export function checksumOf(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text))).slice(0, CHECKSUM_CHARACTERS);
}

export function toBase64Url(bytes: Uint8Array): string {
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
  return btoa(binary).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

export function fromBase64Url(text: string): Uint8Array {
  return Uint8Array.from(atob(text.replaceAll('-', '+').replaceAll('_', '/')), (character) => character.charCodeAt(0));
}
