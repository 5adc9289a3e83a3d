import type { ModelFiles } from '../core/model-files';
import { widensOnWasm } from '../files/memory-estimate';
import type { PackedFile } from './graph/contract';
import { pack, type Decoder } from './graph/pack';
import { readOnnx } from './onnx/read';
import { rewrite } from './onnx/rewrite';
import { PackedModel } from './packed-model';
import { paceFor } from './plan/pace';
import type { Session } from './runtime/session';
import { startWasm } from './runtime/wasm-runtime';
import { WasmSession } from './runtime/wasm-session';
import { buildDecoder } from './safetensors/decoder';
import type { Path, PathOptions, TokenModel } from './token-model';

export type Weights = Pick<ModelFiles, 'config' | 'weights'>;

export async function describeDecoder({ config, weights }: Weights): Promise<Decoder> {
  return weights.format === 'onnx' ? rewrite(await readOnnx(weights), config) : buildDecoder(config, weights);
}

async function openSession(file: PackedFile, { device }: Path, threads: number): Promise<Session> {
  if (device === 'wasm') return new WasmSession(await startWasm(threads), file);
  const { WebGpuSession } = await import('./runtime/webgpu-session');
  return WebGpuSession.open(file);
}

export async function openPacked(decoder: Decoder, path: Path, options: PathOptions): Promise<TokenModel> {
  // Compiling the runtime overlaps with reading the weights; `openSession` reports a failure.
  if (path.device === 'wasm') startWasm(options.threads).catch(() => undefined);
  const file = await pack(decoder, path.device === 'wasm' && widensOnWasm(decoder.parameters));
  const pace = paceFor(path, file.shape, file.weights.totalBytes, options.batchScale);
  const session = await openSession(file, path, options.threads).finally(() => file.weights.release());
  const { parameters, precision } = decoder;
  return new PackedModel(session, file, { parameters, precision }, pace, options.onCall);
}
