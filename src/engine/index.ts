import { devDependencies } from '../../package.json';
import { findAdapter, isSoftware } from '../core/adapter';
import type { ModelFiles } from '../core/model-files';
import { estimateParameters } from '../core/model-shape';
import type { Settings } from '../core/recipe';
import { canUseThreads } from '../core/threads';
import { deviceMemoryBytes } from '../files/memory-estimate';
import { openApart } from './apart';
import { openChecked, PROBE, scoreTogether, type CheckedModel, type CheckPlan, type Reference } from './check';
import { describeDecoder, openPacked } from './open-packed';
import { blameMissingRuntime } from './runtime/binaries';
import { adapterName, noWebGpu } from './runtime/gpu';
import { chatFormat } from './text/chat';
import { toSequences } from './text/sequences';
import { TextModel } from './text/text-model';
import { ModelTokenizer } from './text/tokenizer';
import type { Path, PathOptions, Sequence, TokenModel } from './token-model';
import type { LoadedModel, LoadOptions } from './types';

const VERSIONS = {
  'onnxruntime-web': devDependencies['onnxruntime-web'],
  '@huggingface/transformers': devDependencies['@huggingface/transformers'],
};
/** More threads than this slow a small model down: its products are too small to share out. */
const MAX_THREADS = 16;
const PROBE_WINDOW = 64;

/** A software adapter is slower than WASM, so it is used only when WebGPU is asked for by name. */
async function chooseAdapter(device: Settings['device']): Promise<string | undefined> {
  const adapter = device === 'wasm' ? undefined : await findAdapter();
  if (device === 'webgpu' && !adapter) throw noWebGpu();
  return adapter && (device === 'webgpu' || !isSoftware(adapter)) ? adapterName(adapter) : undefined;
}

/** From the fastest to the most trusted. */
function candidatePaths({ weights }: ModelFiles, engine: Settings['engine'], hasAdapter: boolean): Path[] {
  const plain: Path['graph'][] = weights.format === 'onnx' ? ['shipped', 'single'] : ['single'];
  const graphs: Path['graph'][] = engine === 'packed' ? ['packed', plain[0]] : plain;
  const devices: Path['device'][] = hasAdapter ? ['webgpu', 'wasm'] : ['wasm'];
  return devices.flatMap((device) => graphs.map((graph) => ({ device, graph })));
}

/** Scores the probe on WASM, in a worker that ends at once. A path that cannot load there is passed over. */
function references(files: ModelFiles, probe: Sequence[], options: PathOptions): CheckPlan['reference'] {
  const known = new Map<Path['graph'], Promise<Reference | undefined>>();
  const score = async (path: Path): Promise<Reference> => {
    // Chromium takes two seconds to end a waiting thread, and the model would load beside its memory.
    const model = await openApart(files, path, { ...options, threads: 1 }, false);
    return { path, loglikelihoods: await scoreTogether(model, probe).finally(() => model.dispose()) };
  };
  return async (candidate) => {
    // fp32 weights, twice over while they load.
    if (8 * estimateParameters(files.config) > deviceMemoryBytes()) return undefined;
    const onGpu = candidate.device === 'webgpu';
    const graphs: Path['graph'][] = onGpu ? ['single'] : [];
    if (files.weights.format === 'onnx' && (onGpu || candidate.graph === 'packed')) graphs.unshift('shipped');
    for (const graph of graphs) {
      const scoring = known.get(graph) ?? score({ device: 'wasm', graph }).catch(() => undefined);
      known.set(graph, scoring);
      const reference = await scoring;
      if (reference) return reference;
    }
    return undefined;
  };
}

export async function loadModel(files: ModelFiles, options: LoadOptions): Promise<LoadedModel> {
  const { settings, checks, onStage, onCall, batchScale = 1 } = options;
  onStage?.('building');
  const tokenizer = new ModelTokenizer(files);
  // A file's name gives its precision, except that exporters call any graph `model.onnx`.
  const dtypeOf = ({ facts }: TokenModel): string => (files.dtype === 'fp32' && facts.precision) || files.dtype;
  const adapter = await chooseAdapter(settings.device);
  const threads = canUseThreads() ? (options.threads ?? Math.min(MAX_THREADS, navigator.hardwareConcurrency)) : 1;
  const pathOptions = { threads, batchScale, onCall };
  const open = async (path: Path): Promise<TokenModel> =>
    (path.graph === 'shipped'
      ? openApart(files, path, pathOptions, true)
      : openPacked(await describeDecoder(files), path, pathOptions)
    ).catch((error: unknown) => blameMissingRuntime(path, error));

  const paths = candidatePaths(files, settings.engine, adapter !== undefined);
  const identity = [await files.digests(), adapter, navigator.userAgent, VERSIONS, settings.engine];
  const keyOf = (path: Path): string => JSON.stringify([...identity, path]);
  const openRemembered = async (): Promise<CheckedModel | undefined> => {
    for (const path of paths) {
      const check = await checks?.get(keyOf(path));
      if (check) return { model: await open(path), path, check, settled: false };
    }
    return undefined;
  };
  const openAndCheck = (): Promise<CheckedModel> => {
    onStage?.('checking');
    const probe = toSequences(PROBE, tokenizer, PROBE_WINDOW);
    const isExact = (model: TokenModel): boolean => dtypeOf(model) === 'fp32';
    return openChecked(paths, { probe, isExact, open, reference: references(files, probe, pathOptions) });
  };
  const { model, path, check, settled } = (await openRemembered()) ?? (await openAndCheck());
  if (settled) await checks?.set(keyOf(path), check);

  const { name, revision, step, config, weights } = files;
  return Object.assign(new TextModel(model, tokenizer, chatFormat(files.tokenizerConfig, settings)), {
    info: {
      name,
      revision,
      step,
      dtype: dtypeOf(model),
      format: weights.format,
      architecture: String(config.model_type),
      parameters: model.facts.parameters,
      window: model.window,
      addsBos: tokenizer.opening.length > 0,
      files: await files.digests(),
    },
    runtime: {
      device: path.device,
      engine: path.graph === 'packed' ? ('packed' as const) : ('plain' as const),
      ...(path.device === 'webgpu' ? { adapter } : { threads }),
      versions: VERSIONS,
      check,
    },
    cancel: (reason: Error) => model.cancel(reason),
    dispose: () => model.dispose(),
  });
}
