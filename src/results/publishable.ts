import type { RuntimeInfo } from '../core/model';
import type { ModelSource, Recipe } from '../core/recipe';
import type { Sample } from '../core/sample';
import type { Result, TaskResult } from './schema';

/** What may leave this device. Every export and link starts here. */
export function publishable(result: Result): Result {
  const tasks = Object.entries(result.tasks).map(([id, task]) => [id, publishableTask(task)] as const);
  const unavailable = Object.entries(result.unavailable).map(
    ([id, { title, reason }]) => [id, { title, reason: withoutPlaces(reason) }] as const,
  );
  return {
    ...result,
    ...(result.name !== undefined && { name: lastNameOfPath(result.name) }),
    ...(result.model && { model: { ...result.model, name: lastNameOfPath(result.model.name) } }),
    ...(result.runtime && { runtime: publishableRuntime(result.runtime) }),
    ...(result.recipe && { recipe: publishableRecipe(result.recipe) }),
    unavailable: Object.fromEntries(unavailable),
    tasks: Object.fromEntries(tasks),
  };
}

export function publishableRecipe(recipe: Recipe): Recipe {
  const { source, tokenizer, base } = recipe.model;
  const model = {
    ...recipe.model,
    source: withoutFolders(source),
    ...(tokenizer && { tokenizer: withoutFolders(tokenizer) }),
    ...(base && { base: withoutFolders(base) }),
  };
  return { ...recipe, model, tasks: recipe.tasks.map(lastNameOfPath) };
}

function withoutFolders(source: ModelSource): ModelSource {
  return source.kind === 'folder' ? { ...source, id: lastNameOfPath(source.id) } : source;
}

/** Shortens what is plainly a path. Names such as `run-7/checkpoint-500` and task ids stay as they are. */
export function lastNameOfPath(name: string): string {
  if (!/^([/\\~]|\.\.?[/\\]|[a-z]:[/\\])/i.test(name)) return name;
  return name.split(/[/\\]/).findLast(Boolean) ?? '';
}

/** A failure's message may name a mirror's address or a local file. The Hub's pages are public. */
function withoutPlaces(message: string): string {
  return message
    .replace(/\b(?:https?|file):\/\/(?!huggingface\.co\/)[^\s"'<>]*[^\s"'<>.,;:)]/gi, '[address]')
    .replace(/(?<=^|[\s("'])(?:[a-z]:\\|~?\/)[^\s"']*[^\s"'.,;:)]/gi, lastNameOfPath);
}

function publishableTask(task: TaskResult): TaskResult {
  return { ...task, samples: task.samples.map(task.info.benchmark.confidential ? idAndScores : publishableSample) };
}

function publishableSample(sample: Sample): Sample {
  return sample.outcome === 'failed' && sample.detail ? { ...sample, detail: withoutPlaces(sample.detail) } : sample;
}

function publishableRuntime(runtime: RuntimeInfo): RuntimeInfo {
  return { ...runtime, check: { ...runtime.check, fallbacks: runtime.check.fallbacks.map(withoutPlaces) } };
}

/** Lists what stays, so that a field added to samples later is withheld until someone decides otherwise. */
export function idAndScores({ id, subject, outcome, score, metrics, weights, chance, changes }: Sample): Sample {
  return { id, subject, outcome, score, metrics, weights, chance, changes };
}
