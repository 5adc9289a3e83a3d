import type { Difference } from '../../results/compare/types';
import { countOf } from '../../results/format';
import { ROUNDING } from '../../results/link/rounding';
import type { SharedComparison, SharedRun } from '../../results/link/schema';
import type { Agreement } from '../../results/link/verify';

/** What came of running a link's recipe again. */
export interface Rerun {
  runId: string;
  agreement: Agreement;
}

export interface Standing {
  label: string;
  tone: 'good' | 'warn' | 'bad';
}

const NOT_VERIFIED: Standing = { label: 'Not verified', tone: 'warn' };
const NOT_REPRODUCED: Standing = { label: 'Not verified: the results differ', tone: 'bad' };

/** In bits or nats: how far devices may differ on a mean loss. */
const LOSS_SLACK = 0.01;

/** A link stands only as well as the weakest of its runs. */
export function standingOf(runs: readonly SharedRun[], reruns: readonly (Rerun | undefined)[]): Standing {
  const done = reruns.filter((rerun) => rerun !== undefined);
  const agreements = done.map(({ agreement }) => agreement);
  if (agreements.some(({ counts, scores }) => counts.different > 0 || scores.some(({ same }) => !same))) {
    return NOT_REPRODUCED;
  }
  if (done.length < Math.max(1, runs.length) || agreements.some(({ verified }) => !verified)) return NOT_VERIFIED;
  if (agreements.every(({ whole }) => whole)) return { label: 'Verified in full', tone: 'good' };
  const items = agreements.reduce((total, { counts }) => total + counts.same + counts['near-tie'], 0);
  return { label: items > 0 ? `Verified on ${countOf(items, 'item')}` : 'Verified in part', tone: 'good' };
}

/** A comparison's names and verdict are claims apart from its items. `own` is the reader's, of two full re-runs. */
export function standingOfComparison(
  claimed: SharedComparison,
  runs: readonly SharedRun[],
  reruns: readonly (Rerun | undefined)[],
  own?: SharedComparison,
): Standing {
  const standing = standingOf(runs, reruns);
  if (standing.tone !== 'good') return standing;
  const isNamed = (name: string, run: SharedRun): boolean => name === run.name || name.startsWith(`${run.name} (`);
  if (![claimed.names.a, claimed.names.b].every((name, place) => isNamed(name, runs[place]))) return NOT_VERIFIED;
  if (!reruns.every((rerun) => rerun?.agreement.whole)) return standing;
  if (!own) return NOT_VERIFIED;

  const rows = [claimed.headline, ...claimed.averages, ...claimed.tasks, claimed.bitsPerByte ?? []].flat();
  const ownRows = [own.headline, ...own.averages, ...own.tasks, own.bitsPerByte ?? []].flat();
  const agreements = reruns.flatMap((rerun) => rerun?.agreement ?? []);
  const isReproduced = (row: Difference): boolean =>
    ownRows.some((found) => isSameRow(row, found, slackOf(found, agreements)));
  const { headline } = claimed;
  const sameVerdict = headline.label === own.headline.label && headline.winner === own.headline.winner;
  const sameGrounds = claimed.protocolsDiffer === own.protocolsDiffer && claimed.sequential === own.sequential;
  return sameVerdict && sameGrounds && rows.every(isReproduced) ? standing : NOT_REPRODUCED;
}

/** How far both runs' near-ties and failed items could have moved a row, which may rest on fewer items than they. */
function slackOf({ label, kind, n }: Difference, agreements: readonly Agreement[]): number {
  if (kind === 'loss') return LOSS_SLACK;
  const slacks = agreements.map(({ scores }) => {
    const named = scores.filter((score) => score.label === label);
    return Math.max(0, ...(named.length > 0 ? named : scores).map((score) => score.slack * Math.max(1, score.n / n)));
  });
  return slacks.reduce((total, slack) => total + slack, 0);
}

function isSameRow(claimed: Difference, found: Difference, slack: number): boolean {
  const figuresOf = ({ a, b, difference, p }: Difference): number[] => [
    a,
    b,
    difference.value,
    difference.low,
    difference.high,
    p,
  ];
  // An interval's ends move further than its middle, and a p-value may move by any amount.
  const allowed = [slack, slack, slack, 3 * slack, 3 * slack, slack > 0 ? 1 : 0];
  // A link keeps as many digits of a loss or a p-value as of a proportion.
  const expected = figuresOf(found);
  return (
    claimed.label === found.label &&
    claimed.kind === found.kind &&
    Math.abs(claimed.n - found.n) <= slack * found.n &&
    (slack > 0 || claimed.winner === found.winner) &&
    figuresOf(claimed).every(
      (figure, index) => Math.abs(figure - expected[index]) <= allowed[index] + ROUNDING.proportion,
    )
  );
}
