import * as v from 'valibot';

const Count = v.pipe(v.number(), v.integer(), v.minValue(1));

/** A folder is known by its name alone, so that no local path can reach an export or a link. */
export const ModelSourceSchema = v.variant('kind', [
  v.object({ kind: v.literal('hub'), id: v.string(), revision: v.optional(v.string()) }),
  v.object({ kind: v.literal('folder'), id: v.string() }),
]);

export const ModelChoiceSchema = v.object({
  source: ModelSourceSchema,
  /** Picks a shipped file, such as `q4`. Without it the exact weights run. */
  dtype: v.optional(v.string()),
  /** For checkpoints saved without a tokenizer. */
  tokenizer: v.optional(ModelSourceSchema),
  /** For a LoRA adapter, in place of the base model that its config names. */
  base: v.optional(ModelSourceSchema),
});

/** Which items run. With nothing but a seed, whole splits do. */
export const SubsetSchema = v.object({
  seed: v.optional(v.pipe(v.number(), v.integer()), 0),
  /** Items a task, from the start of its order. */
  limit: v.optional(Count),
  /** A limit for each task id, which overrides `limit`: how one run repeats the items of a timed one. */
  limits: v.optional(v.record(v.string(), Count)),
  ids: v.optional(v.array(v.string())),
  /** Scoring time for all tasks together. */
  seconds: v.optional(v.pipe(v.number(), v.gtValue(0))),
  /** The items were to end when a comparison had a winner, so only a sequential test of them is valid. */
  untilDecided: v.optional(v.boolean()),
  /** `index` counts from 1. */
  shard: v.optional(v.object({ index: Count, count: Count })),
});

export const SettingsSchema = v.object({
  device: v.optional(v.picklist(['auto', 'webgpu', 'wasm']), 'auto'),
  engine: v.optional(v.picklist(['packed', 'plain']), 'packed'),
  /** Replaces each protocol's own cap, and is then labelled on the score. */
  maxNewTokens: v.optional(Count),
  /** Whether a chat template that offers reasoning turns it on. */
  thinking: v.optional(v.boolean(), false),
  /** What a chat template that prints today's date is told. */
  date: v.optional(v.pipe(v.string(), v.isoDate()), '2025-01-01'),
});

export const RecipeSchema = v.object({
  model: ModelChoiceSchema,
  /** Task ids and suite ids. */
  tasks: v.pipe(v.array(v.string()), v.nonEmpty()),
  subset: v.optional(SubsetSchema, {}),
  settings: v.optional(SettingsSchema, {}),
});

export type ModelSource = v.InferOutput<typeof ModelSourceSchema>;
export type ModelChoice = v.InferOutput<typeof ModelChoiceSchema>;
export type Subset = v.InferOutput<typeof SubsetSchema>;
export type Settings = v.InferOutput<typeof SettingsSchema>;
export type Recipe = v.InferOutput<typeof RecipeSchema>;
