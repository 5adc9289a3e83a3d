import { UserError } from '../../core/errors';
import { formatCompact } from '../format';
import type { Costs } from './point';
import { parseQuantity } from './quantity';

export const COST_LABELS = {
  method: 'Method',
  size: 'Model size',
  trainingTokens: 'Training tokens',
  trainingFlops: 'Training FLOPs',
  selectorSize: 'Selector size',
  selectionTokens: 'Selection tokens',
  selectionFlops: 'Selection FLOPs',
};

export type CostField = keyof typeof COST_LABELS;

/** As a person typed them, in a form or a file. */
export type CostEntries = Partial<Record<CostField, string>>;

/** For each parameter and token: a forward pass, and a forward and backward pass. */
const FLOPS_PER_PARAMETER = { selection: 2, training: 6 };
/** A smaller "size" is a count of millions or billions that has lost its unit. */
const FEWEST_PARAMETERS = 1000;

/** FLOPs that are given win over those that parameters and tokens imply. */
export function costsOf(entries: CostEntries, parse: (text: string) => number | undefined = parseQuantity): Costs {
  const textOf = (field: CostField): string => entries[field]?.trim() ?? '';

  function amountOf(field: CostField): number | undefined {
    if (textOf(field) === '') return undefined;
    const amount = parse(textOf(field));
    if (amount !== undefined) return amount;
    throw new UserError(`${COST_LABELS[field]} is "${textOf(field)}". Write a number such as 4.6e18 or 135M.`);
  }

  function implied(sizeField: CostField, tokensField: CostField, flopsPerParameter: number): number {
    const tokens = amountOf(tokensField);
    if (!tokens) return 0;
    const parameters = amountOf(sizeField) ?? 0;
    if (parameters >= FEWEST_PARAMETERS) return flopsPerParameter * parameters * tokens;
    throw new UserError(
      `${COST_LABELS[tokensField]} need a ${COST_LABELS[sizeField].toLowerCase()} such as 135M or 7B.`,
    );
  }

  const trainingFlops = amountOf('trainingFlops') ?? implied('size', 'trainingTokens', FLOPS_PER_PARAMETER.training);
  const selectionFlops =
    amountOf('selectionFlops') ?? implied('selectorSize', 'selectionTokens', FLOPS_PER_PARAMETER.selection);
  const flops = trainingFlops + selectionFlops;
  if (trainingFlops === 0 || !Number.isFinite(flops)) {
    throw new UserError('Give a training cost above 0, as FLOPs or as tokens: the axis is logarithmic.');
  }
  const parameters = parse(textOf('size'));
  const size = parameters === undefined ? textOf('size') || 'Size not given' : formatCompact(parameters);
  return { method: textOf('method') || 'No method', size, trainingFlops, selectionFlops, flops };
}
