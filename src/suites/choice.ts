import { LETTERS, type Question } from '../benchmarks/question';
import type { Item } from '../core/benchmark';
import { PROMPT_CUT, type Model } from '../core/model';
import type { Verdict } from '../core/sample';
import type { Metric, Task, TaskContext } from '../core/task';
import { codePointLength, rstrip } from '../scoring/python-text';

export interface ChoiceQuestion {
  /** One for all choices, or one for each. */
  context: string | string[];
  /** The exact text to score, with any joining space. */
  continuations: string[];
  gold: number;
  lastTokenOnly?: boolean;
  /** Departures from the protocol made while writing the prompt, such as fewer shots. */
  changes?: string[];
}

/** The names that lm-eval and Lighteval give to one metric: accuracy by log-likelihood per character. */
type NormalisedName = 'acc_norm' | 'acc_norm_nospace';

export interface ChoiceProtocol<Row> extends Omit<Task<Row>, 'kind' | 'metrics' | 'run' | 'replay'> {
  /** Left out where the protocol has no such metric. */
  normalised?: NormalisedName;
  pose(item: Item<Row>, context: TaskContext): ChoiceQuestion | Promise<ChoiceQuestion>;
}

export const ACCURACY: Metric = { name: 'acc', label: 'Accuracy', kind: 'proportion' };
export const BITS_PER_BYTE: Metric = { name: 'bits_per_byte', label: 'Bits per byte', kind: 'loss' };

export const spaced = (choices: readonly string[]): string[] => choices.map((choice) => ` ${choice}`);

/** Scores each option's own text after the context, which does not list the options. */
export const cloze = (context: string, { choices, gold }: Omit<Question, 'question'>): ChoiceQuestion => ({
  context,
  continuations: spaced(choices),
  gold,
});

/** The cloze prompt that both harnesses use for plain questions. */
export const questionAndAnswer = ({ row }: Item<Question>): ChoiceQuestion =>
  cloze(`Question: ${row.question}\nAnswer:`, row);

export const letteredOptions = (choices: readonly string[]): string =>
  choices.map((choice, index) => `${LETTERS[index]}. ${choice}`).join('\n');

/** Scores each option's letter after a context that lists the options. */
export const lettered = (context: string, { choices, gold }: Omit<Question, 'question'>): ChoiceQuestion =>
  cloze(context, { choices: LETTERS.slice(0, choices.length), gold });

/** A task that picks the likeliest of an item's continuations. */
export function choiceTask<Row>({ normalised, pose, ...description }: ChoiceProtocol<Row>): Task<Row> {
  const perCharacter: Metric[] = normalised ? [{ ...ACCURACY, name: normalised, label: 'Normalised accuracy' }] : [];
  return {
    ...description,
    kind: 'choice',
    metrics: [ACCURACY, ...perCharacter, BITS_PER_BYTE],
    run: async (item, context) => scoreChoices(context.model, await pose(item, context), normalised),
  };
}

async function scoreChoices(model: Model, question: ChoiceQuestion, normalised?: NormalisedName): Promise<Verdict> {
  const { context, continuations, gold, lastTokenOnly } = question;
  const requests = continuations.map((continuation, index) => ({
    context: typeof context === 'string' ? context : context[index],
    continuation,
    ...(lastTokenOnly && { lastTokenOnly }),
  }));
  const answers = await model.loglikelihood(requests);
  const loglikelihoods = answers.map(({ loglikelihood }) => loglikelihood);
  const perCharacter = loglikelihoods.map((value, index) => value / countCharacters(continuations[index]));
  const changes = [...(question.changes ?? []), ...(answers.some(({ truncated }) => truncated) ? [PROMPT_CUT] : [])];
  return {
    outcome: 'answered',
    metrics: {
      acc: Number(firstLargest(loglikelihoods) === gold),
      ...(normalised && { [normalised]: Number(firstLargest(perCharacter) === gold) }),
      bits_per_byte: bitsPerByte(requests[gold], loglikelihoods[gold]),
    },
    chance: 1 / continuations.length,
    ...(typeof context === 'string' ? { prompt: context } : { contexts: context }),
    continuations,
    loglikelihoods,
    gold,
    ...(changes.length > 0 && { changes }),
  };
}

/** Ties go to the first, as with NumPy's argmax. */
function firstLargest(values: readonly number[]): number {
  return values.reduce((best, value, index) => (value > values[best] ? index : best), 0);
}

/** Code points, as Python counts them, without the joining space. */
function countCharacters(continuation: string): number {
  return codePointLength(continuation) - Number(continuation.startsWith(' '));
}

/** Whitespace that ends the context is scored with the continuation, so its bytes count too. */
export function bitsPerByte(request: { context: string; continuation: string }, loglikelihood: number): number {
  const scored = request.context.slice(rstrip(request.context).length) + request.continuation;
  return -loglikelihood / Math.LN2 / new TextEncoder().encode(scored).length;
}
