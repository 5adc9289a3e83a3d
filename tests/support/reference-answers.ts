import { expect } from 'vitest';

/** A reference file's item as work for the lab. */
export function workOf({ requests, prompt, stop, max_new_tokens: maxNewTokens }, { lastTokenOnly = false } = {}) {
  if (requests)
    return { requests: requests.map(([context, continuation]) => ({ context, continuation, lastTokenOnly })) };
  return { prompt: { text: prompt }, stop, maxNewTokens };
}

/** The largest gap between each item's recorded log-likelihoods and ours. */
export function largestGap(items, answers) {
  expect(answers.map(({ length }) => length)).toEqual(items.map(({ loglikelihoods }) => loglikelihoods.length));
  return Math.max(
    ...items.flatMap((item, i) => item.loglikelihoods.map((value, j) => Math.abs(value - answers[i][j]))),
  );
}
