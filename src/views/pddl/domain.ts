// A learned theory as a PDDL domain.
import type { PriorKnowledge } from '../../agent/prior-knowledge.js';
import { termKey } from '../../logic/canonical.js';
import { callsIn, negatedIn, negationOf } from '../../logic/goals.js';
import { Symbols } from '../../logic/symbols.js';
import {
  argsOf,
  indicatorOf,
  isVariable,
  literal,
  nameOf,
  substitute,
  variable,
  variablesOf,
} from '../../logic/term.js';
import type { Clause, Literal, Term } from '../../logic/term.js';
import { Language } from '../../planning/language.js';
import type { Law } from '../../planning/model.js';
import { determinised } from '../../planning/problem.js';
import { isQuantity } from '../../theory/laws/signature.js';
import type { Theory } from '../../theory/theory.js';
import type { Declarations } from '../../worlds/pddl/pddl-world.js';
import { all, Writer, type Formula, type Scope } from './formulas.js';
import { Namespace, Spelling } from './spelling.js';

const WIDTH = 100;
/** The words that call for a requirement. */
const REQUIREMENTS = {
  '=': ':equality',
  or: ':disjunctive-preconditions',
  exists: ':existential-preconditions',
  when: ':conditional-effects',
  ':derived': ':derived-predicates',
};

export interface PddlOptions {
  /** Writes out each invented predicate of one clause where it is used, for planners without derived predicates. */
  readonly unfold?: boolean;
}

/** Chances are determinised as for the agent's own plans, and rewards are left out. */
export function pddlOf(
  theory: Pick<Theory, 'laws' | 'concepts'>,
  { vocabulary, background }: PriorKnowledge,
  declarations?: Declarations,
  { unfold }: PddlOptions = {},
): string {
  // What rests on history is a fact that a problem states.
  const concepts = theory.concepts.filter(({ origin }) => origin !== 'history');
  const language = new Language(
    new Symbols(),
    new Set(),
    background.program,
    concepts.flatMap(({ clauses }) => clauses),
  );
  const plain = <T extends Law | Clause>(rule: T): T =>
    unfold ? { ...rule, body: language.unfolded(rule.body) } : rule;
  const laws = determinised(theory.laws).map(plain);
  const called = new Set(laws.flatMap(({ body }) => body.flatMap(callsIn)));
  const clauses: Clause[] = [];
  for (const predicate of called) {
    for (const clause of language.definitionOf(predicate).map(plain)) {
      clauses.push(clause);
      for (const call of clause.body.flatMap(callsIn)) called.add(call);
    }
  }

  const spelling = new Spelling(vocabulary, theory.concepts, declarations);
  const names = new Namespace();
  const rules = [
    ...clauses.map((clause) => derived(clause, spelling)),
    ...[...spelling.actions.keys()].flatMap((action) => {
      const own = laws.filter((law) => indicatorOf(law.action) === action);
      return own.length > 0 ? [operator(names.of(nameOf(own[0].action)), own, spelling)] : [];
    }),
  ];
  const predicates = [...spelling.predicates]
    .filter(([key]) => !spelling.marks.has(key) && (called.has(key) || vocabulary.indicators.includes(key)))
    .filter(([, sorts]) => !sorts.some(isQuantity))
    .map(([key, sorts]) => [spelling.predicate(key), ...parameters(sorts, new Writer(spelling, key)).typed]);
  const constants = [...spelling.constants].map(([name, type]) => `${name} - ${type}`);
  const types = spelling.typeDeclarations();
  const sections = [
    [':requirements', ':strips', ':typing', ...requirementsOf(rules)],
    ...[
      [':types', ...types],
      [':constants', ...constants],
    ].filter(({ length }) => length > 1),
    [':predicates', ...predicates],
    ...rules,
  ];
  const title = `(define (domain ${new Namespace().of(vocabulary.description.name)})`;
  return `${[title, ...sections.map((section) => `  ${laidOut(section, 2)}`)].join('\n')})\n`;
}

function parameters(sorts: readonly string[], writer: Writer): { typed: string[]; scope: Scope } {
  return writer.declare(
    sorts.map((sort, i) => [`#${i}`, sort]),
    new Map(),
  );
}

/** The goals, with the head's arguments as the numbered parameters. */
function overParameters(head: Literal, goals: readonly Literal[]): { goals: Literal[]; equalities: Literal[] } {
  const placeOf = (name: string): number => argsOf(head).findIndex((arg) => isVariable(arg) && arg.name === name);
  const numbered = (name: string): Term | undefined => (placeOf(name) < 0 ? undefined : variable(`#${placeOf(name)}`));
  const equalities = argsOf(head).flatMap((arg, i) =>
    isVariable(arg) && placeOf(arg.name) === i ? [] : [literal('=', [variable(`#${i}`), substitute(arg, numbered)])],
  );
  return { goals: goals.map((goal) => substitute(goal, numbered)), equalities };
}

function derived({ head, body }: Clause, spelling: Spelling): Formula {
  const key = indicatorOf(head);
  const writer = new Writer(spelling, `the concept ${key}`);
  const { typed, scope } = parameters(spelling.predicates.get(key)!, writer);
  const { goals, equalities } = overParameters(head, body);
  return [':derived', [spelling.predicate(key), ...typed], writer.condition([...equalities, ...goals], scope)];
}

/** What all of an action's laws ask is its precondition, and the rest of each is the condition of its effects. */
function operator(name: string, laws: readonly Law[], spelling: Spelling): Formula {
  const key = indicatorOf(laws[0].action);
  const writer = new Writer(spelling, `the action ${key}`);
  const { typed, scope } = parameters(spelling.actions.get(key)!, writer);
  const parts = laws.map(({ action, body, adds, deletes }) => {
    const changes = overParameters(action, [...adds, ...deletes.map((fact) => negationOf([fact]))]).goals;
    const [goals, results] = writer.withConstants(overParameters(action, body).goals, changes, scope);
    return { goals, results, keys: goals.map((goal) => closedKey(goal, goals, scope)) };
  });
  const isCommon = (own?: string): boolean => own !== undefined && parts.every(({ keys }) => keys.includes(own));
  const common = parts[0].goals.filter((_, i) => isCommon(parts[0].keys[i]));
  const rests = parts.map(({ goals, keys }) => goals.filter((_, i) => !isCommon(keys[i])));
  const further = rests.some(({ length }) => length === 0)
    ? []
    : [
        all(
          'or',
          rests.map((rest) => writer.condition(rest, scope)),
        ),
      ];
  const precondition = all('and', [writer.condition(common, scope), ...further]);
  const effect = all(
    'and',
    parts.flatMap(({ results }, i) => writer.effects(rests[i], results, scope)),
  );
  return [':action', name, ':parameters', typed, ':precondition', precondition, ':effect', effect];
}

/** A key for a goal that shares no variable with the rest of its body but the action's own. */
function closedKey(goal: Literal, body: readonly Literal[], scope: Scope): string | undefined {
  const own = [...variablesOf([goal])].filter((name) => !scope.has(name));
  const bound = variablesOf(body.filter((each) => !negatedIn(each)));
  if (own.some((name) => bound.has(name))) return undefined;
  return termKey(goal, (name) => (scope.has(name) ? name : `_${own.indexOf(name)}`));
}

function requirementsOf(rules: readonly Formula[]): string[] {
  const needed = new Set<string>();
  const visit = (formula: Formula, isCondition: boolean): void => {
    if (typeof formula === 'string' || formula.length === 0) return;
    const head = String(formula[0]);
    if (Object.hasOwn(REQUIREMENTS, head)) needed.add(REQUIREMENTS[head as keyof typeof REQUIREMENTS]);
    if (head === 'not' && isCondition) needed.add(':negative-preconditions');
    if (head === 'not' && ['and', 'exists', 'not'].includes(String(formula[1][0]))) needed.add(REQUIREMENTS.or);
    formula.forEach((part, i) => visit(part, head === 'when' ? i === 1 : isCondition && formula[i - 1] !== ':effect'));
  };
  for (const rule of rules) visit(rule, true);
  return [...needed].sort();
}

/** On one line where that fits, and else with a line for each part. A keyword stays with what follows it. */
function laidOut(formula: Formula, indent: number): string {
  if (typeof formula === 'string') return formula;
  const line = `(${formula.map((part) => laidOut(part, -Infinity)).join(' ')})`;
  if (indent + line.length <= WIDTH && formula[0] !== ':action') return line;
  const isAttached = (i: number): boolean =>
    i === 0 || /^(:action|:derived|:parameters|:precondition|:effect|exists|forall|not)$/.test(String(formula[i - 1]));
  const parts = formula.map(
    (part, i) => (isAttached(i) ? ' '.repeat(Math.sign(i)) : `\n${' '.repeat(indent + 2)}`) + laidOut(part, indent + 2),
  );
  return `(${parts.join('')})`;
}
