import type { Names } from '../../agent/vocabulary.js';
import { literal, substitute, variable, type Literal, type Term } from '../../logic/term.js';
import { isBare, type Concept } from '../../theory/concepts/concept.js';
import { nameFor } from '../../theory/concepts/naming.js';
import { namesFor, type Renaming } from '../statement.js';

/** The name of each concept in one theory. */
export class Lexicon {
  /** The concepts that get a clause, simplest first. */
  readonly named: readonly Concept[];
  private readonly names: Map<string, string>;
  private blanks = 0;

  constructor(concepts: readonly Concept[], names: Names, renaming: Renaming) {
    this.named = concepts
      .filter((concept) => !isBare(concept))
      .sort((a, b) => a.body.length - b.body.length || b.support - a.support);
    const wanted = this.named.map((concept) => ({
      key: String(concept.id),
      name: nameFor(concept),
      arity: concept.parameters.length,
    }));
    this.names = namesFor(wanted, renaming, names);
  }

  /** The goal that asks for the concept. An argument left out is anonymous. */
  call(concept: Concept, args: readonly (Term | undefined)[] = []): Literal {
    const blank = (): Term => variable(`_#${this.blanks++}`);
    const name = this.names.get(String(concept.id));
    if (name !== undefined)
      return literal(
        name,
        concept.parameters.map((_, i) => args[i] ?? blank()),
      );
    return substitute(concept.body[0], (parameter) => args[concept.parameters.indexOf(parameter)] ?? blank());
  }
}
