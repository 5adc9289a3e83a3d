import mjs from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.mjs?url';
import wasm from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.wasm?url';
import { env } from 'onnxruntime-web/webgpu';
import { Gpu } from './gpu';

/** Sets up the runtime's WebGPU build, which transformers.js shares. Left alone it would come from a public CDN. */
export function configureWebBuild(threads: number): void {
  env.wasm.wasmPaths = { mjs, wasm };
  env.wasm.numThreads = threads;
  env.logLevel = 'error';
  env.webgpu.powerPreference = 'high-performance';
}

/** The device of the session just made. One handed to the runtime instead cannot take tensors that stay on the GPU. */
export async function sessionGpu(): Promise<Gpu> {
  return new Gpu(await env.webgpu.device);
}
