import webScript from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.mjs?url';
import webBinary from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.wasm?url';
import wasmScript from 'onnxruntime-web/ort-wasm-simd-threaded.mjs?url';
import wasmBinary from 'onnxruntime-web/ort-wasm-simd-threaded.wasm?url';
import { UserError } from '../../core/errors';
import type { Path } from '../token-model';

/** The WebGPU build runs on a CPU too, but it is slower there, twice the size, and lacks some operators. */
export const BUILDS: Record<Path['device'], { mjs: string; wasm: string }> = {
  wasm: { mjs: wasmScript, wasm: wasmBinary },
  webgpu: { mjs: webScript, wasm: webBinary },
};

/**
 * For a path that failed to open. An update of the app may have taken its runtime off the host, which is no fault
 * of the model's and no reason to try a slower path.
 */
export async function blameMissingRuntime({ device }: Path, error: unknown): Promise<never> {
  const response = await fetch(BUILDS[device].wasm).catch(() => undefined);
  void response?.body?.cancel();
  // Some hosts answer an unknown path with their front page.
  if (response?.ok && !response.headers.get('Content-Type')?.startsWith('text/html')) throw error;
  throw new UserError(
    'ONNX Runtime could not be downloaded: the app was updated, or the network is down. Reload the page and resume the run.',
  );
}
