// Facts as a graph, and patterns as clauses.
import { ascending } from '../../logic/collections.js';
import type { Place } from '../../logic/input-error.js';
import { printTerm } from '../../logic/syntax/printer.js';
import { clauseOf, directiveOf, forEachSentence, placeOf, readTerm } from '../../logic/syntax/reader.js';
import {
  argsOf,
  indicatorOf,
  isGround,
  list,
  literal,
  nameOf,
  variable,
  type Clause,
  type Literal,
  type Term,
} from '../../logic/term.js';
import type { Dataset, Graph } from '../graph.js';
import { DatasetBuilder, PLAIN_VERTEX, type ReadOptions } from './builder.js';

/** The vertex of an attribute's value is labelled with this and the value. */
const VALUE = '#';
/** The label of a vertex that stands for a fact with more than two arguments, and of the edges to those. */
const WIDE_FACT = /^(.*)\/(\d+)$/s;
const ARGUMENT = 'arg';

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
    if (seen.has(fact)) return;
    seen.add(fact);
    const ends = args.map((term, i) =>
      i > 0 && i === args.length - 1 && attributes.includes(name)
        ? builder.addUnlisted(idOf(term), VALUE + printTerm(term))
        : (builder.indexOf(idOf(term)) ?? builder.addVertex(idOf(term), PLAIN_VERTEX)),
    );
    if (ends.length === 1) properties.set(name, (properties.get(name) ?? new Set()).add(ends[0]));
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

/** A clause over `vertex(Id, Label)` and `edge(From, To, Label)`. No label becomes a goal. */
export function clauseOverGraph(name: string, { vertices, edges }: Graph): Clause {
  const terms = vertices.map((_, vertex) => variable(`V${vertex + 1}`));
  const body = [
    ...edges.map(({ from, to, label, directed }) =>
      eitherWay(directed, terms[from], terms[to], (a, b) => literal('edge', [a, b, label])),
    ),
    ...vertices.map((label, vertex) => literal('vertex', [terms[vertex], label])),
  ];
  return { head: literal(name, terms), body: [...body, ...allDifferent(terms, vertices)] };
}

/** A clause over the predicates that `readFacts` made the pattern's graph from. */
export function clauseOverFacts(name: string, { vertices, edges }: Graph): Clause {
  const terms = vertices.map((label, vertex) =>
    label.startsWith(VALUE) ? readTerm(label.slice(1)) : variable(`V${vertex + 1}`),
  );
  const things = [...vertices.keys()].filter(
    (vertex) => !vertices[vertex].startsWith(VALUE) && !WIDE_FACT.test(vertices[vertex]),
  );
  const body = things
    .filter((vertex) => vertices[vertex] !== PLAIN_VERTEX)
    .map((vertex) => literal(vertices[vertex], [terms[vertex]]));
  vertices.forEach((label, hub) => {
    const [, predicate, arity] = (!label.startsWith(VALUE) && WIDE_FACT.exec(label)) || [];
    if (predicate === undefined) return;
    const argument = (i: number): Term => {
      const edge = edges.find(({ from, label }) => from === hub && label === `${ARGUMENT}${i + 1}`);
      return edge ? terms[edge.to] : variable(`V${hub + 1}_${i + 1}`);
    };
    body.push(
      literal(
        predicate,
        Array.from({ length: Number(arity) }, (_, i) => argument(i)),
      ),
    );
  });
  for (const { from, to, label, directed } of edges) {
    if (!vertices[from].startsWith(VALUE) && !things.includes(from)) continue;
    if (from === to && label.endsWith('/1')) body.push(literal(label.slice(0, -2), [terms[from]]));
    else body.push(eitherWay(directed, terms[from], terms[to], (a, b) => literal(label, [a, b])));
  }
  const args = things.map((vertex) => terms[vertex]);
  return {
    head: literal(name, args),
    body: [
      ...body,
      ...allDifferent(
        args,
        things.map((vertex) => vertices[vertex]),
      ),
    ],
  };
}

function eitherWay(directed: boolean, a: Term, b: Term, goal: (from: Term, to: Term) => Literal): Literal {
  return directed || a === b ? goal(a, b) : literal(';', [goal(a, b), goal(b, a)]);
}

/** Two vertices of a pattern are never one vertex, which only equal labels would allow. */
function allDifferent(terms: readonly Term[], labels: readonly string[]): Literal[] {
  return new Set(labels).size === labels.length ? [] : [literal('is_set', [list(terms)])];
}
