import { printClause, printTerm } from '../../logic/syntax/printer.js';
import { argsOf, literal, nameOf, substitute, type Clause, type Literal } from '../../logic/term.js';
import type { Concept } from '../../theory/concepts/concept.js';
import { stemOfName } from '../../theory/concepts/fragment.js';
import { Glossary } from '../sentences/glossary.js';
import { Narrator } from '../sentences/narrator.js';
import type { Statement } from '../statement.js';
import { counted } from '../words.js';
import type { Theory } from './theory.js';

export function supportOf({ support, subgraphs }: Concept): string {
  return `Support: ${counted(support, 'instance')}${subgraphs > 1 ? ` of ${subgraphs} similar subgraphs` : ''}.`;
}

export function statementsOf({ prior, concepts, states, skills, helpers }: Theory): Statement[] {
  const glossary = new Glossary(
    prior,
    concepts.map(({ concept, clause }) => ({ name: nameOf(clause.head), sorts: concept.parameters.map(stemOfName) })),
  );
  const narrator = new Narrator(glossary);
  const asSeen = (goal: Literal): Literal => (nameOf(goal) === helpers.trueAt ? literal('seen', argsOf(goal)) : goal);
  const ofState = (clause: Clause): Statement => {
    const name = glossary.naming([], clause.body);
    const sentence = narrator.definition([{ ...clause, body: clause.body.map((goal) => substitute(goal, name)) }]);
    return { kind: 'state', code: printClause(clause), sentence };
  };
  return [
    ...concepts.map(({ concept, clause }): Statement => ({
      kind: 'concept',
      code: printClause(clause),
      sentence: narrator.definition([{ ...clause, body: clause.body.map(asSeen) }]),
      evidence: supportOf(concept),
      concept: { key: String(concept.id), name: nameOf(clause.head), arity: concept.parameters.length },
    })),
    ...(typeof states === 'string'
      ? [{ kind: 'state', code: states, sentence: 'The states were given, not learned.' } as const]
      : states.map(ofState)),
    ...skills.map(({ actions, asList, asRule }): Statement => {
      const [first, ...later] = asRule.body.filter((goal) => nameOf(goal) === 'state').map(printTerm);
      return {
        kind: 'skill',
        code: `${printClause(asList)}\n${printClause(asRule)}`,
        sentence: `From ${first}: ${actions.map(printTerm).join(', then ')}${later.length < actions.length ? '' : `, which ends in ${later.at(-1)}`}.`,
      };
    }),
  ];
}
