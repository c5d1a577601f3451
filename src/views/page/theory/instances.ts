// Where a concept holds at one step. The page asks the same query engine as the agent does.
import { valuesOf } from '../../../agent/available-actions.js';
import { termOf } from '../../../agent/vocabulary.js';
import { termKey } from '../../../logic/canonical.js';
import type { Database } from '../../../logic/database.js';
import { callsIn } from '../../../logic/goals.js';
import { Query } from '../../../logic/query.js';
import { readTerm } from '../../../logic/syntax/reader.js';
import { argsOf, indicatorOf, list, literal, nameOf, substitute, variable, variablesOf } from '../../../logic/term.js';
import type { Clause, Literal, Term } from '../../../logic/term.js';
import { isEntity } from '../../../theory/laws/signature.js';
import { literalOf } from '../../tuples.js';
import type { Frame, Sight } from '../timeline/frames.js';
import type { ConceptStatement, Glossary } from './glossary.js';

const HISTORY = ['seen/2', 'did/2'];
/** Choices of arguments. More would hold up the timeline. */
const MOST_TRIED = 20_000;

/** The arguments of each instance, or nothing if the page cannot run the concept. */
export function instancesOf(
  statement: ConceptStatement,
  glossary: Glossary,
  { before, after }: Frame,
  sight: Sight,
): Term[][] | undefined {
  const [clause] = glossary.clausesOf(statement);
  try {
    if (isTransition(clause)) {
      if (!before) return [];
      return transitions(clause, databaseOf(before, glossary), literalOf(after.action!), databaseOf(after, glossary));
    }
    const names = argsOf(clause.head).map((_, i) => `A${i}`);
    const call = literal(nameOf(clause.head), names.map(variable));
    return databaseOf(sight, glossary).solve(new Query([...rangesOf(call, statement, sight), call], names));
  } catch {
    // It needs SWI-Prolog, or cannot list its answers, as when it takes any number.
    return undefined;
  }
}

/** Goals that give the arguments each entity of their sorts, since a concept such as `\+ on(_, X)` cannot list them. */
function rangesOf(call: Literal, { concept }: ConceptStatement, { reading, reply }: Sight): Literal[] {
  const { description } = reading!.perception.vocabulary;
  const ranges = (concept.sorts ?? []).map((sort) => (isEntity(sort) ? valuesOf(sort, description, reply) : []));
  if (ranges.reduce((product, { length }) => product * (length || 1), 1) > MOST_TRIED) return [];
  return ranges.flatMap((values, i) =>
    values.length === 0 ? [] : literal('member', [argsOf(call)[i], list(values.map(termOf))]),
  );
}

/** The facts of a moment under the theory. What rests on history is not derived again: the trace has its facts. */
function databaseOf({ reading, reply, note }: Sight, glossary: Glossary): Database {
  const { perception, percept } = reading!;
  const { vocabulary, prior } = perception;
  const clauses = glossary.concepts.flatMap((concept) => glossary.clausesOf(concept));
  const ofHistory = clauses.filter(({ body }) => body.flatMap(callsIn).some((call) => HISTORY.includes(call)));
  const open = [
    ...[...vocabulary.predicates.values()].map(({ unmet, types }) => `${unmet}/${types.length}`),
    ...ofHistory.map(({ head }) => indicatorOf(head)),
  ];
  const recalled = (note.recalled ?? []).map((text) => {
    const fact = readTerm(text) as Literal;
    return literal(glossary.find(nameOf(fact))?.concept.name ?? nameOf(fact), argsOf(fact));
  });
  return prior.background.program
    .extended(
      clauses.filter((clause) => !ofHistory.includes(clause)),
      { open },
    )
    .given([...reply.facts.map((fact) => vocabulary.factTerm(fact)), ...percept.unmet, ...recalled]);
}

/** ADC's concept of what an action does: `did(T0, Action)`, goals that hold at T0, `T1 is T0 + 1`, goals at T1. */
function isTransition({ body }: Clause): boolean {
  const calls = body.map(indicatorOf);
  return calls[0] === 'did/2' && calls.includes('is/2') && !calls.includes('seen/2');
}

function transitions({ head, body }: Clause, before: Database, action: Literal, after: Database): Term[][] {
  const turn = body.findIndex((goal) => nameOf(goal) === 'is');
  const untimed = (goal: Literal): Literal =>
    nameOf(goal) === 'did' ? literal('=', [argsOf(goal)[1], action]) : (argsOf(goal)[1] as Literal);
  const [earlier, later] = [body.slice(0, turn).map(untimed), body.slice(turn + 1).map(untimed)];
  const bound = [...variablesOf(earlier)];
  const found = before.solve(new Query(earlier, bound)).flatMap((row) => {
    const goals = [...later, literal('=', [variable('Head#'), head])];
    const given = goals.map((goal) => substitute(goal, (name) => row[bound.indexOf(name)]));
    return after.solve(new Query(given, ['Head#'])).map(([instance]) => instance as Literal);
  });
  return [...new Map(found.map((instance) => [termKey(instance), [...argsOf(instance)]])).values()];
}
