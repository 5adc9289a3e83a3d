import * as v from 'valibot';
import { UserError } from '../core/errors';
import type { Settings } from '../core/recipe';

export const SHARD_INDEX = 'model.safetensors.index.json';
export const ADAPTER_FILES = { config: 'adapter_config.json', weights: 'adapter_model.safetensors' };

/** transformers.js's suffix for each precision. */
const SUFFIXES: Record<string, string> = {
  fp32: '',
  fp16: '_fp16',
  q8: '_quantized',
  int8: '_int8',
  uint8: '_uint8',
  q4: '_q4',
  q4f16: '_q4f16',
  bnb4: '_bnb4',
};
const ONNX_STEMS = ['onnx/model', 'model', 'onnx/decoder_model_merged', 'decoder_model_merged'];

/** The usual names of ONNX files. */
export const ONNX_PATHS = ONNX_STEMS.flatMap((stem) => Object.values(SUFFIXES).map((end) => `${stem}${end}.onnx`));

export interface WeightFiles {
  dtype: string;
  format: 'safetensors' | 'onnx';
  /** The shards, or the graph and then its data files. */
  paths: string[];
}

export function shardsIn(index: unknown): string[] {
  if (!v.is(v.object({ weight_map: v.record(v.string(), v.pipe(v.string(), v.regex(/^\w[\w.-]*$/))) }), index)) {
    throw new UserError(`${SHARD_INDEX} does not list the model's files. Save the model again.`);
  }
  return [...new Set(Object.values(index.weight_map))].sort();
}

/** For a folder with no index. Numbered shards say how many they are, so a missing one can still be named. */
export function unindexedShards(paths: readonly string[]): string[] {
  if (paths.includes('model.safetensors')) return ['model.safetensors'];
  const found = paths.filter((path) => /^[^/]+\.safetensors$/.test(path) && path !== ADAPTER_FILES.weights);
  const numbered = found.map((path) => /^(.*)-\d{5}-of-(\d{5})\.safetensors$/.exec(path)).find(Boolean);
  if (!numbered) return found.length === 1 ? found : [];
  const [, stem, count] = numbered;
  const nameOf = (index: number): string => `${stem}-${String(index + 1).padStart(5, '0')}-of-${count}.safetensors`;
  return Array.from({ length: Number(count) }, (_, index) => nameOf(index));
}

function dtypeOf(path: string): string {
  const suffix = /[_.-]([a-z0-9]+)\.onnx$/i.exec(path)?.[1].toLowerCase() ?? '';
  if (suffix === 'quantized') return 'q8';
  return /^(q\d(f16)?|u?int\d|[bf]p?16|bnb4)$/.test(suffix) ? suffix : 'fp32';
}

/** One ONNX file for each precision. The usual names come before any other. */
export function onnxWeights(paths: readonly string[]): WeightFiles[] {
  const graphs = paths.filter(
    (path) => /^(onnx\/)?[^/]+\.onnx$/.test(path) && !/with_past|embed_tokens|encoder/.test(path),
  );
  const ranked = new Set([...ONNX_PATHS.filter((path) => graphs.includes(path)), ...graphs.sort()]);
  const byDtype = new Map<string, WeightFiles>();
  for (const graph of ranked) {
    const dtype = dtypeOf(graph);
    const data = paths.filter((path) => path.startsWith(graph) && /^[._]data(_\d+)?$/.test(path.slice(graph.length)));
    if (!byDtype.has(dtype)) byDtype.set(dtype, { dtype, format: 'onnx', paths: [graph, ...data.sort()] });
  }
  return [...byDtype.values()];
}

export function noWeights(name: string, paths: readonly string[]): UserError {
  const has = (pattern: RegExp): boolean => paths.some((path) => pattern.test(path));
  if (has(/^checkpoint-\d+\//)) return new UserError(`${name} holds checkpoints but no model of its own. Choose one.`);
  if (has(/^(pytorch_model|adapter_model).*\.bin$|^[^/]+\.pth?$/)) {
    return new UserError(
      `${name} has its weights only as a PyTorch pickle, which cannot be read here. Load it in transformers and call save_pretrained(), which writes safetensors.`,
    );
  }
  if (has(/\.gguf$/)) {
    return new UserError(
      `${name} has only GGUF files, which cannot be read here. Choose the model that they were made from, or an ONNX export of it.`,
    );
  }
  return new UserError(
    `${name} has no model.safetensors and no ONNX file. Choose the folder that holds config.json and the weights.`,
  );
}

/** `offered` has safetensors first, so the exact weights win unless something else is asked for. */
export function chooseWeights(
  name: string,
  offered: readonly WeightFiles[],
  { dtype, engine }: { dtype?: string; engine?: Settings['engine'] },
): WeightFiles {
  const withDtype = (wanted: string): WeightFiles[] => offered.filter((weights) => weights.dtype === wanted);
  const dtypes = [...new Set(offered.map((weights) => weights.dtype))].join(', ');
  if (!dtype) {
    const chosen = withDtype('fp32')[0] ?? (offered.length === 1 ? offered[0] : undefined);
    if (chosen) return chosen;
    throw new UserError(`${name} has no full-precision weights. Choose a precision (dtype) from: ${dtypes}.`);
  }
  const matching = withDtype(dtype);
  const chosen = engine === 'plain' ? matching.at(-1) : matching[0];
  if (!chosen) throw new UserError(`${name} has no ${dtype} file. Choose a precision (dtype) from: ${dtypes}.`);
  return chosen;
}
