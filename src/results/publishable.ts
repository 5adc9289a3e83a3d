import type { RuntimeInfo } from '../core/model';
import type { ModelSource, Recipe } from '../core/recipe';
import type { Sample } from '../core/sample';
import type { Average, Result, TaskResult } from './schema';

/** A failure's own message may name a mirror or a local file in any wording, so none of it leaves the device. */
const COULD_NOT_RUN = 'Its data could not be had, or none of its items could be scored.';

/** What may leave this device. Every export and link starts here. */
export function publishable(result: Result): Result {
  return {
    ...result,
    ...(result.name !== undefined && { name: lastNameOfPath(result.name) }),
    ...(result.model && { model: { ...result.model, name: lastNameOfPath(result.model.name) } }),
    ...(result.runtime && { runtime: publishableRuntime(result.runtime) }),
    ...(result.recipe && { recipe: publishableRecipe(result.recipe) }),
    suites: publishableSuites(result),
    unavailable: mapValues(result.unavailable, ({ title }) => ({ title, reason: COULD_NOT_RUN })),
    tasks: mapValues(result.tasks, publishableTask),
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

/** An average repeats why its missing tasks could not run. */
function publishableSuites({ suites, unavailable }: Result): Result['suites'] {
  const reasonOf = (reason: string, id: string): string => (Object.hasOwn(unavailable, id) ? COULD_NOT_RUN : reason);
  const publish = (average: Average): Average => ({ ...average, missing: mapValues(average.missing, reasonOf) });
  return mapValues(suites, (averages) => mapValues(averages, publish));
}

function mapValues<Value>(
  record: Record<string, Value>,
  change: (value: Value, key: string) => Value,
): Record<string, Value> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}

function publishableTask(task: TaskResult): TaskResult {
  return {
    ...task,
    samples: task.samples.map((sample) => publishableSample(sample, task.info.benchmark.confidential)),
  };
}

export function publishableSample(sample: Sample, confidential = false): Sample {
  if (confidential) return idAndScores(sample);
  return sample.outcome === 'failed' ? { ...sample, detail: undefined } : sample;
}

/** A fallback reads "Gave up <what>: <the failure's message>". */
function publishableRuntime(runtime: RuntimeInfo): RuntimeInfo {
  const fallbacks = runtime.check.fallbacks.map((fallback) => fallback.replace(/:.*/s, '.'));
  return { ...runtime, check: { ...runtime.check, fallbacks } };
}

/** Lists what stays, so that a field added to samples later is withheld until someone decides otherwise. */
function idAndScores({ id, subject, outcome, score, metrics, weights, chance, changes }: Sample): Sample {
  return { id, subject, outcome, score, metrics, weights, chance, changes };
}
