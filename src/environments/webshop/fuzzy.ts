/**
 * `token_set_ratio` of thefuzz 0.19, which WebShop pins: from 0 to 100, and 100 when one text's words are all among
 * the other's. That release compares with Python's difflib, so the order of the two texts can matter.
 */
export function tokenSetRatio(first: string, second: string): number {
  const [a, b] = [words(first), words(second)];
  if (a.length === 0 || b.length === 0) return 0;
  const shared = a.filter((word) => b.includes(word));
  const sharedFirst = (all: string[]): string => [...shared, ...all.filter((word) => !shared.includes(word))].join(' ');
  const [common, left, right] = [shared.join(' '), sharedFirst(a), sharedFirst(b)];
  return roundHalfToEven(100 * Math.max(similarity(common, left), similarity(common, right), similarity(left, right)));
}

/** thefuzz deletes U+0080 to U+00FF, so `café` is `caf`, and keeps letters beyond them. */
function words(text: string): string[] {
  const kept = text.replace(/[\x80-\xff]/g, '').toLowerCase();
  return [...new Set(kept.match(/[\p{L}\p{N}_]+/gu))].sort();
}

function similarity(first: string, second: string): number {
  const [a, b] = [[...first], [...second]];
  return (2 * countMatching(a, b)) / (a.length + b.length);
}

/** Ratcliff and Obershelp's count: the earliest longest common run, and the same again on each side of it. */
function countMatching(a: readonly string[], b: readonly string[]): number {
  let best = { length: 0, endA: 0, endB: 0 };
  let runs: number[] = [];
  for (const [i, letter] of a.entries()) {
    const previous = runs;
    runs = b.map((other, j) => (letter === other ? (previous[j - 1] ?? 0) + 1 : 0));
    const length = Math.max(...runs);
    if (length > best.length) best = { length, endA: i + 1, endB: runs.indexOf(length) + 1 };
  }
  const { length, endA, endB } = best;
  if (length === 0) return 0;
  const before = countMatching(a.slice(0, endA - length), b.slice(0, endB - length));
  return before + length + countMatching(a.slice(endA), b.slice(endB));
}

function roundHalfToEven(value: number): number {
  return value % 1 === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
}
