// A learned theory as a PDDL domain.
import type { Finding } from '../../agent/audit.js';
import type { PriorKnowledge } from '../../agent/prior-knowledge.js';
import { termKey } from '../../logic/canonical.js';
import { grouped } from '../../logic/collections.js';
import { negatedIn } from '../../logic/goals.js';
import { argsOf, variablesOf, type Literal } from '../../logic/term.js';
import { isQuantity } from '../../theory/laws/signature.js';
import type { Theory } from '../../theory/theory.js';
import type { Declarations } from '../../worlds/pddl/pddl-world.js';
import { isParameter, parameter, type Draw, type Rule } from './effects.js';
import { factored } from './factors.js';
import { all, Writer, type Formula, type Scope } from './formulas.js';
import { caveatsOf, omissionsOf } from './notes.js';
import { rulesOf, type PddlOptions } from './rules.js';
import { Spelling } from './spelling.js';
import { widenConcepts } from './types.js';

const WIDTH = 100;
/** The words that call for a requirement. */
const REQUIREMENTS = {
  '=': ':equality',
  or: ':disjunctive-preconditions',
  exists: ':existential-preconditions',
  when: ':conditional-effects',
  probabilistic: ':probabilistic-effects',
  ':derived': ':derived-predicates',
};
const COST = 'total-cost';

export interface Exported {
  /** The text of a PDDL domain. */
  readonly domain: string;
  /** How many actions it has. */
  readonly actions: number;
  /** Where it differs from the theory, a sentence each. */
  readonly notes: readonly string[];
}

/** Rewards are left out. */
export function pddlOf(
  theory: Pick<Theory, 'laws' | 'concepts'> & { readonly open?: readonly Finding[] },
  prior: PriorKnowledge,
  declarations?: Declarations,
  options: PddlOptions = {},
): Exported {
  const rules = rulesOf(theory, prior, options);
  const effects = rules.draws.flat();
  const literals = [
    ...[...effects, ...rules.clauses].flatMap(({ goals }) => goals),
    ...effects.flatMap(({ changes }) => changes),
  ];
  const spelling = new Spelling(prior.vocabulary, theory.concepts, literals.flatMap(valuesIn), declarations);
  widenConcepts(spelling.predicates, rules.clauses, effects, spelling.actions, spelling.hierarchy);
  const tied = rules.draws.map((draw) =>
    draw.map((effect) => {
      const [goals, changes] = spelling.withConstants(effect.goals, effect.changes, isParameter);
      return { ...effect, goals, changes };
    }),
  );
  const parts = options.unfold ? [{ draws: tied, clauses: [] }] : tied.map((draw) => factored(draw, spelling));
  const clauses = [...rules.clauses, ...parts.flatMap((part) => part.clauses)];
  const called = new Set([...rules.called, ...clauses.map(({ owner }) => owner)]);

  const functions = Object.entries(declarations?.functions ?? {});
  const costs = functions.some(([name]) => name === COST) ? [['increase', [COST], '1']] : [];
  const byAction = grouped(
    parts.flatMap(({ draws }) => draws),
    ([{ owner }]) => owner,
  );
  const actions = [...spelling.actions.keys()];
  const structures = [
    ...clauses.map((clause) => derived(clause, spelling)),
    ...actions.filter((key) => byAction.has(key)).map((key) => operator(byAction.get(key)!, costs, spelling)),
  ];
  const used = [...spelling.predicates.keys()].filter(
    (key) => !spelling.marks.has(key) && (called.has(key) || prior.vocabulary.indicators.includes(key)),
  );
  const numeric = used.filter((key) => spelling.predicates.get(key)!.some(isQuantity));
  const sections = [
    [
      ':requirements',
      ':strips',
      ':typing',
      ...(functions.length > 0 ? [':action-costs'] : []),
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
        numeric,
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
): Formula[] {
  const signature = (name: string, sorts: readonly string[]): Formula => [
    name,
    ...parameters(sorts, new Writer(spelling, name)).typed,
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

function derived({ owner, goals }: Rule, spelling: Spelling): Formula {
  const writer = new Writer(spelling, `the concept ${owner}`);
  const { typed, scope } = parameters(spelling.predicates.get(owner)!, writer);
  return [':derived', [spelling.predicate(owner), ...typed], writer.condition(goals, scope)];
}

/** What all of an action's laws ask is its precondition, and the rest of each is the condition of its effects. */
function operator(draws: readonly Draw[], costs: readonly Formula[], spelling: Spelling): Formula {
  const [[{ owner }]] = draws;
  const [writer, sorts] = [new Writer(spelling, `the action ${owner}`), spelling.actions.get(owner)!];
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
          least.map((rest) => writer.condition(rest, scope)),
        ),
      ];
  // The type that stands for an `either` may hold other objects too.
  const members = sorts.flatMap((sort, i) =>
    spelling.hierarchy.partsOf(sort).length > 1 ? [writer.membership(scope.get(parameter(i))!, sort)] : [],
  );
  const precondition = all('and', [...members, writer.condition(common, scope), ...further]);
  const ways = parts.map((part, i) => ({ ...part, effects: writer.effects(rests[i], part.changes, scope) }));
  const effects = [...grouped(ways, ({ draw }) => draw).values()].flatMap((rivals) =>
    rivals[0].probability === 1
      ? rivals[0].effects
      : [['probabilistic', ...rivals.flatMap((way) => [decimal(way.probability), all('and', way.effects)])]],
  );
  const effect = all('and', [...effects, ...costs]);
  return [':action', spelling.action(owner), ':parameters', typed, ':precondition', precondition, ':effect', effect];
}

/** Rounded down, so that rivals never add up to more than 1. */
function decimal(probability: number): string {
  return String(Math.floor(probability * 1e6 + 1e-6) / 1e6);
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
    i === 0 ||
    /^(:action|:derived|:parameters|:precondition|:effect|exists|forall|not|0(\.\d+)?)$/.test(String(formula[i - 1]));
  const parts = formula.map(
    (part, i) => (isAttached(i) ? ' '.repeat(Math.sign(i)) : `\n${' '.repeat(indent + 2)}`) + laidOut(part, indent + 2),
  );
  return `(${parts.join('')})`;
}
