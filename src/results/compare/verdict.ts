import { countOf, formatValue } from '../format';
import type { Comparison, Difference } from './types';

export const SCOPE_NOTE =
  'Intervals cover the choice of items, not the training seed: another run of the same training may differ by more.';

export const SEQUENTIAL_NOTE =
  'This ran until decided, so its intervals are the wider ones that stay valid wherever a run stops.';

/** Such as "+1.2" and "-0.013". */
export function formatSigned(value: number, kind: Difference['kind']): string {
  const digits = formatValue(Math.abs(value), kind);
  if (Number(digits) === 0) return digits;
  return `${value < 0 ? '-' : '+'}${digits}`;
}

/** Such as "-0.4 to +2.8". */
export function formatSignedInterval({ difference, kind }: Pick<Difference, 'difference' | 'kind'>): string {
  return `${formatSigned(difference.low, kind)} to ${formatSigned(difference.high, kind)}`;
}

type Grounds = Pick<Comparison, 'names' | 'headline' | 'bitsPerByte' | 'protocolsDiffer'>;

export function writeVerdict({ names, headline, bitsPerByte, protocolsDiffer }: Grounds): string {
  const { label, kind, n, difference, winner } = headline;
  const unit = kind === 'proportion' ? ' points' : '';
  const items = countOf(n, 'shared item');

  let finding: string;
  if (winner) {
    const [low, high] = [Math.abs(difference.low), Math.abs(difference.high)].sort((a, b) => a - b);
    const loser = winner === 'a' ? 'b' : 'a';
    const gap = `${formatValue(Math.abs(difference.value), kind)}${unit}`;
    const interval = `${formatValue(low, kind)} to ${formatValue(high, kind)}`;
    finding = `${names[winner]} beats ${names[loser]} on ${label} by ${gap} (95% interval ${interval}; ${items})`;
  } else {
    const gap = `${formatSigned(difference.value, kind)}${unit} for the second`;
    const interval = `95% interval ${formatSignedInterval(headline)}`;
    finding = `No clear difference between ${names.a} and ${names.b} on ${label} (${gap}; ${interval}; ${items})`;
  }

  const smooth = bitsPerByte?.winner;
  const dissent = smooth && smooth !== winner ? `, though ${names[smooth]} is better in bits per byte` : '';
  return `${finding}${dissent}${protocolsDiffer ? ', but the protocols differ' : ''}.`;
}

/** What a row comes to, in a few words. */
export function describeOutcome(row: Difference, names: Comparison['names']): string {
  if (row.winner) return `${names[row.winner]} is better`;
  if (row.moreItems === undefined) return 'level';
  if (row.beyondSplit) return 'too close to settle with the whole split';
  return `about ${countOf(Number(row.moreItems.toPrecision(2)), 'more item')} to settle`;
}
