import * as v from 'valibot';

const Finite = v.pipe(v.number(), v.finite());

export const OutcomeSchema = v.picklist([
  'answered',
  /** No answer could be taken from the reply. Scored, as the references do, but told apart from a wrong answer. */
  'unparsed',
  /** The token or step cap ended the reply before it gave an answer. */
  'cut-short',
  /** Our failure, not the model's: never counted as wrong, and it widens the interval. */
  'failed',
  /** Only an outside harness can grade it. */
  'pending',
]);

export const SampleSchema = v.object({
  id: v.string(),
  subject: v.optional(v.string()),
  outcome: OutcomeSchema,
  /** The headline metric; null when failed or pending. */
  score: v.nullable(Finite),
  metrics: v.record(v.string(), Finite),
  /** For a metric that pools units, such as instructions: how many this sample's value is the mean of. */
  weights: v.optional(v.record(v.string(), Finite)),
  /** The score that guessing would get. */
  chance: v.optional(Finite),
  /** Departures from the protocol, in words that can label a score: "prompt cut to fit the window". */
  changes: v.optional(v.array(v.string())),

  /** The exact text that the model was given. */
  prompt: v.optional(v.string()),
  /** In place of `prompt`, where each choice has its own context. */
  contexts: v.optional(v.array(v.string())),
  /** The exact text scored for each choice, in the source's order. */
  continuations: v.optional(v.array(v.string())),
  loglikelihoods: v.optional(v.array(Finite)),
  /** Index of the right choice. */
  gold: v.optional(v.number()),

  /** Generated text, cut at the stop and without reasoning. */
  response: v.optional(v.string()),
  reasoning: v.optional(v.string()),
  /** The answer taken from the response, and the answers that count as right. */
  prediction: v.optional(v.string()),
  answers: v.optional(v.array(v.string())),
  instructions: v.optional(
    v.array(
      v.object({ strict: v.boolean(), loose: v.boolean(), id: v.optional(v.string()), reason: v.optional(v.string()) }),
    ),
  ),
  /** An episode. The first entry has no action. */
  transcript: v.optional(
    v.array(v.object({ action: v.optional(v.string()), thought: v.optional(v.string()), observation: v.string() })),
  ),
  /** Why the item failed, or the test that its code did not pass. */
  detail: v.optional(v.string()),
});

export type Outcome = v.InferOutput<typeof OutcomeSchema>;
export type Sample = v.InferOutput<typeof SampleSchema>;

/** What a task says of an item. The runner adds the id, the subject and the headline score. */
export type Verdict = Omit<Sample, 'id' | 'subject' | 'score'>;
