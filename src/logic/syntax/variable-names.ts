import { increment } from '../collections.js';
import { argsOf, isCompound, isList, isVariable, substitute, variable, variablesOf, type Term } from '../term.js';

const VALID = /^(?:[A-Z]\w*|_\w+)$/;
/** SWI-Prolog warns when a name that starts with an underscore occurs twice. */
const VALID_TWICE = /^[A-Z]\w*$/;

/**
 * Gives each variable a name that can be printed, keeping the one it has where possible.
 * For a clause, given as its head and goals, variables that SWI-Prolog would call singletons become `_`.
 */
export function nameVariables(term: Term, isClause: boolean): Term {
  const taken = variablesOf([term]);
  if (taken.size === 0) return term;
  const shared = isClause ? withoutBranchSingletons(term, new Set()) : term;
  const counts = countVariables(shared, new Map());
  const names = new Map<string, string>();
  for (const [name, count] of counts) {
    const isValid = (isClause ? VALID_TWICE : VALID).test(name);
    if (name === '_' || (count === 1 && (isClause || !isValid))) names.set(name, '_');
    else if (!isValid) names.set(name, freshName(taken));
  }
  return substitute(shared, (name) => (names.has(name) ? variable(names.get(name)!) : undefined));
}

function freshName(taken: Set<string>): string {
  let number = taken.size;
  while (taken.has(`V${number}`)) number++;
  taken.add(`V${number}`);
  return `V${number}`;
}

export function countVariables(term: Term, counts: Map<string, number>): Map<string, number> {
  if (isVariable(term)) increment(counts, term.name);
  else if (isCompound(term)) term.args.forEach((part) => countVariables(part, counts));
  else if (isList(term)) [...term.items, term.tail ?? ''].forEach((part) => countVariables(part, counts));
  return counts;
}

/**
 * A variable that occurs once in a negation or in a branch of a disjunction is a singleton there,
 * unless an earlier goal binds it or, after a branch, a later goal uses it.
 */
function withoutBranchSingletons(goal: Term, before: ReadonlySet<string>, after = new Set<string>()): Term {
  if (!isCompound(goal)) return goal;
  const alone = (branch: Term, later: Set<string>): Term => {
    const inner = withoutBranchSingletons(branch, before, later);
    const counts = countVariables(inner, new Map());
    const isSingleton = (name: string): boolean => counts.get(name) === 1 && !before.has(name) && !later.has(name);
    return substitute(inner, (name) => (isSingleton(name) ? variable('_') : undefined));
  };
  if (goal.name === '\\+' && goal.args.length === 1) return { ...goal, args: [alone(goal.args[0], new Set())] };
  if (goal.name === ';' && goal.args.length === 2) return { ...goal, args: goal.args.map((b) => alone(b, after)) };
  if (![',', '->', '*->'].includes(goal.name)) return goal;
  const bound = new Set(before);
  const args = goal.args.map((part, index) => {
    const result = withoutBranchSingletons(part, bound, variablesOf(goal.args.slice(index + 1), new Set(after)));
    if (!(isCompound(part) && part.name === '\\+' && argsOf(part).length === 1)) variablesOf([result], bound);
    return result;
  });
  return { ...goal, args };
}
