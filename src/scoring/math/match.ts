/** EvoSteer's comparison of mathematical answers, which is textual: it knows decimals and fractions, but no algebra. */

import { codePointLength, DIGIT } from '../python-text';

/** Python refuses to read a longer integer. */
const MAX_DIGITS = 4300;
const ONE_DIGIT = new RegExp(DIGIT, 'u');
const OTHER_SCRIPTS_DIGITS = new RegExp(`(?![0-9])${DIGIT}`, 'gu');

/** In order: a later rule sees what an earlier one left. */
const REWRITES = [
  ['\n', ''],
  ['\\!', ''],
  ['\\\\', '\\'],
  ['tfrac', 'frac'],
  ['dfrac', 'frac'],
  ...['\\left', '\\right', '^{\\circ}', '^\\circ', '\\$', '$'].map((decoration) => [decoration, '']),
  [/\\text\{ .*/gs, ''],
  ['\\%', ''],
  ['%', ''],
  [/(?<=^|[ {])\./g, '0.'],
] as [string | RegExp, string][];

export function matchesExpression(prediction: string, answer: string): boolean {
  const [left, right] = [normalize(prediction), normalize(answer)];
  return left !== '' && (left === right || sameNumber(left, right));
}

function normalize(expression: string): string {
  const plain = REWRITES.reduce((text, [from, to]) => text.replaceAll(from, to), expression);
  const sides = plain.split('=');
  const value = sides.length === 2 && codePointLength(sides[0]) <= 2 ? sides[1] : plain;
  const braced = braceFractions(value.replace(/\\sqrt(?!\\sqrt)([^{])/gu, '\\sqrt{$1}').replaceAll(' ', ''));
  if (braced === '0.5') return '\\frac{1}{2}';
  return braced.replace(/^(0|-?[1-9]\d*)\/(0|-?[1-9]\d*)$/, '\\frac{$1}{$2}');
}

/** One `\frac` with too little after it leaves the whole text as it was. */
function braceFractions(text: string): string {
  const [before, ...rests] = text.split('\\frac');
  if (rests.some((rest) => /^[^{]?$/u.test(rest))) return text;
  const braced = rests.map((rest) =>
    rest.replace(/^([^{])([^{]?)/u, (_, top, bottom) => (bottom ? `{${top}}{${bottom}}` : `{${top}}`)),
  );
  return [before, ...braced].join('\\frac');
}

/** Whether both are decimals or fractions of integers, with exactly the same value. */
export function sameNumber(left: string, right: string): boolean {
  const [a, b] = [ratioOf(left), ratioOf(right)];
  return a !== undefined && b !== undefined && a[0] * b[1] === b[0] * a[1];
}

function ratioOf(number: string): [numerator: bigint, denominator: bigint] | undefined {
  if (number.length > MAX_DIGITS) return undefined;
  const ascii = number.replace(OTHER_SCRIPTS_DIGITS, digitValue);
  const text = /^-?\d{1,3}(,\d{3})+(\.\d+)?$/.test(ascii) ? ascii.replaceAll(',', '') : ascii;

  if (/^-?(\d+(\.\d*)?|\.\d+)$/.test(text)) {
    const [whole, decimals = ''] = text.split('.');
    return [BigInt(whole + decimals), 10n ** BigInt(decimals.length)];
  }
  const [, sign, top, bottom] = /^(-?)\\frac\{(-?\d+)\}\{(-?\d+)\}$/.exec(text) ?? [];
  if (top === undefined || BigInt(bottom) === 0n) return undefined;
  return [sign ? -BigInt(top) : BigInt(top), BigInt(bottom)];
}

/** Python reads the digits of every script. Unicode keeps each script's ten together, from zero. */
function digitValue(digit: string): string {
  const codePoint = digit.codePointAt(0) ?? 0;
  let before = 0;
  while (ONE_DIGIT.test(String.fromCodePoint(codePoint - before - 1))) before++;
  return String(before % 10);
}
