import * as v from 'valibot';
import { ModelInfoSchema, RuntimeInfoSchema } from '../core/model';
import { RecipeSchema } from '../core/recipe';
import { SampleSchema } from '../core/sample';
import { MetricSchema } from '../core/task';

export const RESULT_FORMAT = 'pocket-eval/result';
export const RESULT_VERSION = 1;

const Finite = v.pipe(v.number(), v.finite());
const Count = v.pipe(v.number(), v.integer(), v.minValue(0));
const Texts = v.array(v.string());
const interval = { value: Finite, low: Finite, high: Finite };

/** The rows that a task ran on. */
const DataInfoSchema = v.object({
  /** Equal digests mean equal rows. Absent in an import that does not have the whole split. */
  digest: v.optional(v.string()),
  rows: Count,
  /** Items of each subject in the whole split. Empty if the benchmark has no subjects. */
  subjectSizes: v.record(v.string(), v.pipe(Count, v.minValue(1))),
});

/** All that is needed to turn samples into scores, so that no reader of a result needs the task's code. */
const TaskInfoSchema = v.object({
  title: v.string(),
  version: Count,
  kind: v.picklist(['choice', 'generation', 'episode']),
  protocol: v.string(),
  shots: v.optional(Count),
  /** The first is the headline. */
  metrics: v.tupleWithRest([MetricSchema], MetricSchema),
  average: v.picklist(['micro', 'macro']),
  approximate: v.optional(v.string()),
  /** What the task said of itself before its first item. */
  labels: Texts,
  benchmark: v.object({
    id: v.string(),
    split: v.string(),
    expectedRows: Count,
    licence: v.string(),
    citation: v.string(),
    confidential: v.optional(v.boolean()),
  }),
  data: DataInfoSchema,
});

/** The headline, with its 95% interval. A proportion runs from 0 to 1. */
const ScoreSchema = v.object({ metric: v.string(), ...interval, chance: v.optional(Finite) });

const TaskResultSchema = v.object({
  /** Samples of every outcome. */
  n: Count,
  /** Scoring alone, without download and load. */
  seconds: v.pipe(Finite, v.minValue(0)),
  /** Absent while any item is pending, or if none was scored. */
  score: v.optional(ScoreSchema),
  metrics: v.record(v.string(), v.object({ value: Finite, low: v.optional(Finite), high: v.optional(Finite) })),
  subjects: v.record(v.string(), v.object({ n: Count, ...interval, chance: v.optional(Finite) })),
  outcomes: v.object({ answered: Count, unparsed: Count, 'cut-short': Count, failed: Count, pending: Count }),
  /** The protocol in a few words. It names the shots only if no sample departed from it. */
  protocol: v.string(),
  /** Short qualifiers, to be shown wherever the score is. */
  labels: Texts,
  /** Sentences on why the score may mislead. */
  notices: Texts,
  /** Whether the score may be set beside a published one. */
  comparable: v.boolean(),
  info: TaskInfoSchema,
  /** In the benchmark's order. */
  samples: v.array(SampleSchema),
});

/** In percent. */
const AverageSchema = v.object({
  ...interval,
  chance: v.optional(Finite),
  /** The average's name in its suite, which is also its key if it is complete. */
  name: v.string(),
  /** Such as "Average-English", or "Average-English: mean of 8 of 9". */
  label: v.string(),
  tasks: Texts,
  /** Why each of the average's other tasks is left out, by task id. */
  missing: v.record(v.string(), v.string()),
  labels: Texts,
  comparable: v.boolean(),
});

const SuiteInfoSchema = v.object({
  title: v.string(),
  averages: v.array(v.object({ name: v.string(), label: v.string(), tasks: Texts })),
});

export const ResultSchema = v.object({
  format: v.literal(RESULT_FORMAT),
  version: v.literal(RESULT_VERSION),
  createdAt: v.optional(v.pipe(v.string(), v.isoTimestamp())),
  /** Names a result that has no model: one scored from recorded answers, or imported. */
  name: v.optional(v.string()),
  recipe: v.optional(RecipeSchema),
  model: v.optional(ModelInfoSchema),
  runtime: v.optional(RuntimeInfoSchema),
  suites: v.record(v.string(), v.record(v.string(), AverageSchema)),
  suiteInfo: v.record(v.string(), SuiteInfoSchema),
  /** Tasks that could not run, by id. */
  unavailable: v.record(v.string(), v.object({ title: v.string(), reason: v.string() })),
  tasks: v.record(v.string(), TaskResultSchema),
});

export type DataInfo = v.InferOutput<typeof DataInfoSchema>;
export type TaskInfo = v.InferOutput<typeof TaskInfoSchema>;
export type Score = v.InferOutput<typeof ScoreSchema>;
export type TaskResult = v.InferOutput<typeof TaskResultSchema>;
export type Average = v.InferOutput<typeof AverageSchema>;
export type SuiteInfo = v.InferOutput<typeof SuiteInfoSchema>;
export type Result = v.InferOutput<typeof ResultSchema>;
