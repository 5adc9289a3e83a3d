/** thefuzz's `token_set_ratio`: from 0 to 100, and 100 when one text's words are all among the other's. */
export function tokenSetRatio(first: string, second: string): number {
  const [a, b] = [words(first), words(second)];
  if (a.length === 0 || b.length === 0) return 0;
  const shared = a.filter((word) => b.includes(word));
  const sharedFirst = (all: string[]): string => [...shared, ...all.filter((word) => !shared.includes(word))].join(' ');
  const [common, left, right] = [shared.join(' '), sharedFirst(a), sharedFirst(b)];
  return roundHalfToEven(Math.max(similarity(common, left), similarity(common, right), similarity(left, right)));
}

/** thefuzz deletes U+0080 to U+00FF, so `café` is `caf`, and keeps letters beyond them. */
function words(text: string): string[] {
  const kept = text.replace(/[\x80-\xff]/g, '').toLowerCase();
  return [...new Set(kept.match(/[\p{L}\p{N}]+/gu))].sort();
}

function similarity(first: string, second: string): number {
  const [a, b] = [[...first], [...second]];
  return (200 * longestCommonSubsequence(a, b)) / (a.length + b.length);
}

function longestCommonSubsequence(a: readonly string[], b: readonly string[]): number {
  let previous = new Array<number>(b.length + 1).fill(0);
  for (const letter of a) {
    const row = [0];
    b.forEach((other, i) => row.push(letter === other ? previous[i] + 1 : Math.max(row[i], previous[i + 1])));
    previous = row;
  }
  return previous[b.length];
}

function roundHalfToEven(value: number): number {
  return value % 1 === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
}
