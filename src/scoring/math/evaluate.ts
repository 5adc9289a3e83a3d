/** Works out one LaTeX expression in a single pass over its tokens, with no backtracking. */

import { add, applyToReal, approximately, divide, factorial, logarithm, multiply } from './value';
import { negate, power, ratio, subtract, type Value } from './value';

const TOKEN = /\\[a-zA-Z]+|\d+(?:\.\d*)?|\.\d+|\S/g;
const NUMBER = /^\.?\d/;
const VARIABLE = /^([a-zA-Z]|\\(alpha|beta|gamma|theta|phi|lambda|omega))$/;
const CLOSING = new Map(Object.entries({ '(': ')', '{': '}', '[': ']' }));

const CONSTANTS = new Map(
  Object.entries({ '\\pi': approximately(Math.PI), e: approximately(Math.E), i: approximately(0, 1) }),
);

const sine = (x: Value): Value => applyToReal(Math.sin, x);
const cosine = (x: Value): Value => applyToReal(Math.cos, x);
const FUNCTIONS = new Map(
  Object.entries<(x: Value) => Value>({
    '\\sin': sine,
    '\\cos': cosine,
    '\\tan': (x) => divide(sine(x), cosine(x)),
    '\\cot': (x) => divide(cosine(x), sine(x)),
    '\\sec': (x) => divide(ratio(1n), cosine(x)),
    '\\csc': (x) => divide(ratio(1n), sine(x)),
    '\\ln': logarithm,
  }),
);
const isFunction = (token: string): boolean => FUNCTIONS.has(token) || token === '\\log';

class Unreadable extends Error {}

/** Undefined if the text is no expression that we can read. */
export function evaluate(latex: string, variable: (name: string) => Value): Value | undefined {
  try {
    return new Evaluator(latex, variable).whole();
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}

class Evaluator {
  /** Reversed, so that the next token is the last. */
  readonly #tokens: string[];
  readonly #variable: (name: string) => Value;

  constructor(latex: string, variable: (name: string) => Value) {
    this.#tokens = (latex.match(TOKEN) ?? []).reverse();
    this.#variable = variable;
  }

  whole(): Value {
    return this.#sumUpTo('');
  }

  get #next(): string {
    return this.#tokens.at(-1) ?? '';
  }

  #take(token: string): boolean {
    const isNext = this.#next === token;
    if (isNext) this.#tokens.pop();
    return isNext;
  }

  #sumUpTo(closing: string): Value {
    let value = this.#product();
    while (this.#next === '+' || this.#next === '-') value = add(value, this.#product());
    if (!this.#take(closing)) throw new Unreadable();
    return value;
  }

  #product(): Value {
    let value = this.#signed();
    for (;;) {
      if (this.#take('*')) value = multiply(value, this.#signed());
      else if (this.#take('/')) value = divide(value, this.#signed());
      else if (this.#factorFollows()) value = multiply(value, this.#raised());
      else return value;
    }
  }

  /** A number does not count, since "2 3" is no product. */
  #factorFollows(): boolean {
    return /^[\\a-zA-Z({[]/.test(this.#next);
  }

  #signed(): Value {
    if (this.#take('-')) return negate(this.#signed());
    return this.#take('+') ? this.#signed() : this.#raised();
  }

  #raised(): Value {
    const atom = this.#atom();
    const base = this.#take('!') ? factorial(atom) : atom;
    return this.#take('^') ? power(base, this.#exponent()) : base;
  }

  /** Reads `2^10` and `2^-1` as their writer meant them, which is not how TeX would set them. */
  #exponent(): Value {
    return this.#take('-') ? negate(this.#raised()) : this.#raised();
  }

  /** A command's argument, which without braces is one digit: `\frac12`. */
  #argument(): Value {
    const digits = this.#next;
    if (/^\d./.test(digits)) this.#tokens.splice(-1, 1, digits.slice(1), digits[0]);
    return this.#atom();
  }

  #atom(): Value {
    const token = this.#tokens.pop() ?? '';
    const closing = CLOSING.get(token);
    if (closing) return this.#sumUpTo(closing);
    if (NUMBER.test(token)) {
      const [whole, decimals = ''] = token.split('.');
      return ratio(BigInt(whole + decimals), 10n ** BigInt(decimals.length));
    }
    if (isFunction(token)) return this.#call(token);
    if (token === '\\frac') return divide(this.#argument(), this.#argument());
    if (token === '\\sqrt') {
      const degree = this.#take('[') ? this.#sumUpTo(']') : ratio(2n);
      return power(this.#atom(), divide(ratio(1n), degree));
    }
    if (token === '\\binom') {
      const [n, k] = [this.#argument(), this.#argument()];
      return divide(factorial(n), multiply(factorial(k), factorial(subtract(n, k))));
    }
    const value = CONSTANTS.get(token) ?? (VARIABLE.test(token) ? this.#variable(token) : undefined);
    if (!value) throw new Unreadable();
    return value;
  }

  #call(name: string): Value {
    const base = name === '\\log' && this.#take('_') ? this.#argument() : ratio(10n);
    const exponent = this.#take('^') ? this.#argument() : ratio(1n);
    // A power of -1 means the inverse function.
    if (exponent.re < 0) throw new Unreadable();
    const operand = this.#operand();
    const value = FUNCTIONS.get(name)?.(operand) ?? divide(logarithm(operand), logarithm(base));
    return power(value, exponent);
  }

  /** Without brackets it runs to the next function: `\sin 2x \cos x`. */
  #operand(): Value {
    if (this.#next === '(') return this.#atom();
    let value = this.#raised();
    while (this.#factorFollows() && !isFunction(this.#next)) value = multiply(value, this.#raised());
    return value;
  }
}
