import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { extractLetter } from '../../src/scoring/letter';
import { isEquivalent } from '../../src/scoring/math/equivalent';
import { extractExpression, extractNumber } from '../../src/scoring/math/extract';
import { matchesExpression, sameNumber } from '../../src/scoring/math/match';
import { extractPatch } from '../../src/scoring/patch';
import { scoreShortAnswer } from '../../src/scoring/short-answer';

const tex = String.raw;
/** One pair a line, parted by two spaces or more. */
const pairs = (table) =>
  table
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/ {2,}/));

describe('AIME', () => {
  test('S10: commas and trailing zeros do not break a number, and 25 does not match 5', () => {
    expect(extractNumber('72, in all, yes')).toBe('72');
    expect(extractNumber(tex`\boxed{9{,}500}`)).toBe('9500');
    expect(sameNumber(extractNumber('$29.00'), '29')).toBe(true);
    expect(sameNumber(extractNumber('It is 25'), '5')).toBe(false);
  });

  test.each([
    [tex`\boxed{1} \boxed{x = 042} #### 3`, '042'],
    [tex`\boxed{7} \boxed{\frac{1}{2}}`, '7'],
    [tex`\boxed{n} #### 3 or 4${'\n'}5`, '4'],
    ['The **answer** is 12, not 13', '12'],
    [`Answer: ${'x'.repeat(200)} 12 then 13`, '13'],
    [tex`about 10,\!236`, '10236'],
    ['none', undefined],
  ])('takes the number from %j', (reply, number) => expect(extractNumber(reply)).toBe(number));

  test("compares exactly, in any script's digits", () => {
    expect(sameNumber('042', '42')).toBe(true);
    expect(sameNumber('٤٢', '42')).toBe(true);
    expect(sameNumber('42.00000000000000000001', '42')).toBe(false);
  });
});

describe('MATH', () => {
  test.each([
    [tex`\boxed{1} so \fbox{\frac{1}{2}}.`, tex`\frac{1}{2}`],
    [tex`$\boxed 5$ apples`, '5'],
    [tex`\boxed{1} The answer is $2$${'\n'}or \boxed{3`, '2'],
    ['The answer is\n3/4.\nDone', '3/4'],
    ['3/4', ''],
  ])('takes the answer from %j', (reply, answer) => expect(extractExpression(reply)).toBe(answer));

  test.each(
    pairs(tex`
      \dfrac12                     .5
      \frac1{4}                    1/4
      x=3                          3
      \left( 1, 2 \right)          (1,2)
      90^\circ                     90
      5\text{ cm}                  5
      2\sqrt3                      2\sqrt{3}
      10,\!236                     10236
      -\frac{2}{8}                 -0.25
    `),
  )('the reference matches %s with %s', (a, b) => expect(matchesExpression(a, b)).toBe(true));

  test('S11: an answer that cannot be read matches itself, brackets count, and two empty answers do not match', () => {
    for (const same of [matchesExpression, isEquivalent]) {
      expect(same(tex`\heartsuit_{2`, tex`\heartsuit_{2`)).toBe(true);
      expect(same('[2,5)', '(2,5)')).toBe(false);
      expect(same('', '')).toBe(false);
      expect(same('$ $', '$')).toBe(false);
    }
  });

  test.each(
    pairs(tex`
      \frac{\sqrt2}{2}                         1/\sqrt{2}
      2+6\pi                                   6\pi+2
      \sqrt{1152}                              24\sqrt{2}
      2(1-\sqrt2)                              2 - 2 \sqrt{2}
      \sqrt{3+2\sqrt2}                         1+\sqrt2
      \sqrt[3]{-8}                             -2
      1\frac{1}{3}                             \frac 43
      2^{10}                                   1,024
      \binom{6}{3}                             \frac{5!}{6}
      (x-3)(x^2+9)-18+36                       x^3 - 3x^2 + 9x - 9
      \frac{1}{m}h^2                           \frac{h^2}{m}
      (1+i)^2                                  2i
      2\sin x\cos x                            \sin 2x
      \log_2 8                                 3
      \pm 0.75                                 \frac{3}{4}, -\frac{3}{4}
      \sqrt3 \pm 2                             2 + \sqrt{3}, -2 + \sqrt{3}
      x = 2 \text{ or } x = -1                 -1,2
      \{2, 1, -1, -2\}                         -2,-1,1,2
      (0.5, \sqrt{7/4})                        \left( \frac{1}{2}, \frac{\sqrt{7}}{2} \right)
      [4,+\infty) \cup (-\infty, 0]            (-\infty,0]\cup[4,\infty)
      40x + 46y + 52z = 138                    20x + 23y + 26z - 69 = 0
      2 + x^2                                  y = x^2 + 2
      monday                                   \text{Monday}
      \pi \cdot 15\text{ square units}         15 \pi
      \begin{pmatrix} 1/2 \\ 2 \end{pmatrix}   \begin{pmatrix} 0.5 \\ \sqrt4 \end{pmatrix}
    `),
  )('%s is equivalent to %s, though the reference says no', (a, b) => {
    expect([matchesExpression(a, b), isEquivalent(a, b), isEquivalent(b, a)]).toEqual([false, true, true]);
  });

  test.each(
    pairs(tex`
      1.414                        \sqrt2
      3.141592653589793            \pi
      0.3333333333333333333        \frac13
      2^{100}+1                    2^{100}
      10^{20}\sqrt2+1              10^{20}\sqrt2
      10^{-30}\sqrt2               0
      (5,4)                        (4,5)
      1,1,2                        1,2,2
      -1                           -1,2
      \sqrt{x^2}                   x
      \frac{m^2}{h}                \frac{h^2}{m}
      x+y                          2x
      \text{Dynamo}                \text{Monday}
      0.0011                       0.0011_{2}
      x = x                        20x + 23y + 26z - 69 = 0
      1/0                          2/0
      2 3                          6
      9^{9^{9^9}}                  9^{9^{9^8}}
      9^9^9^9                      1
      (10^{100})!                  1
    `),
  )('%s is not equivalent to %s', (a, b) => {
    expect([isEquivalent(a, b), isEquivalent(b, a)]).toEqual([false, false]);
  });

  test('any text gets a verdict, and the same one twice', () => {
    const pieces = tex`9 99999 ^ ! { } ( ) [ ] , = - / . x \frac \sqrt \log \sin \binom \pm \cup _`.split(' ');
    const text = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => parts.join(''));
    fc.assert(
      fc.property(text, text, (a, b) => isEquivalent(a, b) === isEquivalent(a, b)),
      { seed: 1, numRuns: 3000 },
    );
  });
});

// At this length a scorer that is worse than linear would run for hours.
test.each([' ', '\n', '*', '(', '{', '.', '1', '1,', '#', 'answer', 'answer is ', tex`\boxed{`, tex`\frac`, '--- a'])(
  'scorers finish on a long run of %j',
  (piece) => {
    const reply = `answer ${piece.repeat(200_000)}!`;
    expect(scoreShortAnswer(reply, ['Oslo']).exactMatch).toBe(0);
    expect(extractLetter(reply, ['B'])).toBeUndefined();
    expect(sameNumber(extractNumber(reply) ?? '', '7')).toBe(false);
    expect(isEquivalent(extractExpression(reply), '7')).toBe(false);
    expect(isEquivalent(reply, '7')).toBe(false);
    expect(extractPatch(reply)).toBe('');
  },
);
