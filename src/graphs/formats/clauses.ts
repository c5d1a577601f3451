// Patterns as Prolog clauses.
import { readTerm } from '../../logic/syntax/reader.js';
import { list, literal, variable, type Clause, type Literal, type Term } from '../../logic/term.js';
import type { Graph } from '../graph.js';
import { PLAIN_VERTEX } from './builder.js';
import { ARGUMENT, VALUE, WIDE_FACT } from './prolog.js';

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
