import { formatSigned } from '../../results/compare/verdict';
import { countOf } from '../../results/format';
import type { SharedComparison, SharedRun } from '../../results/link/schema';
import type { Agreement } from '../../results/link/verify';

/** What came of running a link's recipe again. */
export interface Rerun {
  runId: string;
  agreement: Agreement;
  /** Whether every item of the link ran again. */
  whole: boolean;
}

export interface Standing {
  label: string;
  tone: 'good' | 'warn' | 'bad';
}

const NOT_VERIFIED: Standing = { label: 'Not verified', tone: 'warn' };
const NOT_REPRODUCED: Standing = { label: 'Not verified: the results differ', tone: 'bad' };

/** A link stands only as well as the weakest of its runs. */
export function standingOf(runs: readonly SharedRun[], reruns: readonly (Rerun | undefined)[]): Standing {
  const done = reruns.filter((rerun) => rerun !== undefined);
  const agreements = done.map(({ agreement }) => agreement);
  if (agreements.some(({ counts, scores }) => counts.different > 0 || scores.some(({ same }) => !same))) {
    return NOT_REPRODUCED;
  }
  if (done.length < Math.max(1, runs.length) || agreements.some(({ verified }) => !verified)) return NOT_VERIFIED;
  if (done.every(({ whole }) => whole)) return { label: 'Verified in full', tone: 'good' };
  const items = agreements.reduce((total, { counts }) => total + counts.same + counts['near-tie'], 0);
  return { label: items > 0 ? `Verified on ${countOf(items, 'item')}` : 'Verified in part', tone: 'good' };
}

/** A comparison's names and verdict are claims apart from its items. `own` is the reader's, of two full re-runs. */
export function standingOfComparison(
  { names, headline }: SharedComparison,
  runs: readonly SharedRun[],
  reruns: readonly (Rerun | undefined)[],
  own?: SharedComparison,
): Standing {
  const standing = standingOf(runs, reruns);
  if (standing.tone !== 'good') return standing;
  const isNamed = (name: string, run: SharedRun): boolean => name === run.name || name.startsWith(`${run.name} (`);
  if (![names.a, names.b].every((name, place) => isNamed(name, runs[place]))) return NOT_VERIFIED;
  if (!reruns.every((rerun) => rerun?.whole)) return standing;
  if (!own) return NOT_VERIFIED;

  // A near-tie may move the gap, and so may an item that failed.
  const mayMove = reruns.some((rerun) => rerun?.agreement.counts['near-tie'] || rerun?.agreement.counts.unscored);
  const [claimed, found] = [headline, own.headline].map(({ difference, kind }) => formatSigned(difference.value, kind));
  return headline.winner === own.headline.winner && (mayMove || claimed === found) ? standing : NOT_REPRODUCED;
}
