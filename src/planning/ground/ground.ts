import { Budget } from '../../logic/budget.js';
import { memo } from '../../logic/collections.js';
import { argsOf, indicatorOf, isVariable, literal, variablesOf, type Literal } from '../../logic/term.js';
import { isContext } from '../context.js';
import { Facts } from '../facts.js';
import { isFlat, Template } from '../matcher.js';
import type { Payoff } from '../model.js';
import { type Problem, isRisky } from '../problem.js';
import { atomHash, State, type Atom } from '../state.js';
import { Changes } from './body.js';
import { Propositions } from './propositions.js';
import { reach, type Rule } from './reach.js';
import { affirmed, type Effect, type Task } from './task.js';

/** A law, a payoff or a clause of an invented predicate. One without an action derives what it adds. */
interface Schema extends Rule {
  readonly action?: Literal;
  readonly deletes: readonly Literal[];
  readonly payoff?: Payoff;
}

/** Laws that compute are followed for a few thousand instances, in case their values are bounded. */
const MOST_COMPUTING_WORK = 2_000_000;

export interface Grounding {
  readonly task: Task;
  /** Every fact that could ever be true if nothing were deleted. */
  readonly reachable: State;
  readonly propositions: Propositions;
}

/**
 * The problem without variables. It is `hopeless` if the goal is out of reach even when nothing is deleted, and
 * `lifted` if its laws make things or values without end, or have too many instances for the budget.
 */
export function ground(problem: Problem, budget: Budget): Grounding | 'hopeless' | 'lifted' {
  const { simulator, state, goal, wanted } = problem;
  const changes = new Changes(simulator.language, simulator.model.laws);
  const schemas = schemasOf(problem, changes);

  if (problem.nameless || problem.future || [...problem.relevant].some(isContext) || changes.opaque) return 'lifted';
  const computes = schemas.some(makesValues);
  if (computes && (isRisky(problem) || !areWhole(problem))) return 'lifted';

  const relations = new Map(state.relations);
  for (const predicate of changes.invented) {
    relations.set(predicate, changes.has(predicate) ? Facts.none : simulator.language.facts(state, predicate));
  }
  for (const [action, choices] of problem.choices) {
    choices.forEach((values, i) =>
      relations.set(`${choiceName(action, i)}/1`, new Facts(values.map((each) => [each]))),
    );
  }
  const language = simulator.language.defining([], [...relations.keys()]);
  const share = computes ? new Budget(Math.min(MOST_COMPUTING_WORK, budget.limit - budget.spent)) : budget;
  const reached = reach(schemas, new State(relations), language, share);
  if (computes) budget.spend(share.spent);
  if (!reached) return 'lifted';
  if (!goal.every((fact) => reached.state.has(fact))) return 'hopeless';

  const propositions = new Propositions(reached.state, language, changes, budget);
  const marks = simulator.model.payoffs.map((payoff) => ({ payoff, proposition: propositions.fresh() }));
  const [actions, effects] = [new Map<number, { number: number; atom: Atom }>(), [] as Effect[]];
  schemas.forEach((schema, i) => {
    const mark = marks.filter(({ payoff }) => payoff === schema.payoff).map(({ proposition }) => proposition);
    for (const { matcher, rows } of reached.solutions[i].filter(({ rows }) => rows.length > 0)) {
      const residue = propositions.residue(schema.body, matcher);
      const [action, adds, deletes] = [schema.action ? [schema.action] : [], schema.adds, schema.deletes].map((all) =>
        all.map((each) => new Template(each, matcher)),
      );
      for (const slots of rows) {
        const when = residue(slots);
        if (!when) continue;
        const [added, deleted] = [adds, deletes].map((all) => propositions.numbersOf(all.map((it) => it.fill(slots))));
        if (action.length === 0) {
          propositions.axioms.push({ head: mark[0] ?? added[0], when });
          continue;
        }
        const atom = action[0].fill(slots);
        const { number } = memo(actions, atomHash(atom), () => ({ number: actions.size, atom }));
        const lost = deleted.filter((each) => !added.includes(each));
        effects.push({ action: number, when, adds: [...added, ...mark], deletes: lost });
      }
    }
  });
  if (budget.exhausted) return 'lifted';

  const paid = wanted.size > 0 ? [propositions.fresh()] : [];
  for (const { payoff, proposition } of marks) {
    if (wanted.has(payoff)) propositions.axioms.push({ head: paid[0], when: [affirmed(proposition)] });
  }
  const task = {
    size: propositions.size,
    start: propositions.numbersOf(state.atoms()),
    goal: [...propositions.numbersOf(goal), ...paid].map(affirmed),
    actions: [...actions.values()].map(({ atom }) => atom),
    effects,
    axioms: propositions.axioms,
    marks,
  };
  return { task, reachable: reached.state, propositions };
}

function schemasOf({ simulator: { model, language }, choices }: Problem, changes: Changes): Schema[] {
  const schemaOf = (own: Omit<Schema, 'body'>, goals: readonly Literal[]): Schema[] => {
    const { action } = own;
    if (action && !choices.has(indicatorOf(action))) return [];
    const args = action ? argsOf(action) : [];
    const body = changes.split(goals, variablesOf(args));
    const ranges = args.map((arg, i) => literal(choiceName(indicatorOf(action!), i), [arg]));
    return [{ ...own, body: { ...body, joins: [...body.joins, ...ranges] } }];
  };
  const schemas = [
    ...model.laws.flatMap(({ action, body, adds, deletes }) => schemaOf({ action, adds, deletes }, body)),
    ...model.payoffs.flatMap((payoff) =>
      schemaOf({ action: payoff.action, adds: [], deletes: [], payoff }, payoff.body),
    ),
  ];
  // The set grows as clauses are split.
  for (const predicate of changes.invented) {
    if (!changes.has(predicate)) continue;
    for (const { head, body } of language.definitionOf(predicate)) {
      schemas.push(...schemaOf({ adds: [head], deletes: [] }, body));
    }
  }
  return schemas;
}

/** Computed values, such as a position plus a step, could make new facts without end. */
function makesValues({ body, adds, deletes }: Schema): boolean {
  const [joined, effects] = [variablesOf(body.joins), [...adds, ...deletes]];
  return effects.some((fact) => !isFlat(fact) || argsOf(fact).some((arg) => isVariable(arg) && !joined.has(arg.name)));
}

function areWhole({ state, relevant, simulator: { language } }: Problem): boolean {
  const isWhole = (symbol: number): boolean =>
    language.symbols
      .unrolled(symbol)
      .items.concat(symbol)
      .every((each) => {
        const term = language.symbols.term(each);
        return typeof term !== 'number' || Number.isInteger(term);
      });
  return [...relevant].every((predicate) => state.facts(predicate).rows.flat().every(isWhole));
}

function choiceName(action: string, position: number): string {
  return `$choice ${position} ${action}`;
}
