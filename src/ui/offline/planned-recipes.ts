import type { Recipe } from '../../core/recipe';
import type { Job } from '../live/live-run.svelte';

/** One recipe for each of a job's models. */
export function recipesOf({ recipe, queued = [] }: Job): Recipe[] {
  return [recipe.model, ...queued].map((model) => ({ ...recipe, model }));
}
