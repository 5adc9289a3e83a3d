import { UserError } from '../core/errors';
import type { ModelChoice } from '../core/recipe';
import { DEFAULT_MODEL, listCheckpoints, type Checkpoint, type Folder } from '../files';
import type { Sources } from './sources';
import { say } from './terminal';

export interface ModelOptions {
  model?: string;
  dtype?: string;
  tokenizer?: string;
  base?: string;
  checkpoints?: string[];
}

function pickCheckpoints(folder: Folder, wanted: readonly string[] | undefined): Checkpoint[] {
  const all = listCheckpoints(folder);
  const nameOf = ({ step }: Checkpoint): string => String(step ?? 'final');
  const names = all.map(nameOf).join(', ');
  if (!wanted) {
    if (all.length > 1) say(`${folder.name} holds ${names}. The last one runs; --checkpoints chooses others.`);
    return all.slice(-1);
  }
  if (wanted.includes('all')) return all;
  return [...new Set(wanted)].map((name) => {
    const found = all.find((checkpoint) => nameOf(checkpoint) === name.replace(/^checkpoint-/, ''));
    if (!found) throw new UserError(`${folder.name} has no checkpoint ${name}. Choose from: ${names}, all.`);
    return found;
  });
}

/** The models that the options name: one, or several checkpoints of a Trainer folder. */
export async function readModels(options: ModelOptions, sources: Sources): Promise<ModelChoice[]> {
  const models = await choicesOf(options, sources);
  if (options.base === undefined) return models;
  for (const model of models) if (await sources.isAdapter(model)) return models;
  throw new UserError(`--base is for a LoRA adapter, and ${models[0].source.id} has full weights. Leave it out.`);
}

async function choicesOf(options: ModelOptions, sources: Sources): Promise<ModelChoice[]> {
  const { source, folder } =
    options.model === undefined ? { source: DEFAULT_MODEL.source } : await sources.sourceOf(options.model);
  const tokenizer = options.tokenizer === undefined ? undefined : (await sources.sourceOf(options.tokenizer)).source;
  const base = options.base === undefined ? undefined : (await sources.sourceOf(options.base)).source;
  const common = { dtype: options.dtype, tokenizer };
  if (!folder) {
    if (options.checkpoints) throw new UserError('--checkpoints needs --model to be a Trainer folder.');
    return [{ ...common, source, base }];
  }

  const models: ModelChoice[] = [];
  for (const checkpoint of pickCheckpoints(folder, options.checkpoints)) {
    const id = checkpoint.folder.name;
    models.push({
      ...common,
      source: { kind: 'folder', id },
      base: base ?? (await sources.localBaseOf(checkpoint.folder)),
    });
  }
  return models;
}
