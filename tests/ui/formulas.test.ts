import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitFormulas } from '../../src/ui/evosteer/formulas';

test('finds each kind of formula, and leaves escaped and unclosed delimiters as prose', () => {
  const text = String.raw`Pay \$5 or $\$x$, $$a$$ \[b\] \(c\) \boxed{\frac{1}{2}} and $ more`;
  const formulas = splitFormulas(text).flatMap(({ tex, display }) => (tex ? [[tex, display]] : []));
  expect(formulas).toEqual([
    ['\\$x', false],
    ['a', true],
    ['b', true],
    ['c', false],
    ['\\boxed{\\frac{1}{2}}', false],
  ]);
});

test('no text is lost', () => {
  const text = fc
    .array(fc.constantFrom('$', '\\', '[', ']', '(', ')', '\\boxed{', '}', 'x', '\n'))
    .map((parts) => parts.join(''));
  const rejoined = (whole) =>
    splitFormulas(whole)
      .map(({ source }) => source)
      .join('');
  fc.assert(
    fc.property(text, (whole) => rejoined(whole) === whole),
    { seed: 1, numRuns: 1000 },
  );
});
