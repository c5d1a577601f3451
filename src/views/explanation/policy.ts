// What an ADC run can say of an action in one state. It has no laws, but it has a policy, and concepts about what it saw.
import { Program } from '../../logic/program.js';
import { Query } from '../../logic/query.js';
import { printTerm } from '../../logic/syntax/printer.js';
import { literal, nameOf, type Literal } from '../../logic/term.js';
import { factsIn } from '../../theory/concepts/transition.js';
import type { Theory } from '../adc/theory.js';
import { counted } from '../words.js';
import { claim, type Expectation } from './reason.js';

const CONCEPTS_SHOWN = 5;

export interface Standpoint {
  readonly facts: readonly Literal[];
  /** What the policy would do. */
  readonly chosen?: Literal;
  readonly action?: Literal;
}

export function policyIn({ concepts }: Theory, { facts, chosen, action }: Standpoint): Expectation {
  // Wrapped, so that no name of the world's is taken for a built-in.
  const held = (fact: Literal): Literal => literal('held', [fact]);
  const done = (each: Literal): Literal => literal('done', [each]);
  const database = new Program([]).given([...facts.map(held), ...(action ? [done(action)] : [])]);
  const precedents = concepts
    .filter(
      ({ concept: { span, body } }) =>
        action &&
        span === 'transition' &&
        database.holds(new Query([...factsIn('did', body).map(done), ...factsIn('before', body).map(held)])),
    )
    .sort((a, b) => b.concept.support - a.concept.support)
    .slice(0, CONCEPTS_SHOWN)
    .map(({ concept, clause }) => claim(`${printTerm(nameOf(clause.head))}, ${counted(concept.support, 'time')}`));
  return {
    reasons: [
      claim(
        `The method adc learns no laws, so it predicts no outcome. Here its policy would do ${chosen ? printTerm(chosen) : 'nothing'}.`,
      ),
      ...(precedents.length > 0
        ? [claim(`In states like this, it has seen ${printTerm(action!)} go these ways:`, precedents)]
        : []),
    ],
  };
}
