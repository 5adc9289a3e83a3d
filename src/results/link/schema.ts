import * as v from 'valibot';
import { RecipeSchema } from '../../core/recipe';
import { MetricSchema } from '../../core/task';

const Finite = v.pipe(v.number(), v.finite());
const Count = v.pipe(v.number(), v.integer(), v.minValue(0));
const interval = { value: Finite, low: Finite, high: Finite };

/** Empty lists are left out of a link. */
function list<T extends v.GenericSchema>(entry: T): v.OptionalSchema<v.ArraySchema<T, undefined>, () => []> {
  return v.optional(v.array(entry), (): [] => []);
}

/** Rounded as it is shown. Proportions run from 0 to 1, averages' too. */
const ScoreSchema = v.object({ ...interval, chance: v.optional(Finite) });

const TaskSchema = v.object({
  id: v.string(),
  title: v.string(),
  protocol: v.string(),
  metric: v.string(),
  kind: MetricSchema.entries.kind,
  version: Count,
  n: Count,
  score: v.optional(ScoreSchema),
  labels: list(v.string()),
  notices: list(v.string()),
  items: v.optional(
    v.object({
      /** The start of the data's digest. */
      data: v.string(),
      /** One bit an item in the benchmark's order, set for full marks. Read them with `marksOf`. */
      bits: v.pipe(v.string(), v.regex(/^([\w-]{4})*([\w-]{2,3})?$/)),
      /** Positions of items that failed or are pending. */
      unscored: list(Count),
    }),
  ),
});

const RunSchema = v.object({
  name: v.string(),
  /** Pinned to the revision and the items that ran. A folder as its source means private weights. */
  recipe: v.optional(RecipeSchema),
  dtype: v.optional(v.string()),
  device: v.optional(v.string()),
  /** The first is the headline. */
  averages: list(v.object({ label: v.string(), n: Count, score: ScoreSchema, labels: list(v.string()) })),
  tasks: list(TaskSchema),
  /** Titles of the tasks that could not run. */
  unavailable: list(v.string()),
});

const DifferenceSchema = v.object({
  label: v.string(),
  kind: v.picklist(['proportion', 'loss']),
  n: Count,
  a: Finite,
  b: Finite,
  difference: v.object(interval),
  p: Finite,
  winner: v.optional(v.picklist(['a', 'b'])),
  moreItems: v.optional(Finite),
  beyondSplit: v.optional(v.boolean()),
});

/** A `Comparison` without its flipped items. `writeVerdict` gives its sentence. */
const ComparisonSchema = v.object({
  names: v.object({ a: v.string(), b: v.string() }),
  headline: DifferenceSchema,
  averages: list(DifferenceSchema),
  bitsPerByte: v.optional(DifferenceSchema),
  tasks: list(DifferenceSchema),
  protocolsDiffer: v.boolean(),
  sequential: v.boolean(),
  warnings: list(v.string()),
});

export const SharedSchema = v.variant('kind', [
  v.object({ kind: v.literal('result'), run: RunSchema }),
  v.object({ kind: v.literal('comparison'), comparison: ComparisonSchema, runs: list(RunSchema) }),
  v.object({ kind: v.literal('recipe'), recipe: RecipeSchema }),
]);

export type SharedScore = v.InferOutput<typeof ScoreSchema>;
export type SharedTask = v.InferOutput<typeof TaskSchema>;
export type SharedRun = v.InferOutput<typeof RunSchema>;
export type SharedComparison = v.InferOutput<typeof ComparisonSchema>;
export type Shared = v.InferOutput<typeof SharedSchema>;
