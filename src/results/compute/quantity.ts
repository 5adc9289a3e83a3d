import { UserError } from '../../core/errors';

type DecimalMark = '.' | ',';

const SCALES = new Map(Object.entries({ k: 3, m: 6, b: 9, g: 9, t: 12, p: 15, e: 18 }));
const QUANTITY = /^([\d.,]+)(?:(?:e|[x×*]10\^)([+-]?\d{1,3}))?([kmbgtpe])?(?:flops?|tokens|params|parameters|%)?$/;
const EXPONENT = /\de[+-]?\d/i;
const MOST_CHARACTERS = 60;

/** Digits with an optional fraction, and with the other mark only between groups of three. */
const DIGITS = {
  '.': /^(?:\d*|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d*)?$/,
  ',': /^(?:\d*|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d*)?$/,
};

/** Reads "4.6e18", "135M", "2 PFLOPs", "1,200,000" and "45.2%" (as 45.2). Undefined if it is no such number. */
export function parseQuantity(text: string, mark: DecimalMark = '.'): number | undefined {
  if (text.length > MOST_CHARACTERS) return undefined;
  const match = QUANTITY.exec(text.toLowerCase().replace(/[\s_'’]/g, ''));
  if (!match || !DIGITS[mark].test(match[1])) return undefined;
  const [, digits, exponent = '0', scale] = match;
  const plain = mark === '.' ? digits.replaceAll(',', '') : digits.replaceAll('.', '').replace(',', '.');
  const value = Number(`${plain}e${Number(exponent) + (SCALES.get(scale) ?? 0)}`);
  return Number.isFinite(value) ? value : undefined;
}

/** Reads numbers that may have decimal commas. "1,234" and "1.234" are read as the file's plainer numbers suggest. */
export function quantityReader(cells: readonly string[]): (text: string) => number | undefined {
  // An exponent keeps its point in many a file whose other numbers have commas.
  const plain = cells.filter((cell) => !EXPONENT.test(cell));
  const needs = (mark: DecimalMark, other: DecimalMark): boolean =>
    plain.some((cell) => parseQuantity(cell, mark) !== undefined && parseQuantity(cell, other) === undefined);
  const [usesPoints, usesCommas] = [needs('.', ','), needs(',', '.')];

  return (text) => {
    const [withPoint, withComma] = [parseQuantity(text, '.'), parseQuantity(text, ',')];
    if (withPoint === undefined || withComma === undefined || withPoint === withComma) return withPoint ?? withComma;
    const hasComma = text.includes(',');
    // Nobody groups the digits before an exponent.
    if (EXPONENT.test(text)) return hasComma ? withComma : withPoint;
    if (usesPoints !== usesCommas) return usesPoints ? withPoint : withComma;
    if (!hasComma && !usesCommas) return withPoint;
    throw new UserError(`"${text}" is ambiguous. Write every number in the file with a decimal point and no commas.`);
  };
}
