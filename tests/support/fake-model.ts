import * as v from 'valibot';
import { SettingsSchema } from '../../src/core/recipe';

/** A model that answers from two functions and counts a token a character. */
export function fakeModel({ score = () => -1, reply = () => '', window = 8192, chat = true } = {}) {
  return {
    window,
    countTokens: (text) => text.length,
    chatPrompt: (messages) => {
      const text = `${messages.map(({ role, content }) => `<${role}>${content}`).join('')}<assistant>`;
      return chat ? { text, changes: [] } : undefined;
    },
    loglikelihood: async (requests) =>
      requests.map((request) => ({ loglikelihood: score(request), greedy: false, truncated: false })),
    generate: async (request) => {
      const answer = reply(request);
      return { finish: 'end', changes: [], ...(typeof answer === 'string' ? { text: answer } : answer) };
    },
  };
}

export function taskContext(model, { settings = {}, ...rest } = {}) {
  return { model, settings: v.parse(SettingsSchema, settings), ...rest };
}
