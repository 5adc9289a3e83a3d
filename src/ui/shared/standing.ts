import { countOf } from '../../results/format';
import type { SharedRun } from '../../results/link/schema';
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

export const NOT_VERIFIED: Standing = { label: 'Not verified', tone: 'warn' };
export const NOT_REPRODUCED: Standing = { label: 'Not verified: the results differ', tone: 'bad' };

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
