// A learned theory as a PDDL domain.
import type { Finding } from '../../agent/audit.js';
import type { PriorKnowledge } from '../../agent/prior-knowledge.js';
import { termKey } from '../../logic/canonical.js';
import { addNew, grouped } from '../../logic/collections.js';
import { negatedIn } from '../../logic/goals.js';
import { argsOf, nameOf, variablesOf, type Literal } from '../../logic/term.js';
import { isQuantity } from '../../theory/laws/signature.js';
import type { Theory } from '../../theory/theory.js';
import type { Words } from '../../worlds/pddl/domain.js';
import { COST } from '../../worlds/pddl/formulas.js';
import type { Declarations } from '../../worlds/pddl/pddl-world.js';
import { isParameter, parameter, ruleOf, type Draw, type Rule } from './effects.js';
import { boundIn, definitionOf, factored } from './factors.js';
import { all, chanceOf, together, Writer, type Scope } from './formulas.js';
import { shapesIn, type Shape } from './functions.js';
import { ASSIGN, Lexicon, textOf } from './inlining.js';
import { caveatsOf, omissionsOf } from './notes.js';
import { rulesOf, type PddlOptions } from './rules.js';
import { Spelling } from './spelling.js';
import { widenConcepts } from './types.js';

const WIDTH = 100;
/** A planner copies an action for each alternative of its precondition and each value of its variables. Past this many, they are named. */
const MOST_PLAIN_WAYS = 2;
/** The words that call for a requirement. */
const REQUIREMENTS = {
  '=': ':equality',
  or: ':disjunctive-preconditions',
  imply: ':disjunctive-preconditions',
  exists: ':existential-preconditions',
  when: ':conditional-effects',
  probabilistic: ':probabilistic-effects',
  ':derived': ':derived-predicates',
};

export interface Exported {
  /** The text of a PDDL domain. */
  readonly domain: string;
  /** How many actions it has. */
  readonly actions: number;
  /** Where it differs from the theory, a sentence each. */
  readonly notes: readonly string[];
}

/** What the record tells of the world, beyond its description. */
export interface Setting {
  readonly declarations?: Declarations;
  readonly shapes?: ReadonlyMap<string, Shape>;
}

/** Rewards are left out. */
export function pddlOf(
  theory: Pick<Theory, 'laws' | 'concepts'> & { readonly open?: readonly Finding[] },
  prior: PriorKnowledge,
  { declarations, shapes = shapesIn(prior.vocabulary.description, []) }: Setting = {},
  options: PddlOptions = {},
): Exported {
  const { vocabulary } = prior;
  const { axioms = [], marks = {} } = declarations ?? {};
  const keyOf = (original: string): string => {
    const { name, types } = vocabulary.predicates.get(original)!;
    return `${name}/${types.length}`;
  };
  const given = [...new Set(axioms.map(([, [name]]) => keyOf(name as string)))];
  const lexicon = new Lexicon(vocabulary, shapes);
  const rules = rulesOf(
    theory,
    prior,
    { lexicon, follow: new Set([...given, ...Object.keys(marks).map(keyOf)]) },
    options,
  );
  const effects = rules.draws.flat();
  const literals = [
    ...[...effects, ...rules.clauses].flatMap(({ goals }) => goals),
    ...effects.flatMap(({ changes }) => changes),
  ];
  const spelling = new Spelling(
    vocabulary,
    theory.concepts,
    lexicon.functions,
    literals.flatMap(valuesIn),
    declarations,
  );
  widenConcepts(spelling.predicates, rules.clauses, effects, spelling.actions, spelling.hierarchy);
  const tied = rules.draws.map((draw) =>
    draw.map((effect) => {
      const [goals, changes] = spelling.withConstants(effect.goals, effect.changes, isParameter);
      return { ...effect, goals, changes };
    }),
  );
  const parts = options.unfold ? [{ draws: tied, clauses: [] }] : tied.map((draw) => factored(draw, spelling));
  const clauses = [...rules.clauses, ...parts.flatMap((part) => part.clauses)];
  const named = (rule: Rule): readonly Literal[] => {
    if (options.unfold || boundIn(rule.goals).length === 0) return rule.goals;
    const definition = definitionOf(rule, spelling);
    clauses.push(ruleOf(definition));
    return [definition.head];
  };

  const costs = declarations?.functions?.[COST] ? [['increase', [COST], '1']] : [];
  const byAction = grouped(
    parts.flatMap(({ draws }) => draws),
    ([{ owner }]) => owner,
  );
  const actions = [...spelling.actions.keys()];
  const operators = actions
    .filter((key) => byAction.has(key))
    .map((key) => operator(byAction.get(key)!, { costs, named }, spelling));
  const structures = [...axioms, ...clauses.map((clause) => derived(clause, spelling)), ...operators];
  const called = new Set([...rules.called, ...clauses.map(({ owner }) => owner)]);
  const used = [...spelling.predicates.keys()].filter(
    (key) =>
      !spelling.marks.has(key) &&
      !lexicon.functions.has(key) &&
      (called.has(key) || vocabulary.indicators.includes(key)),
  );
  const numeric = used.filter((key) => spelling.predicates.get(key)!.some(isQuantity));
  // Once a law uses one, all are declared, so that a problem may state them and a goal may ask of them.
  const isNumeric = [...lexicon.functions.keys()].some((key) => declarations || spelling.isMentioned(key));
  const kept = isNumeric ? [...lexicon.functions] : [];
  const stated = new Set(kept.map(([, { of }]) => of));
  const functions = declarations
    ? Object.entries(declarations.functions ?? {})
    : kept.map(([key, { sorts }]) => [spelling.predicate(key), sorts] as const);
  const hasFluents = isNumeric || (functions.length > 0 && costs.length === 0);
  const sections = [
    [
      ':requirements',
      ':strips',
      ':typing',
      ...(hasFluents ? [':fluents'] : []),
      ...(costs.length > 0 ? [':action-costs'] : []),
      ...requirementsOf(structures),
    ],
    ...declared(
      used.filter((key) => !numeric.includes(key)),
      functions,
      spelling,
    ),
    ...structures,
  ];
  // Whoever gets only the file must not take a law for more certain than it is.
  const caveats = caveatsOf(rules, theory.open);
  const lines = [...caveats.map((note) => `; Note: ${note}.`), ...sections.map((section) => laidOut(section, 2))];
  const absent = actions.filter((key) => !byAction.has(key));
  return {
    domain: `${[`(define (domain ${spelling.domain})`, ...lines].join('\n  ')})\n`,
    actions: byAction.size,
    notes: [
      ...caveats,
      ...omissionsOf(rules, {
        absent,
        numeric: numeric.filter((key) => !stated.has(key)),
        derived: given,
        hasCosts: costs.length > 0,
        keepsChances: options.probabilistic === true,
      }),
      ...spelling.renamings(),
    ],
  };
}

/** Only once all else is written are the constants and types known. */
function declared(
  predicates: readonly string[],
  functions: readonly (readonly [string, readonly string[]])[],
  spelling: Spelling,
): Words[] {
  const signature = (name: string, sorts: readonly string[]): Words => [
    name,
    ...parameters(sorts, new Writer(spelling)).typed,
  ];
  const sections = [
    [':constants', ...spelling.constantDeclarations()],
    [':predicates', ...predicates.map((key) => signature(spelling.predicate(key), spelling.predicates.get(key)!))],
    [':functions', ...functions.map(([name, sorts]) => `${laidOut(signature(name, sorts), -Infinity)} - number`)],
  ];
  return [[':types', ...spelling.typeDeclarations()], ...sections].filter(({ length }) => length > 1);
}

function valuesIn(goal: Literal): string[] {
  return negatedIn(goal)?.flatMap(valuesIn) ?? argsOf(goal).filter((arg) => typeof arg === 'string');
}

function parameters(sorts: readonly string[], writer: Writer): { typed: string[]; scope: Scope } {
  return writer.declare(
    sorts.map((sort, i) => [parameter(i), sort]),
    new Map(),
  );
}

function derived({ owner, goals }: Rule, spelling: Spelling): Words {
  const writer = new Writer(spelling);
  const { typed, scope } = parameters(spelling.predicates.get(owner)!, writer);
  return [':derived', [spelling.predicate(owner), ...typed], writer.condition(goals, scope)];
}

/** What all of an action's laws ask is its precondition, and the rest of each is the condition of its effects. */
function operator(
  draws: readonly Draw[],
  { costs, named }: { costs: readonly Words[]; named: (rule: Rule) => readonly Literal[] },
  spelling: Spelling,
): Words {
  const [[{ owner }]] = draws;
  const seen = new Set<string>();
  const assignments = draws
    .flat()
    .flatMap(({ changes }) => changes.filter((each) => nameOf(each) === ASSIGN).map(textOf));
  const shared = new Set(assignments.filter((each) => !addNew(seen, each)));
  const [writer, sorts] = [new Writer(spelling, shared), spelling.actions.get(owner)!];
  const { typed, scope } = parameters(sorts, writer);
  const parts = draws.flatMap((draw) =>
    draw.map((effect) => ({ ...effect, draw, keys: effect.goals.map((goal) => closedKey(goal, effect.goals, scope)) })),
  );
  const isCommon = (own?: string): boolean => own !== undefined && parts.every(({ keys }) => keys.includes(own));
  const common = parts[0].goals.filter((_, i) => isCommon(parts[0].keys[i]));
  const rests = parts.map(({ goals, keys }) => goals.filter((_, i) => !isCommon(keys[i])));
  const asksMore = ({ keys }: (typeof parts)[number]): boolean =>
    parts.some(
      (other) => other.keys.length < keys.length && other.keys.every((key) => key !== undefined && keys.includes(key)),
    );
  const least = rests.filter((_, i) => !asksMore(parts[i]));
  const further = rests.some(({ length }) => length === 0)
    ? []
    : [
        all(
          'or',
          least.map((goals) =>
            writer.condition(least.length > MOST_PLAIN_WAYS ? named({ owner, goals }) : goals, scope),
          ),
        ),
      ];
  // The type that stands for an `either` may hold other objects too, and an untyped domain has only one.
  const members = sorts.map((sort, i) => writer.membership(scope.get(parameter(i))!, sort));
  const asked = writer.condition(common, scope);
  const precondition = all('and', [...members.filter((each) => !follows(each, asked)), asked, ...further]);
  const ways = parts.map((part, i) => ({ ...part, effects: writer.effects({ ...part, goals: rests[i] }, scope) }));
  const effects = [...grouped(ways, ({ draw }) => draw).values()].flatMap((rivals) =>
    rivals[0].probability === 1 || rivals[0].each
      ? rivals.flatMap((way) => way.effects)
      : [chanceOf(rivals.map((way) => [way.probability, way.effects]))],
  );
  const effect = together([...effects, ...costs]);
  return [':action', spelling.action(owner), ':parameters', typed, ':precondition', precondition, ':effect', effect];
}

/** Whether it is a disjunction, one of whose parts the condition asks for. */
function follows(formula: Words, condition: Words): boolean {
  const partsOf = (whole: Words, connective: string): string[] =>
    (typeof whole !== 'string' && whole[0] === connective ? whole.slice(1) : [whole]).map((it) => JSON.stringify(it));
  return formula[0] === 'or' && partsOf(formula, 'or').some((part) => partsOf(condition, 'and').includes(part));
}

/** A key for a goal that shares no variable with the rest of its body but the action's own. */
function closedKey(goal: Literal, body: readonly Literal[], scope: Scope): string | undefined {
  const own = [...variablesOf([goal])].filter((name) => !scope.has(name));
  const bound = variablesOf(body.filter((each) => !negatedIn(each)));
  if (own.some((name) => bound.has(name))) return undefined;
  return termKey(goal, (name) => (scope.has(name) ? name : `_${own.indexOf(name)}`));
}

function requirementsOf(rules: readonly Words[]): string[] {
  const needed = new Set<string>();
  const visit = (formula: Words, isCondition: boolean): void => {
    if (typeof formula === 'string' || formula.length === 0) return;
    const head = String(formula[0]);
    if (Object.hasOwn(REQUIREMENTS, head)) needed.add(REQUIREMENTS[head as keyof typeof REQUIREMENTS]);
    if (head === 'forall') needed.add(isCondition ? ':universal-preconditions' : REQUIREMENTS.when);
    if (head === 'not' && isCondition) needed.add(':negative-preconditions');
    if (head === 'not' && ['and', 'or', 'imply', 'exists', 'forall', 'not'].includes(String(formula[1][0])))
      needed.add(REQUIREMENTS.or);
    formula.forEach((part, i) => visit(part, head === 'when' ? i === 1 : isCondition && formula[i - 1] !== ':effect'));
  };
  for (const rule of rules) visit(rule, true);
  return [...needed].sort();
}

/** On one line where that fits, and else with a line for each part. A keyword stays with what follows it. */
function laidOut(formula: Words, indent: number): string {
  if (typeof formula === 'string') return formula;
  const line = `(${formula.map((part) => laidOut(part, -Infinity)).join(' ')})`;
  if (indent + line.length <= WIDTH && formula[0] !== ':action') return line;
  const isAttached = (i: number): boolean =>
    i === 0 ||
    /^(:action|:derived|:parameters|:precondition|:effect|exists|forall|not|0(\.\d+)?)$/.test(String(formula[i - 1]));
  const parts = formula.map(
    (part, i) => (isAttached(i) ? ' '.repeat(Math.sign(i)) : `\n${' '.repeat(indent + 2)}`) + laidOut(part, indent + 2),
  );
  return `(${parts.join('')})`;
}
