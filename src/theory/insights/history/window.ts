// Runs a clause over seen/2 and did/2 on two neighbouring moments at a time, so that a step's cost does not grow.
import { negatedIn, negationOf } from '../../../logic/goals.js';
import {
  argsOf,
  indicatorOf,
  isLiteral,
  isVariable,
  literal,
  nameOf,
  substitute,
  variablesOf,
} from '../../../logic/term.js';
import type { Clause, Literal, Term } from '../../../logic/term.js';
import { Facts } from '../../../planning/facts.js';
import type { Language } from '../../../planning/language.js';
import { Matcher, Template } from '../../../planning/matcher.js';
import { State, type Atom } from '../../../planning/state.js';
import type { Trail } from '../../laws/experience.js';
import { callOf } from '../../laws/phrasing.js';

type Phase = 'before' | 'after';

/** What a clause derives from the step that led to a moment, or from the first moment alone. */
export type Reader = (trail: Trail, time: number) => Atom[];

/**
 * Besides goals about no time, the body may have `seen(T, Fact)`, also negated, `did(T, Action)`, `succ(T, U)`, and
 * `arg(_, Fact, X)` where a variable stands for any fact.
 */
export function readerOf(clause: Clause, language: Language): Reader {
  const clauses = withFactsSpelled(clause, language).flatMap(withTimesFixed);
  const marked = clauses.flatMap(({ body }) => body.flatMap((goal) => negatedIn(goal) ?? [goal])).filter(isMarked);
  const window = language.defining([], marked.map(indicatorOf));
  const rules = clauses.map(({ head, body }) => {
    const matcher = new Matcher(window, body);
    return { matcher, head: new Template(head, matcher) };
  });
  return (trail, time) => {
    const [state, found] = [windowAt(trail, time), [] as Atom[]];
    for (const { matcher, head } of rules) matcher.each(state, [], (slots) => found.push(head.fill(slots)));
    return found;
  };
}

function windowAt({ states, actions }: Trail, time: number): State {
  const relations = new Map<string, Facts>();
  for (const [predicate, facts] of states[Math.max(0, time - 1)].relations)
    relations.set(`$before ${predicate}`, facts);
  for (const [predicate, facts] of states[time].relations) relations.set(`$after ${predicate}`, facts);
  if (time > 0) relations.set(`$did ${actions[time - 1].predicate}`, new Facts([actions[time - 1].row]));
  return new State(relations);
}

function isMarked(goal: Literal): boolean {
  return nameOf(goal).startsWith('$');
}

/** A clause for each predicate and column that `arg(_, Fact, X)` may stand for. */
function withFactsSpelled(clause: Clause, language: Language): Clause[] {
  const picking = clause.body.find((goal) => indicatorOf(goal) === 'arg/3');
  if (!picking) return [clause];
  const [, fact, entity] = argsOf(picking);
  return [...language.stored].flatMap((predicate) =>
    argsOf(callOf(predicate, {})).map((_, column) => {
      const spelled = callOf(predicate, { [column]: entity }, 'any');
      const valueOf = (name: string): Term | undefined => (variablesOf([fact]).has(name) ? spelled : undefined);
      return {
        ...clause,
        body: clause.body.filter((goal) => goal !== picking).map((goal) => substitute(goal, valueOf)),
      };
    }),
  );
}

/** A clause for each way of taking the times to be before or after the step. */
function withTimesFixed({ head, body }: Clause): Clause[] {
  const timesOf = (predicate: string, column: number): Set<string> =>
    variablesOf(body.filter((goal) => indicatorOf(goal) === predicate).map((goal) => argsOf(goal)[column]));
  const [early, late] = [new Set([...timesOf('did/2', 0), ...timesOf('succ/2', 0)]), timesOf('succ/2', 1)];
  let choices = [new Map<string, Phase>()];
  for (const time of new Set([...timesOf('seen/2', 0), ...early, ...late])) {
    const phases: Phase[] = early.has(time) ? ['before'] : late.has(time) ? ['after'] : ['before', 'after'];
    choices = choices.flatMap((choice) => phases.map((phase) => new Map(choice).set(time, phase)));
  }
  return choices.map((phases) => ({ head, body: body.flatMap((goal) => inPhase(goal, phases)) }));
}

function inPhase(goal: Literal, phases: ReadonlyMap<string, Phase>): Literal[] {
  const denied = negatedIn(goal);
  if (denied) return [negationOf(denied.flatMap((each) => inPhase(each, phases)))];
  const [predicate, [time, what]] = [indicatorOf(goal), argsOf(goal)];
  if (predicate === 'succ/2') return [];
  if ((predicate !== 'seen/2' && predicate !== 'did/2') || !isVariable(time)) return [goal];
  // `seen(T, _)` only says that T is a time.
  if (!isLiteral(what)) return [];
  return [literal(`$${predicate === 'did/2' ? 'did' : phases.get(time.name)} ${nameOf(what)}`, argsOf(what))];
}
