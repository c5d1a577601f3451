import { argsOf, literal, variable, type Clause, type Literal, type Term } from '../../logic/term.js';
import type { Concept } from '../../theory/concepts/concept.js';
import { folded } from '../../theory/concepts/hierarchy.js';
import { factsIn } from '../../theory/concepts/transition.js';
import type { Lexicon } from './lexicon.js';

export interface ConceptClause {
  readonly concept: Concept;
  readonly clause: Clause;
  /** Whether it is defined by other concepts. */
  readonly hierarchical: boolean;
}

const [BEFORE, AFTER] = [variable('T0'), variable('T1')];

/** Each concept in terms of simpler ones. `trueAt` names the predicate that asks about a remembered moment. */
export function conceptClauses(lexicon: Lexicon, trueAt: string): ConceptClause[] {
  const ofMoments = lexicon.named.filter(({ span }) => span === 'moment');
  return lexicon.named.map((concept) => {
    const { body, parameters, span } = concept;
    const head = lexicon.call(concept, parameters.map(variable));
    let hierarchical = false;
    const fold = (goals: readonly Literal[], lower: readonly Concept[], context: readonly Literal[]): Literal[] => {
      const { uses, rest } = folded(goals, lower, context.flatMap(argsOf));
      hierarchical ||= uses.length > 0;
      const calls = [...rest, ...uses.map((use) => lexicon.call(use.concept, use.args))];
      return calls.sort((a, b) => sharedWith(head, b) - sharedWith(head, a));
    };
    if (span === 'moment') {
      const simpler = ofMoments.filter((other) => other.body.length < body.length);
      const goals = fold(body, simpler, [head]);
      return { concept, clause: { head, body: goals }, hierarchical };
    }
    const [before, actions, after] = [factsIn('before', body), factsIn('did', body), factsIn('then', body)];
    const at = (time: Term, goals: readonly Literal[], others: readonly Literal[]): Literal[] =>
      fold(goals, ofMoments, [head, ...actions, ...others]).map((goal) => literal(trueAt, [time, goal]));
    const goals = [
      ...actions.map((action) => literal('did', [BEFORE, action])),
      ...at(BEFORE, before, after),
      literal('is', [AFTER, literal('+', [BEFORE, 1])]),
      ...at(AFTER, after, before),
    ];
    return { concept, clause: { head, body: goals }, hierarchical };
  });
}

function sharedWith(head: Literal, goal: Literal): number {
  const inHead = argsOf(head).map((arg) => JSON.stringify(arg));
  return argsOf(goal).filter((arg) => inHead.includes(JSON.stringify(arg))).length;
}
