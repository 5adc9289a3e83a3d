import { openAsBlob, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import * as v from 'valibot';
import { vi } from 'vitest';
import { SettingsSchema } from '../../src/core/recipe';
import { describeDecoder, openPacked } from '../../src/engine/open-packed';
import { chatFormat } from '../../src/engine/text/chat';
import { TextModel } from '../../src/engine/text/text-model';
import { ModelTokenizer } from '../../src/engine/text/tokenizer';
import { safetensorsBytes, tinyModel } from './tiny-model';

// In a browser these are addresses; Node.js needs paths.
vi.mock('onnxruntime-web/ort-wasm-simd-threaded.mjs?url', () => ({ default: installed('mjs') }));
vi.mock('onnxruntime-web/ort-wasm-simd-threaded.wasm?url', () => ({ default: installed('wasm') }));

function installed(extension) {
  return createRequire(import.meta.url).resolve(`onnxruntime-web/ort-wasm-simd-threaded.${extension}`);
}

export const PACKED_WASM = { device: 'wasm', graph: 'packed' };
export const ONE_THREAD = { threads: 1, batchScale: 1 };

/** `tinyModel`, or an edited one, as the engine's files. */
export function filesOf({ tensors, ...rest } = tinyModel()) {
  const shards = [new Blob([safetensorsBytes(tensors)])];
  return { generationConfig: {}, weights: { format: 'safetensors', shards }, ...rest };
}

export async function folderFiles(folder) {
  const names = readdirSync(folder, { recursive: true });
  const json = (name) => (names.includes(name) ? JSON.parse(readFileSync(join(folder, name), 'utf8')) : {});
  const blob = (...parts) => openAsBlob(join(folder, ...parts));
  const path = names.find((name) => name.endsWith('.onnx'));
  const shards = await Promise.all(names.filter((name) => name.endsWith('.safetensors')).map((name) => blob(name)));
  return {
    config: json('config.json'),
    generationConfig: json('generation_config.json'),
    tokenizer: json('tokenizer.json'),
    tokenizerConfig: json('tokenizer_config.json'),
    weights: path
      ? { format: 'onnx', path, graph: await blob(path), readData: (location) => blob(path, '..', location) }
      : { format: 'safetensors', shards },
  };
}

export async function openTokens(files, { path = PACKED_WASM, ...options } = {}) {
  return openPacked(await describeDecoder(files), path, { ...ONE_THREAD, ...options });
}

export function textModel(tokens, files, settings = {}) {
  const chat = chatFormat(files.tokenizerConfig, v.parse(SettingsSchema, settings));
  return new TextModel(tokens, new ModelTokenizer(files), chat);
}
