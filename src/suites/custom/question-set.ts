import * as v from 'valibot';
import { LETTERS } from '../../benchmarks/question';
import { UserError } from '../../core/errors';

const Text = v.pipe(v.string(), v.nonEmpty());
const Prompted = { prompt: Text, subject: v.optional(v.string()) };

const ChoiceEntrySchema = v.pipe(
  v.object({
    ...Prompted,
    continuations: v.pipe(v.array(Text), v.minLength(2), v.maxLength(LETTERS.length)),
    gold: v.number(),
  }),
  v.check(({ continuations, gold }) => gold in continuations, 'gold names no option'),
);
const FreeEntrySchema = v.object({ ...Prompted, answers: v.pipe(v.array(Text), v.nonEmpty()) });

const FORMAT = 'pocket-eval/questions';

const QuestionSetSchema = v.variant('style', [
  v.object({
    title: v.string(),
    style: v.picklist(['cloze', 'lettered']),
    entries: v.pipe(v.array(ChoiceEntrySchema), v.nonEmpty()),
  }),
  v.object({ title: v.string(), style: v.literal('free'), entries: v.pipe(v.array(FreeEntrySchema), v.nonEmpty()) }),
]);

const SavedSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.looseObject({ version: v.literal(1) }),
  v.transform((saved): unknown => saved),
  QuestionSetSchema,
);

export type ChoiceEntry = v.InferOutput<typeof ChoiceEntrySchema>;
export type FreeEntry = v.InferOutput<typeof FreeEntrySchema>;

/** The user's questions with their prompts written out. Plain data, and the first few entries are the preview. */
export type QuestionSet = v.InferOutput<typeof QuestionSetSchema>;

/** The set as a task file, for the worker or the command. */
export function questionSetFile(set: QuestionSet): File {
  const json = JSON.stringify({ format: FORMAT, version: 1, ...set });
  return new File([json], `${set.title}.questions.json`, { type: 'application/json' });
}

/** Undefined for any file that `questionSetFile` did not write. */
export async function readQuestionSetFile(file: File): Promise<QuestionSet | undefined> {
  if (!(await file.slice(0, 200).text()).includes(`"${FORMAT}"`)) return undefined;
  const saved = v.safeParse(SavedSchema, await file.text(), { abortEarly: true });
  if (saved.success) return saved.output;
  const [issue] = saved.issues;
  const place = v.getDotPath(issue) ?? 'the file';
  throw new UserError(`${file.name} is damaged or from a later release (${place}: ${issue.message}). Save it again.`);
}
