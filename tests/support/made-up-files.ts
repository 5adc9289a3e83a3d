import { UserError } from '../../src/core/errors';

export const asJsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

/** Data files that answer with the text whose key the URL contains, and otherwise fail as a download does. */
export function madeUpFiles(texts, supplied = {}) {
  return {
    async read({ url }) {
      const key = Object.keys(texts).find((part) => url.includes(part));
      if (key === undefined) throw new UserError(`${url} was not found.`);
      return new TextEncoder().encode(texts[key]);
    },
    supplied: (name) => supplied[name],
  };
}
