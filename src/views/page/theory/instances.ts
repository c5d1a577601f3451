// Where a concept holds at one step. The page asks the same query engine as the agent does.
import { termKey } from '../../../logic/canonical.js';
import { Query, type Database } from '../../../logic/database.js';
import { argumentsIf, readTerm } from '../../../logic/syntax/reader.js';
import { argsOf, indicatorOf, literal, nameOf, substitute, variable, variablesOf } from '../../../logic/term.js';
import type { Clause, Literal, Term } from '../../../logic/term.js';
import { literalOf } from '../../tuples.js';
import type { Frame, Sight } from '../timeline/frames.js';
import type { ConceptStatement, Glossary } from './glossary.js';

/** The arguments of each instance, or nothing if the page cannot run the concept. */
export function instancesOf(
  statement: ConceptStatement,
  glossary: Glossary,
  frame: Frame,
  sight: Sight,
): Term[][] | undefined {
  const clauses = glossary.clausesOf(statement);
  const [{ head }] = clauses;
  const ofMoments = glossary.concepts
    .flatMap((each) => glossary.clausesOf(each))
    .filter((clause) => !isAboutTime(clause));
  const databaseOf = ({ reading, reply, note }: Sight): Database => {
    const { perception, percept } = reading!;
    const recalled = (note.recalled ?? []).map((text) => readTerm(glossary.renamed(text)) as Literal);
    const unmet = [...perception.vocabulary.predicates.values()].map((each) => `${each.unmet}/${each.types.length}`);
    const open = [
      ...unmet,
      ...glossary.concepts
        .flatMap((each) => glossary.clausesOf(each).filter(isAboutTime))
        .map((each) => indicatorOf(each.head)),
    ];
    const program = perception.prior.background.program.extended(ofMoments, { open });
    return program.given([
      ...reply.facts.map((fact) => perception.vocabulary.factTerm(fact)),
      ...percept.unmet,
      ...recalled,
    ]);
  };
  try {
    if (!isTransition(clauses[0])) {
      const names = argsOf(head).map((_, i) => `A${i}`);
      return databaseOf(sight).solve(new Query([literal(nameOf(head), names.map(variable))], names));
    }
    const { before, after } = frame;
    return before ? transitions(clauses[0], databaseOf(before), literalOf(after.action!), databaseOf(after)) : [];
  } catch {
    return undefined;
  }
}

function isAboutTime({ body }: Clause): boolean {
  return body.some((goal) => JSON.stringify(goal).match(/"name":"(seen|did)"/));
}

/** ADC's concept of what an action does: `did(T0, Action)`, facts that are true at T0, `T1 is T0 + 1`, facts at T1. */
function isTransition({ body }: Clause): boolean {
  return argumentsIf(body[0] ?? '', 'did', 2) !== undefined && body.some((goal) => nameOf(goal) === 'is');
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
