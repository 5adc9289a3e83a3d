import type { GenerationRequest, LikelihoodRequest, Model } from '../../src/core/model';

/** What a task asks of a model for one item. */
export type ItemWork = { requests: LikelihoodRequest[] } | Omit<GenerationRequest, 'onText'>;
/** The log-likelihoods of an item's choices, or its generated text. */
export type ItemAnswer = number[] | string;

export interface Timed {
  seconds: number;
  answers: ItemAnswer[];
}

export async function timed(answer: () => Promise<ItemAnswer[]>): Promise<Timed> {
  const startedAt = performance.now();
  const answers = await answer();
  return { seconds: (performance.now() - startedAt) / 1000, answers };
}

export async function answerItem(model: Model, work: ItemWork): Promise<ItemAnswer> {
  if (!('requests' in work)) return (await model.generate(work)).text;
  return (await model.loglikelihood(work.requests)).map(({ loglikelihood }) => loglikelihood);
}
