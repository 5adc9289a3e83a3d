/**
 * langdetect's 55 profiles. Line 1 names each language, with its totals of 1-, 2- and 3-grams, and line 2 lists the
 * classes of Han characters. Every other line is a prefix and then, tab by tab, a last character and that n-gram's
 * counts: "A12C7" is 12 in the first language and 7 in the third. Rounded counts would change close verdicts.
 */
import table from './tables/languages.txt?raw';

const [languageLine, hanLine, ...gramLines] = table.split(/\r?\n/);

const PROFILES = languageLine.split(' ').map((profile) => {
  const [name, ...totals] = profile.split(',');
  return { name, totals: totals.map(Number) };
});

export const LANGUAGES: readonly string[] = PROFILES.map(({ name }) => name);

/** Han characters that the same languages use are all counted as the first of them. */
export const HAN_REPRESENTATIVES: ReadonlyMap<string, string> = new Map(
  hanLine.split(' ').flatMap((members) => [...members].map((member) => [member, members[0]] as const)),
);

const COUNTS = new Map<string, string>();
for (const line of gramLines) {
  const [prefix, ...endings] = line.split('\t');
  for (const ending of endings) COUNTS.set(prefix + ending[0], ending.slice(1));
}

export function isKnownGram(gram: string): boolean {
  return COUNTS.has(gram);
}

/** The n-gram's share of all those of its length, in each of `LANGUAGES`. */
export function frequenciesOf(gram: string): Float64Array {
  const frequencies = new Float64Array(LANGUAGES.length);
  for (const [, mark, count] of (COUNTS.get(gram) ?? '').matchAll(/(\D)(\d+)/g)) {
    const language = mark.charCodeAt(0) - 'A'.charCodeAt(0);
    frequencies[language] = Number(count) / PROFILES[language].totals[gram.length - 1];
  }
  return frequencies;
}
