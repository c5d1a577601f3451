import { termKey } from '../../logic/canonical.js';
import { distinctBy } from '../../logic/collections.js';
import { variablesOf, type Literal } from '../../logic/term.js';
import type { Span } from './concept.js';
import { namedByStem, typeOfVariable, type Link } from './fragment.js';

/** A piece of the graph in clausal form. All its variables are entities. */
export interface Subgraph {
  readonly span: Span;
  readonly body: readonly Literal[];
  /** Each link with the labels of its ends: what the subgraph holds, whatever its structure. */
  readonly parts: readonly string[];
}

export function subgraphOf(span: Span, links: readonly Link[]): Subgraph {
  const vertices = new Set(links.flatMap(({ ends }) => ends));
  const facts = distinctBy(
    [...links, ...vertices].flatMap((owner) => owner.facts),
    (fact) => termKey(fact),
  );
  return { span, body: namedByStem(facts, typeOfVariable).body, parts: links.map(partOf) };
}

/** A cheap key. Instances with the same one are the same subgraph. */
export function formOf(links: readonly Link[]): string {
  if (links.length === 1) return partOf(links[0]);
  const entities = [...variablesOf(links.flatMap(({ facts }) => facts))];
  const shapeOf = (fact: Literal): string => termKey(fact, (name) => `_${entities.indexOf(name)}`);
  return links.map((link) => partOf(link) + link.facts.map(shapeOf).join()).join();
}

function partOf({ label, ends }: Link): string {
  return [label, ...ends.map((end) => end.label)].join(' ');
}
