import { addNew, ascending, memo } from '../../logic/collections.js';
import { placeOf, type Place } from '../../logic/input-error.js';
import { printTerm } from '../../logic/syntax/printer.js';
import { clauseOf, directiveOf, forEachSentence } from '../../logic/syntax/reader.js';
import { argsOf, indicatorOf, isGround, nameOf, type Term } from '../../logic/term.js';
import type { Dataset } from '../graph.js';
import { DatasetBuilder, PLAIN_VERTEX, type ReadOptions } from './builder.js';

/** The vertex of an attribute's value is labelled with this and the value. */
export const VALUE = '#';
/** The label of a vertex that stands for a fact with more than two arguments, and of the edges to those. */
export const WIDE_FACT = /^(.*)\/(\d+)$/s;
export const ARGUMENT = 'arg';

export interface FactOptions extends ReadOptions {
  /** Predicates whose last argument is a value, such as a colour, and not a thing. */
  readonly attributes?: readonly string[];
}

/** Each constant is a vertex. `p(a)` labels one, `p(a, b)` is an edge, and a wider fact is a vertex of its own. */
export function readFacts(text: string, { file, undirected, attributes = [] }: FactOptions = {}): Dataset {
  let place: Place = { file };
  const builder = new DatasetBuilder(() => place);
  const properties = new Map<string, Set<number>>();
  const seen = new Set<string>();
  const idOf = (term: Term): string | number => (typeof term === 'number' ? term : printTerm(term));

  forEachSentence(text, { file }, (sentence) => {
    place = placeOf(sentence);
    if (directiveOf(sentence.term) !== undefined) return;
    const { head, body } = clauseOf(sentence);
    if (body.length > 0 || !isGround(head)) builder.fail('only facts without variables make a graph');
    const [name, args, fact] = [nameOf(head), argsOf(head), printTerm(head)];
    if (!addNew(seen, fact)) return;
    const ends = args.map((term, i) =>
      i > 0 && i === args.length - 1 && attributes.includes(name)
        ? builder.addUnlisted(idOf(term), VALUE + printTerm(term))
        : (builder.indexOf(idOf(term)) ?? builder.addVertex(idOf(term), PLAIN_VERTEX)),
    );
    if (ends.length === 1) memo(properties, name, () => new Set()).add(ends[0]);
    else if (ends.length === 2) builder.addEdge(ends[0], ends[1], name, !undirected);
    else if (ends.length > 2) {
      const hub = builder.addUnlisted(fact, indicatorOf(head));
      ends.forEach((end, i) => builder.addEdge(hub, end, `${ARGUMENT}${i + 1}`, true));
    }
  });

  // A vertex has one label, so that is its commonest property, and the others are loops.
  for (const [name, holders] of [...properties].sort(([a, x], [b, y]) => y.size - x.size || ascending(a, b))) {
    const isMistakable = name.startsWith(VALUE) || WIDE_FACT.test(name);
    for (const vertex of holders) {
      if (builder.vertices[vertex] === PLAIN_VERTEX && !isMistakable) builder.vertices[vertex] = name;
      else builder.addEdge(vertex, vertex, `${name}/1`, true);
    }
  }
  return builder.build();
}
