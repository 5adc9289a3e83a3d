import { env } from 'onnxruntime-web/webgpu';
import type { Path } from '../token-model';
import { BUILDS } from './binaries';
import { Gpu } from './gpu';

/** Sets up the runtime's JavaScript interface, which transformers.js shares. Left alone it loads from a public CDN. */
export function configureRuntime(build: Path['device'], threads: number): void {
  env.wasm.wasmPaths = BUILDS[build];
  env.wasm.numThreads = threads;
  env.logLevel = 'error';
  env.webgpu.powerPreference = 'high-performance';
}

/** The device of the session just made. One handed to the runtime instead cannot take tensors that stay on the GPU. */
export async function sessionGpu(): Promise<Gpu> {
  return new Gpu(await env.webgpu.device);
}
