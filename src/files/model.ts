import { UserError } from '../core/errors';
import type { JsonObject, ModelFiles, OnnxWeights, SafetensorsWeights } from '../core/model-files';
import type { ModelChoice, ModelSource, Settings } from '../core/recipe';
import { Downloader } from './download';
import { findFolder, stepOf, TOKENIZER_FILES } from './folder';
import { isHubId } from './hub-id';
import { missingFile, openRepository, type Repository, type RepositoryContext } from './repository';
import type { FileAccess, FileOptions, StoredFile } from './types';
import { flawOf, LARGEST_JSON_BYTES } from './verify';
import {
  ADAPTER_FILES,
  chooseWeights,
  noWeights,
  onnxWeights,
  SHARD_INDEX,
  shardsIn,
  unindexedShards,
  type WeightFiles,
} from './weights';

/** One file of a model. */
export type Part = readonly [repository: Repository, path: string];

/** Which repository holds what. They are one, but for an adapter or a borrowed tokenizer. */
export interface ModelLayout {
  own: Repository;
  base: Repository;
  tokenizer: Repository;
  adapterConfig?: JsonObject;
  offered: WeightFiles[];
}

const flawed = ([{ name }, path]: Part, flaw: string): UserError =>
  new UserError(`${path} in ${name} ${flaw}. Copy or save it again.`);

async function parseJson(part: Part, blob: Blob): Promise<JsonObject> {
  let value: unknown;
  try {
    if (blob.size <= LARGEST_JSON_BYTES) value = JSON.parse(await blob.text());
  } catch {
    throw flawed(part, (await flawOf(part[1], blob)) ?? 'cannot be read');
  }
  if (typeof value !== 'object' || value === null || Array.isArray(value)) throw flawed(part, 'is not a settings file');
  return value as JsonObject;
}

const readJson = async (repository: Repository, path: string): Promise<JsonObject> =>
  parseJson([repository, path], (await repository.read(path)).blob);

/** The base model that an adapter's config names: a Hub id, or a path on the machine that trained it. */
function baseOf(name: string, config: JsonObject, { folders = [] }: FileAccess): ModelSource {
  const { base_model_name_or_path: id, revision } = config;
  if (typeof id === 'string') {
    if (isHubId(id)) return { kind: 'hub', id, ...(typeof revision === 'string' && { revision }) };
    const folder = findFolder(folders, id.replace(/[\\/]+$/, '').replace(/^.*[\\/]/, ''));
    if (folder && folder.name !== name) return { kind: 'folder', id: folder.name };
  }
  throw new UserError(
    `${name} is a LoRA adapter whose base model is not on the Hub. Give the base model too (--base).`,
  );
}

async function offeredBy(repository: Repository): Promise<WeightFiles[]> {
  const paths = [...repository.sizes.keys()];
  const indexed = paths.includes(SHARD_INDEX) && !paths.includes('model.safetensors');
  const shards = indexed ? shardsIn(await readJson(repository, SHARD_INDEX)) : unindexedShards(paths);
  const exact: WeightFiles[] = shards.length > 0 ? [{ dtype: 'fp32', format: 'safetensors', paths: shards }] : [];
  const offered = [...exact, ...onnxWeights(paths)];
  if (offered.length === 0) throw noWeights(repository.name, paths);
  return offered;
}

export async function layoutOf(choice: ModelChoice, context: RepositoryContext): Promise<ModelLayout> {
  const own = await openRepository(choice.source, context);
  // A folder that has full weights beside an adapter is read as transformers reads it: by the full weights.
  const hasFullWeights = own.sizes.has('model.safetensors') || own.sizes.has(SHARD_INDEX);
  const isAdapter = own.sizes.has(ADAPTER_FILES.config) && !hasFullWeights;
  if (isAdapter && !own.sizes.has(ADAPTER_FILES.weights)) {
    throw own.sizes.has('adapter_model.bin')
      ? noWeights(own.name, [...own.sizes.keys()])
      : missingFile(own.name, ADAPTER_FILES.weights);
  }
  const adapterConfig = isAdapter ? await readJson(own, ADAPTER_FILES.config) : undefined;
  const baseSource = adapterConfig && (choice.base ?? baseOf(own.name, adapterConfig, context.access));
  const base = baseSource ? await openRepository(baseSource, context) : own;

  const offered = (await offeredBy(base)).filter(({ format }) => !isAdapter || format === 'safetensors');
  if (offered.length === 0) {
    throw new UserError(`An adapter is merged onto safetensors, and ${base.name} has none. Give another base model.`);
  }
  const lender = choice.tokenizer && (await openRepository(choice.tokenizer, context));
  const tokenizer = lender ?? (own.sizes.has('tokenizer.json') ? own : base);
  return { own, base, tokenizer, adapterConfig, offered };
}

/** Every file that running these weights reads: first the small ones, then the weights. */
export function partsOf({ own, base, tokenizer, adapterConfig }: ModelLayout, weights: WeightFiles): Part[] {
  const present = (repository: Repository, paths: readonly string[]): Part[] =>
    paths.filter((path) => repository.sizes.has(path)).map((path) => [repository, path]);
  return [
    ...present(base, ['config.json', 'generation_config.json']),
    ...present(tokenizer, TOKENIZER_FILES),
    ...present(own, adapterConfig ? Object.values(ADAPTER_FILES) : []),
    ...present(base, weights.format === 'safetensors' && weights.paths.length > 1 ? [SHARD_INDEX] : []),
    ...weights.paths.map((path): Part => [base, path]),
  ];
}

export interface ModelOptions extends FileOptions {
  /** With `plain`, `fp32` means a shipped ONNX file where there is one. */
  engine?: Settings['engine'];
}

export const contextOf = (access: FileAccess, options: FileOptions, refresh: boolean): RepositoryContext => ({
  access,
  downloader: new Downloader({ ...options, token: access.token }),
  refresh,
});

/** Chooses the weights, and makes sure that nothing is missing before anything large is fetched. */
export function planModel(layout: ModelLayout, wanted: Parameters<typeof chooseWeights>[2]): WeightFiles {
  const { own, base, tokenizer, offered } = layout;
  const weights = chooseWeights(own.name, offered, wanted);
  const missing = ['config.json', ...weights.paths].find((path) => !base.sizes.has(path));
  if (missing) throw missingFile(base.name, missing);
  if (!tokenizer.sizes.has('tokenizer.json')) {
    throw new UserError(
      `${tokenizer.name} has no tokenizer.json. Take the tokenizer from another folder or Hub model (--tokenizer), or save it with a fast tokenizer's save_pretrained().`,
    );
  }
  return weights;
}

/** The files read so far, by path. A model's parts never share a path, though they come from several repositories. */
class OpenedFiles {
  private readonly files = new Map<string, StoredFile & { part: Part; digest?: Promise<string> }>();

  constructor(private readonly sha256: (blob: Blob) => Promise<string>) {}

  async open(part: Part): Promise<Blob> {
    const [repository, path] = part;
    const file = this.files.get(path) ?? { ...(await repository.read(path)), part };
    const flaw = /\.(json|jinja)$/.test(path) ? undefined : await flawOf(path, file.blob);
    if (flaw) throw flawed(part, flaw);
    this.files.set(path, file);
    return file.blob;
  }

  async text(path: string): Promise<string | undefined> {
    return this.files.get(path)?.blob.text();
  }

  async json(path: string): Promise<JsonObject> {
    const file = this.files.get(path);
    return file ? parseJson(file.part, file.blob) : {};
  }

  async digests(): Promise<Record<string, string>> {
    const digests: Record<string, string> = {};
    for (const [path, file] of [...this.files].sort(([a], [b]) => (a < b ? -1 : 1))) {
      digests[path] = file.sha256 ?? (await (file.digest ??= this.sha256(file.blob)));
    }
    return digests;
  }
}

async function tokenizerConfigIn(files: OpenedFiles): Promise<JsonObject> {
  const config = await files.json('tokenizer_config.json');
  // As in transformers, this older file has the last word, unless the config is new enough to hold everything.
  for (const [name, token] of Object.entries(await files.json('special_tokens_map.json'))) {
    if (!config[name] || !('added_tokens_decoder' in config)) config[name] = token;
  }
  const template =
    (await files.text('chat_template.jinja')) ??
    config.chat_template ??
    (await files.json('chat_template.json')).chat_template;
  return template ? { ...config, chat_template: template } : config;
}

/** Gets a model's files. One that is cached opens without any request. */
export async function openModel(
  choice: ModelChoice,
  access: FileAccess,
  options: ModelOptions = {},
): Promise<ModelFiles> {
  const context = contextOf(access, options, false);
  const layout = await layoutOf(choice, context);
  const { own, base, adapterConfig } = layout;
  const chosen = planModel(layout, { dtype: choice.dtype, engine: options.engine });
  const files = new OpenedFiles(context.downloader.store.sha256);
  // A wrong token or a login page shows on the first small file, before any large download has begun.
  await files.open([base, 'config.json']);
  const config = await files.json('config.json');
  await Promise.all(partsOf(layout, chosen).map((part) => files.open(part)));

  async function safetensors(): Promise<SafetensorsWeights> {
    const shards = await Promise.all(chosen.paths.map((path) => files.open([base, path])));
    const adapter = adapterConfig && { config: adapterConfig, weights: await files.open([own, ADAPTER_FILES.weights]) };
    return { format: 'safetensors', shards, adapter };
  }

  async function onnx(): Promise<OnnxWeights> {
    const [path] = chosen.paths;
    const beside = (location: string): string => path.replace(/[^/]*$/, () => location.replace(/^\.\//, ''));
    const graph = await files.open([base, path]);
    return { format: 'onnx', path, graph, readData: (location) => files.open([base, beside(location)]) };
  }

  return {
    name: own.name,
    revision: own.revision,
    step: stepOf(own.name),
    dtype: chosen.dtype,
    weights: await (chosen.format === 'onnx' ? onnx() : safetensors()),
    config,
    generationConfig: await files.json('generation_config.json'),
    tokenizer: await files.json('tokenizer.json'),
    tokenizerConfig: await tokenizerConfigIn(files),
    digests: () => files.digests(),
  };
}

export interface Precision {
  /** What a `ModelChoice` asks for. Safetensors are `fp32`, in which they are computed. */
  dtype: string;
  format: WeightFiles['format'];
  /** The weights alone. */
  weightBytes: number;
  /** With the tokenizer and configs. */
  downloadBytes: number;
  /** The part of that which is not on this device yet. */
  missingBytes: number;
}

export interface ModelDescription {
  name: string;
  /** The commit, to pin in the recipe. */
  revision?: string;
  licence?: string;
  parameters?: number;
  config: JsonObject;
  /** The exact weights come first, where there are any. */
  precisions: Precision[];
  /** If false, the choice needs a `tokenizer`. */
  hasTokenizer: boolean;
  /** The model that an adapter is merged onto. */
  base?: string;
}

/** What a model offers, without fetching any weights. It also learns of a newer commit, which `openModel` never asks. */
export async function describeModel(
  choice: ModelChoice,
  access: FileAccess,
  options: FileOptions = {},
): Promise<ModelDescription> {
  const layout = await layoutOf(choice, contextOf(access, options, true));
  const { own, base, tokenizer, offered } = layout;
  const bytesIn = (parts: Part[]): number => parts.reduce((sum, [{ sizes }, path]) => sum + (sizes.get(path) ?? 0), 0);
  const config = await readJson(base, 'config.json');

  async function precisionOf(weights: WeightFiles): Promise<Precision> {
    const parts = partsOf(layout, weights).filter(([{ sizes }, path]) => sizes.has(path));
    const local = await Promise.all(parts.map(([repository, path]) => repository.isLocal(path)));
    return {
      dtype: weights.dtype,
      format: weights.format,
      weightBytes: bytesIn(weights.paths.map((path) => [base, path])),
      downloadBytes: bytesIn(parts),
      missingBytes: bytesIn(parts.filter((_, index) => !local[index])),
    };
  }

  const distinct = offered.filter((weights) => weights === offered.find(({ dtype }) => dtype === weights.dtype));
  return {
    name: own.name,
    revision: own.revision,
    licence: own.licence,
    parameters: base.parameters,
    config,
    precisions: await Promise.all(distinct.map(precisionOf)),
    hasTokenizer: tokenizer.sizes.has('tokenizer.json'),
    base: base === own ? undefined : base.name,
  };
}
