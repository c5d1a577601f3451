import { conjunctsOf } from '../goals.js';
import {
  argsOf,
  argumentsIf,
  indicatorOf,
  isCompound,
  isList,
  isLiteral,
  literal,
  nameOf,
  parseIndicator,
  type Term,
} from '../term.js';

const DECLARATIONS = new Set(
  'dynamic discontiguous multifile table meta_predicate public op module encoding style_check'.split(' '),
);
/** Flags that the reader obeys, or that change no answer. */
const HARMLESS_FLAGS =
  /^(?:(?:double|back)_quotes|encoding|verbose\w*|\w+_write_options|stack_limit|table_space|gc|debug\w*|\w+_warnings?)$/;
const CONDITIONALS = new Set(['if/1', 'elif/1', 'else/0', 'endif/0']);

/** Whether the directive leaves the clauses as they are written. */
export function isDeclaration(directive: Term): boolean {
  return conjunctsOf(directive).every(
    (goal) => isLibraryImport(goal) || (isCompound(goal) && (DECLARATIONS.has(goal.name) || setsHarmlessFlag(goal))),
  );
}

function setsHarmlessFlag(goal: Term): boolean {
  const flag = argumentsIf(goal, 'set_prolog_flag', 2)?.[0];
  return typeof flag === 'string' && HARMLESS_FLAGS.test(flag);
}

/**
 * In a list of sentences, `:- '$file'(Name, Goal)` and `:- '$end'` enclose those of another file. `Goal` loads it,
 * and has a blank for its first argument.
 */
export const [BEGIN_FILE, END_FILE] = ['$file', '$end'];

export function isLibraryImport(goal: Term): boolean {
  if (!isCompound(goal) || !['use_module', 'ensure_loaded'].includes(goal.name)) return false;
  return itemsOf(goal.args[0] ?? '').every((source) => argumentsIf(source, 'library', 1));
}

export function isConditional(directive: Term): boolean {
  return isLiteral(directive) && CONDITIONALS.has(indicatorOf(directive));
}

/** The members of a list or a conjunction. */
export function itemsOf(term: Term): Term[] {
  return isList(term) ? term.items.flatMap(itemsOf) : (argumentsIf(term, ',', 2)?.flatMap(itemsOf) ?? [term]);
}

type Property = 'dynamic' | 'table' | 'multifile';

/** What follows the property in the directive, without options and modules. */
function specifications(directive: Term, kind: Property): Term[] {
  const bare = (term: Term): Term[] => {
    const inner = argumentsIf(term, 'as', 2)?.[0] ?? argumentsIf(term, ':', 2)?.[1];
    return inner === undefined ? [term] : itemsOf(inner).flatMap(bare);
  };
  const goals = conjunctsOf(directive).filter((goal) => isCompound(goal) && goal.name === kind);
  return goals.flatMap((goal) => (isCompound(goal) ? itemsOf(goal.args[0] ?? '') : [])).flatMap(bare);
}

/** The predicates (`name/arity`) that the directive declares to have the property. */
export function declared(directive: Term, kind: Property): string[] {
  return specifications(directive, kind).flatMap(
    (term) => indicatorIn(term) ?? (isLiteral(term) ? indicatorOf(term) : []),
  );
}

/** Whether the directive asks for tables that aggregate their answers, as `:- table path(_, _, min)` does. */
export function tablesByMode(directive: Term): boolean {
  return specifications(directive, 'table').some((term) => indicatorIn(term) === undefined);
}

/** The key of the predicate that the term `name/arity` or `name//arity` stands for. */
export function indicatorIn(term: Term): string | undefined {
  if (!isLiteral(term) || !['/', '//'].includes(nameOf(term))) return undefined;
  const [name, arity] = argsOf(term);
  if (typeof name !== 'string' || typeof arity !== 'number') return undefined;
  return `${name}/${nameOf(term) === '/' ? arity : arity + 2}`;
}

export function indicatorTerm(indicator: string): Term {
  const { name, arity } = parseIndicator(indicator);
  return literal('/', [name, arity]);
}
