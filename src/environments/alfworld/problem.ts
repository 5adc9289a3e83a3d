import { UserError } from '../../core/errors';

type Expression = string | Expression[];

/** A predicate and its arguments. In a goal, an argument that starts with `?` is a variable. */
export type Fact = readonly string[];

/** Holds when some choice of its variables makes every fact true and keeps each `distinct` pair apart. */
export interface Goal {
  facts: Fact[];
  distinct: Fact[];
}

export interface Problem {
  facts: Fact[];
  goal: Goal;
}

/** Reads a PDDL problem, in lower case as the real engine does. */
export function parseProblem(pddl: string): Problem {
  const [definition] = parseExpressions(pddl.toLowerCase());
  const goal: Goal = { facts: [], distinct: [] };
  for (const condition of section(definition, ':goal')) addCondition(goal, condition, new Map());
  return { facts: section(definition, ':init').map(atoms), goal };
}

function parseExpressions(text: string): Expression[] {
  const open: Expression[][] = [[]];
  for (const token of text.match(/[()]|[^\s()]+/g) ?? []) {
    const current = open[open.length - 1];
    if (token === '(') {
      const list: Expression[] = [];
      current.push(list);
      open.push(list);
    } else if (token !== ')') current.push(token);
    else if (open.length > 1) open.pop();
  }
  return open[0];
}

function section(definition: Expression | undefined, name: string): Expression[] {
  const found = Array.isArray(definition) ? definition.find((part) => part[0] === name) : undefined;
  if (!Array.isArray(found)) throw unreadable(`it has no ${name} section`);
  return found.slice(1);
}

/** Flattens nested `and` and `exists`. `scope` renames variables, since two `exists` may use one name. */
function addCondition(goal: Goal, condition: Expression, scope: ReadonlyMap<string, string>): void {
  const [head, ...parts] = condition;
  const inScope = (fact: Fact): Fact => fact.map((term) => scope.get(term) ?? term);
  if (head === 'and') {
    for (const part of parts) addCondition(goal, part, scope);
  } else if (head === 'exists') {
    const inner = new Map(scope);
    for (const term of atoms(parts[0])) if (term.startsWith('?')) inner.set(term, `${term}#${goal.facts.length}`);
    addCondition(goal, parts[1], inner);
  } else if (head === 'not' && parts[0][0] === '=') {
    goal.distinct.push(inScope(atoms(parts[0]).slice(1)));
  } else {
    goal.facts.push(inScope(atoms(condition)));
  }
}

function atoms(expression: Expression): Fact {
  if (Array.isArray(expression) && expression.every((part) => typeof part === 'string')) return expression;
  throw unreadable(`it uses "${String(expression[0])}" where a plain fact belongs`);
}

function unreadable(cause: string): UserError {
  return new UserError(`An ALFWorld game cannot be read: ${cause}. Delete the stored copy and download it again.`);
}
