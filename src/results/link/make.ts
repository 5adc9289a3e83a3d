import { deflateSync, strToU8 } from 'fflate';
import { UserError } from '../../core/errors';
import type { Recipe } from '../../core/recipe';
import { compareResults } from '../compare';
import { countOf, formatCount } from '../format';
import { publishableRecipe } from '../publishable';
import type { Result } from '../schema';
import { checksumOf, DICTIONARY, LINK_VERSION, MAX_JSON_BYTES, MAX_PAYLOAD_CHARACTERS, toBase64Url } from './payload';
import type { Shared, SharedComparison, SharedRun } from './schema';
import { summariseComparison, summariseRun } from './summarise';

const LINK_CHARACTERS = 2000;
const QR_CHARACTERS = 300;

export type LinkContent = { result: Result } | { a: Result; b: Result; sequential?: boolean } | { recipe: Recipe };

export interface Link {
  url: string;
  /** What had to be dropped to make it fit, such as "each item's result". */
  dropped: string[];
}

/** One way to shorten a link. */
interface Cut {
  drops: string;
  run?(run: SharedRun): SharedRun;
  comparison?(comparison: SharedComparison): SharedComparison;
}

const ITEMS: Cut = {
  drops: "each item's result",
  run: (run) => ({ ...run, tasks: run.tasks.map((task) => ({ ...task, items: undefined })) }),
};

const DETAIL: Cut = {
  drops: 'all scores but the headline',
  run: ({ averages, tasks, ...run }) => ({
    ...run,
    averages: averages.slice(0, 1),
    tasks: averages.length > 0 ? [] : tasks.slice(0, 1),
  }),
  comparison: (comparison) => ({ ...comparison, averages: [], tasks: [] }),
};

const CAVEATS: Cut = {
  drops: 'the wording of caveats',
  run: (run) => ({
    ...run,
    averages: run.averages.map((average) => ({ ...average, labels: countCaveats(average.labels) })),
    tasks: run.tasks.map((task) => ({ ...task, labels: countCaveats([...task.labels, ...task.notices]), notices: [] })),
  }),
  comparison: (comparison) => ({ ...comparison, warnings: countCaveats(comparison.warnings) }),
};

const RECIPE: Cut = { drops: 'the recipe', run: (run) => ({ ...run, recipe: undefined }) };

function countCaveats({ length }: readonly string[]): string[] {
  return length > 0 ? [`${countOf(length, 'caveat')} did not fit in this link`] : [];
}

/**
 * A link to the app at `address`. Past 2,000 characters it drops the items and keeps the scores,
 * however long those make it.
 */
export function makeLink(content: LinkContent, address: string): Link {
  const shared = summarise(content);
  const link =
    fit(shared, address, LINK_CHARACTERS, [[], [ITEMS]]) ?? fit(shared, address, Infinity, [[ITEMS], [ITEMS, RECIPE]]);
  if (!link) throw new UserError('This is too much for a link. Share the result file.');
  return link;
}

/** A link of at most 300 characters, which a phone can scan as a QR code from across a room. */
export function makeShortLink(content: LinkContent, address: string): Link {
  const link = fit(summarise(content), address, QR_CHARACTERS, [
    [],
    [ITEMS],
    [ITEMS, DETAIL],
    [ITEMS, DETAIL, CAVEATS],
    [ITEMS, RECIPE],
    [ITEMS, DETAIL, RECIPE],
    [ITEMS, DETAIL, CAVEATS, RECIPE],
  ]);
  if (link) return link;
  throw new UserError(
    `This does not fit the ${formatCount(QR_CHARACTERS)} characters of a QR code. Share the link, or use a shorter public address.`,
  );
}

function summarise(content: LinkContent): Shared {
  if ('result' in content) return { kind: 'result', run: summariseRun(content.result) };
  if ('recipe' in content) return { kind: 'recipe', recipe: publishableRecipe(content.recipe) };
  const { a, b, sequential } = content;
  const comparison = summariseComparison(compareResults(a, b, { sequential }));
  return { kind: 'comparison', comparison, runs: [a, b].map(summariseRun) };
}

/** The first of the plans that gives a link short enough, and within what a reader accepts. */
function fit(shared: Shared, address: string, maxCharacters: number, plans: readonly Cut[][]): Link | undefined {
  for (const cuts of plans) {
    const json = strToU8(JSON.stringify(cuts.reduce(applyCut, shared), withoutEmptyLists));
    if (json.length > MAX_JSON_BYTES) continue;
    const signed = LINK_VERSION + toBase64Url(deflateSync(json, { dictionary: DICTIONARY, level: 9 }));
    const payload = signed + checksumOf(signed);
    const url = new URL(`#/shared/${payload}`, address);
    // The page's own address may name a mirror in its query, or carry a password.
    url.search = url.username = url.password = '';
    if (url.href.length <= maxCharacters && payload.length <= MAX_PAYLOAD_CHARACTERS) {
      return { url: url.href, dropped: shared.kind === 'recipe' ? [] : cuts.map(({ drops }) => drops) };
    }
  }
  return undefined;
}

function applyCut(shared: Shared, cut: Cut): Shared {
  const cutRun = (run: SharedRun): SharedRun => cut.run?.(run) ?? run;
  switch (shared.kind) {
    case 'recipe':
      return shared;
    case 'result':
      return { ...shared, run: cutRun(shared.run) };
    case 'comparison': {
      // The comparison has the headline, so the runs need keep only their recipes.
      const runs = shared.runs.map((run) => (cut === DETAIL ? { ...run, averages: [], tasks: [] } : cutRun(run)));
      const comparison = cut.comparison?.(shared.comparison) ?? shared.comparison;
      return { ...shared, comparison, runs: cut === RECIPE ? [] : runs };
    }
  }
}

function withoutEmptyLists(key: string, value: unknown): unknown {
  // An empty list of ids selects nothing, and no list selects everything.
  return Array.isArray(value) && value.length === 0 && key !== 'ids' ? undefined : value;
}
