/**
 * Whether two answers mean the same. Time is limited by counting work, not by a clock, so that a verdict is the same
 * on every machine: answers have a greatest length, each is read in one pass, and `value.ts` bounds each operation.
 */

import { evaluate } from './evaluate';
import { matchesExpression } from './match';
import { areEqual, divide, ratio, type Value } from './value';

/** Over three times the longest answer in MATH's level 5. */
const MAX_LENGTH = 400;
/** Most entries in a list whose order is free, since each is compared with each. */
const MAX_UNORDERED = 16;

/** Formulas are compared at three points. The last is negative, to tell `x` from `\sqrt{x^2}`. */
const POINTS = [1n, 2n, -3n].map((step) => (name: string): Value => {
  const letter = [...name].reduce((sum, character) => sum + BigInt(character.charCodeAt(0)), 0n);
  return ratio(step * (1009n + ((letter ** 3n * (step + 7n)) % 997n)), 2003n);
});

/** Spellings that do not change the meaning, in order. */
const RESPELLINGS: [RegExp, string][] = [
  [/\\\\/g, ' ; '],
  [/(?<=\d)(,\\!\s*|\{,\}|\\,)(?=\d{3})/g, ''],
  [/\\(left|right|displaystyle|q?quad|[bB]igg?[lr]?)(?![a-zA-Z])|\\[!,;: ]|~/g, ' '],
  [/\\?[$%]|\^\s*(\\circ|\{\\circ\})|°/g, ''],
  [/\\[dtc](frac|binom)/g, '\\$1'],
  [/\\(cdot|times)(?![a-zA-Z])|[×·]/g, '*'],
  [/\\div/g, '/'],
  [/−/g, '-'],
  [/π/g, '\\pi '],
  [/√/g, '\\sqrt '],
  [/\+\s*\\infty/g, '\\infty'],
  [/\\(text|mbox)\{\s*(and|or)\s*\}/g, ','],
  [/,\s*,/g, ','],
  // A unit after a value. Words of size are part of the value.
  [
    /(?<=[\d}]|\\pi)\s*\\(text|mbox)\{(?![^{}]*(hundred|thousand|illion))\s*[a-zA-Z][a-zA-Z ./]+\}(\^\{?[23]\}?)?\s*$/g,
    '',
  ],
  [/\\(text|textbf|mbox|mathrm|mathbf)\{([^{}]*)\}/g, '$2'],
  // A mixed number.
  [/(?<![\d.^_]|\\[a-z]+\s*)(\d+)\s*(\\frac\s*(\{\d+\}|\d)\s*(\{\d+\}|\d))/g, '($1+$2)'],
];

const MATRIX = /^\\begin\{[pb]matrix\}(.*)\\end\{[pb]matrix\}$/s;
const NAMED_VALUE = /^(?:[a-zA-Z](?:\([a-z]\))?|\\[a-z]+|\([a-z, ]+\))\s*(?:=|\\in(?![a-z]))([^=]*)$/;
/** Read as a product, any anagram of a word would equal it. */
const WORD = /(?<![\\a-zA-Z])[a-zA-Z]{4}|^[a-zA-Z]{2,}$/;
/** So many digits can agree with an irrational number to within rounding, though they never equal it. */
const MANY_DIGITS = /\d{9}/;

export function isEquivalent(prediction: string, answer: string): boolean {
  if (matchesExpression(prediction, answer)) return true;
  if (Math.max(prediction.length, answer.length) > MAX_LENGTH) return false;
  return sameInAnyOrder(alternatives(respell(prediction)), alternatives(respell(answer)));
}

function respell(latex: string): string {
  const text = RESPELLINGS.reduce((text, [from, to]) => text.replace(from, to), latex).trim();
  return /^-?\d{1,3}(,\d{3})+(\.\d+)?$/.test(text) ? text.replaceAll(',', '') : text;
}

/** The solutions that an answer lists, as `1, 2`, `\{1, 2\}` or `1 \pm 2`. */
function alternatives(text: string): string[] {
  const entries = splitOutsideBrackets(text.replace(/^\\\{([^]*)\\\}$/, '$1'), ',');
  return entries.flatMap((entry) => {
    const sides = entry.split('\\pm');
    return sides.length === 2 ? [sides.join('+'), sides.join('-')] : [entry];
  });
}

function splitOutsideBrackets(text: string, separator: string): string[] {
  const parts: string[] = [];
  let [depth, start] = [0, 0];
  for (let index = 0; index < text.length; index++) {
    if ('([{'.includes(text[index])) depth++;
    else if (')]}'.includes(text[index])) depth--;
    else if (depth === 0 && text.startsWith(separator, index)) {
      parts.push(text.slice(start, index));
      start = index + separator.length;
    }
  }
  return [...parts, text.slice(start)].map((part) => part.trim());
}

function sameInAnyOrder(left: string[], right: string[]): boolean {
  if (left.length !== right.length || left.length > MAX_UNORDERED) return false;
  const unmatched = [...right];
  return left.every((entry) => {
    const index = unmatched.findIndex((other) => sameEntry(entry, other));
    return index >= 0 && unmatched.splice(index, 1).length > 0;
  });
}

function sameInOrder(left: string[], right: string[], same = sameEntry): boolean {
  return left.length === right.length && left.every((entry, index) => same(entry.trim(), right[index].trim()));
}

function sameEntry(left: string, right: string): boolean {
  const both = <T>(read: (text: string) => T): [T, T] => [read(left), read(right)];
  const [leftText, rightText] = both((text) => text.replace(/\s/g, ''));
  if (leftText === '' || rightText === '') return false;
  if (leftText === rightText) return true;

  const [leftValue, rightValue] = both((text) => NAMED_VALUE.exec(text)?.[1].trim());
  if (left.includes('=') && right.includes('=') && sameEquation(left, right)) return true;
  if (leftValue && rightValue) return leftText[0] === rightText[0] && sameEntry(leftValue, rightValue);
  if (leftValue || rightValue) return sameEntry(leftValue ?? left, rightValue ?? right);

  const unions = both((text) => splitOutsideBrackets(text, '\\cup'));
  if (unions[0].length > 1) return sameInAnyOrder(...unions);

  const [leftRows, rightRows] = both((text) => MATRIX.exec(text)?.[1].replace(/;\s*$/, '').split(';'));
  if (leftRows && rightRows) return sameInOrder(leftRows, rightRows, (a, b) => sameInOrder(a.split('&'), b.split('&')));

  const tuples = both((text) => (/^[([].*[)\]]$/s.test(text) ? splitOutsideBrackets(text.slice(1, -1), ',') : []));
  if (tuples[0].length > 1) {
    // The brackets tell an open interval from a closed one.
    return left[0] === right[0] && left.at(-1) === right.at(-1) && sameInOrder(...tuples);
  }

  if (WORD.test(left) && WORD.test(right)) return leftText.toLowerCase() === rightText.toLowerCase();
  return sameValue(left, right);
}

function sameValue(left: string, right: string): boolean {
  const mustBeExact = MANY_DIGITS.test(left) || MANY_DIGITS.test(right);
  return POINTS.every((point) => {
    const [a, b] = [evaluate(left, point), evaluate(right, point)];
    if (!a || !b || (mustBeExact && !(a.exact && b.exact))) return false;
    return areEqual(a, b);
  });
}

/** Equations agree if one, with everything moved to the left, is a multiple of the other. */
function sameEquation(left: string, right: string): boolean {
  const quotients = POINTS.map((point) => {
    const [a, b] = [left, right].map((equation) => evaluate(`(${equation.replace('=', ')-(')})`, point));
    return a && b && divide(a, b);
  });
  const [first] = quotients;
  if (!first || areEqual(first, ratio(0n))) return false;
  return quotients.every((quotient) => quotient !== undefined && areEqual(quotient, first));
}
