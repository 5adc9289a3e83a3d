import { TOKENIZER_FILES } from './folder';
import type { Listing } from './hub';
import { persist, Refusal, request, requestJson, type RequestOptions } from './request';
import { ADAPTER_FILES, ONNX_PATHS, SHARD_INDEX, shardsIn } from './weights';

/** A mirror is any static server and has no listing, so each usual name is asked for. Undefined if no model is there. */
export async function listMirroredModel(root: string, options: RequestOptions): Promise<Listing['files'] | undefined> {
  const files: Listing['files'] = {};

  async function probe(path: string): Promise<boolean> {
    try {
      const { response } = await persist(() => request(`${root}/${path}`, { method: 'HEAD' }, options), options);
      const { headers } = response;
      // Some servers answer every unknown path with their front page.
      if (headers.get('Content-Type')?.startsWith('text/html')) return false;
      const sizeBytes = Number(headers.get('Content-Length'));
      files[path] = { sizeBytes, version: `${sizeBytes} ${headers.get('ETag') ?? headers.get('Last-Modified')}` };
      return true;
    } catch (error) {
      if (error instanceof Refusal) return false;
      throw error;
    }
  }

  async function probeOnnx(path: string): Promise<void> {
    if (!(await probe(path))) return;
    await probe(`${path}.data`);
    let more = await probe(`${path}_data`);
    for (let part = 1; more && part < 100; part++) more = await probe(`${path}_data_${part}`);
  }

  async function probeShards(): Promise<void> {
    if (!(await probe(SHARD_INDEX))) return;
    await Promise.all(shardsIn((await requestJson(`${root}/${SHARD_INDEX}`, options)).json).map(probe));
  }

  const found = await Promise.all(['config.json', ADAPTER_FILES.config, 'tokenizer.json'].map(probe));
  if (!found.includes(true)) return undefined;
  const others = ['generation_config.json', 'model.safetensors', 'pytorch_model.bin', ADAPTER_FILES.weights];
  const unasked = [...TOKENIZER_FILES.slice(1), ...others];
  await Promise.all([...unasked.map(probe), ...ONNX_PATHS.map(probeOnnx), probeShards()]);
  return files;
}
