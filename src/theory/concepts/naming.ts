import { printTerm } from '../../logic/syntax/printer.js';
import { argsOf, isList, isVariable, nameOf, variablesOf, type Literal, type Term } from '../../logic/term.js';
import type { Concept } from './concept.js';
import { describes, stemOfName } from './fragment.js';
import { factsIn, lacking } from './transition.js';

/** A longer name is cut at a word. */
const MOST_LETTERS = 72;

/** A name made from what the concept says: `facing_blue_square`, `push_facing_red_then_moved`. */
export function nameFor(concept: Concept): string {
  const phraser = new Phraser(concept.parameters);
  const words = concept.span === 'moment' ? phraser.tell(concept.body) : transitionWords(concept.body, phraser);
  const name = snakeCase(words);
  const short = name.length <= MOST_LETTERS ? name : name.slice(0, MOST_LETTERS).replace(/(_(and|then))?_[^_]*$/, '');
  return /^\p{L}/u.test(short) ? short : `is_${short}`;
}

/** The action, what held before it, and what is new after it. */
function transitionWords(body: readonly Literal[], phraser: Phraser): string[] {
  const [before, after] = [factsIn('before', body), factsIn('then', body)];
  const start = [...factsIn('did', body).flatMap(ownWords), ...phraser.tell(before), 'then'];
  const gained = phraser.tell(lacking(after, before));
  if (gained.length > 0) return [...start, ...gained];
  return [...start, ...(lacking(before, after).length === 0 ? ['unchanged'] : phraser.tell(after))];
}

/** Puts facts into words, and describes each entity only once, at its last mention: `facing_and_near_red`. */
class Phraser {
  private readonly told = new Set<string>();

  constructor(private readonly entities: readonly string[]) {}

  tell(facts: readonly Literal[]): string[] {
    const relations = facts.filter((fact) => !this.isDescription(fact));
    const phrases = relations.map((fact, index) => {
      const later = variablesOf(relations.slice(index + 1));
      const entities = this.entitiesOf(fact);
      const [first = [], ...others] = entities.map((entity, position) =>
        later.has(entity) ? [] : this.phraseFor(entity, facts, position === 0 && entities.length > 1),
      );
      return others.length > 0 ? [...first, ...ownWords(fact), ...others.flat()] : [...ownWords(fact), ...first];
    });
    const mentioned = variablesOf(relations);
    for (const entity of this.entities) {
      if (mentioned.has(entity) || !variablesOf(facts).has(entity)) continue;
      const phrase = this.phraseFor(entity, facts, false);
      phrases.push(phrase.length === 1 && phrase[0] !== nounOf(entity) ? [...phrase, nounOf(entity)] : phrase);
    }
    return phrases.filter((phrase) => phrase.length > 0).flatMap((phrase, i) => (i > 0 ? ['and', ...phrase] : phrase));
  }

  /** An entity's values or, without any, its type. Nothing for a plain subject, such as the robot that is facing. */
  private phraseFor(entity: string, facts: readonly Literal[], plainSubject: boolean): string[] {
    const descriptions = facts.filter((fact) => this.isDescription(fact) && this.entitiesOf(fact)[0] === entity);
    const values = descriptions.flatMap((fact) => {
      const words = valueWords(fact).reverse();
      return words.some((word) => /^(\d|minus |true$|false$)/.test(word)) ? ownWords(fact) : words;
    });
    const known = this.told.has(entity);
    this.told.add(entity);
    return values.length > 0 || plainSubject || known ? values : [nounOf(entity)];
  }

  isDescription(fact: Literal): boolean {
    return describes(fact, this.entitiesOf(fact).map(stemOfName));
  }

  private entitiesOf(fact: Literal): string[] {
    return [...variablesOf([fact])].filter((name) => this.entities.includes(name));
  }
}

function nounOf(entity: string): string {
  return stemOfName(entity).replaceAll(/\B[A-Z]/g, '_$&');
}

function ownWords(fact: Literal): string[] {
  return [nameOf(fact), ...valueWords(fact)];
}

/** Only the letters and digits of the words. */
export function snakeCase(words: readonly string[]): string {
  return (
    words
      .join(' ')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('_') ?? ''
  );
}

/** The values that the fact holds, as words for a name. */
export function valueWords(fact: Literal): string[] {
  const wordsOf = (term: Term): string[] =>
    isVariable(term)
      ? []
      : isList(term)
        ? term.items.flatMap(wordsOf)
        : [typeof term === 'string' ? term : printTerm(term).replace(/^-/, 'minus ')];
  return argsOf(fact).flatMap(wordsOf);
}
