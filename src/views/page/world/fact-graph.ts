import { kindOf, termOf } from '../../../agent/vocabulary.js';
import type { Description } from '../../../agent/world.js';
import { termKey } from '../../../logic/canonical.js';
import { memo } from '../../../logic/collections.js';
import { printTerm } from '../../../logic/syntax/printer.js';
import { argsOf, isList, nameOf, type Literal, type Term } from '../../../logic/term.js';
import type { DiagramEdge, DiagramNode, Drawing } from '../diagram.js';
import type { Sight } from '../timeline/frames.js';

/** Holds the facts that are about no entity. No printed term looks like it. */
const SURROUNDINGS = ' world';

type GrowingNode = DiagramNode & { details: string[]; swatch?: string };

/** The printed name of each entity that the readings mention, with its type. */
export function entitiesIn({ reply }: Sight, { predicates }: Description): Map<string, string> {
  const entities = new Map<string, string>();
  for (const [name, ...values] of reply.facts) {
    predicates[name].forEach((type, i) => {
      if (typeof type === 'string' && kindOf(type) === 'entity') entities.set(printTerm(termOf(values[i])), type);
    });
  }
  return entities;
}

/** A node for each entity, which lists what holds of it alone, and an edge for each fact that relates two. */
export function factGraph(sight: Sight, description: Description, earlier?: Sight): Drawing {
  const entities = entitiesIn(sight, description);
  const old = earlier && new Set(earlier.facts.map((fact) => termKey(fact)));
  const nodes = new Map<string, GrowingNode>();
  const nodeOf = (id: string): GrowingNode => memo(nodes, id, () => ({ id, label: id.trim(), details: [] }));
  const edges: DiagramEdge[] = [];
  for (const id of [...entities.keys()].sort()) nodeOf(id);
  for (const fact of sight.facts) {
    const isEntity = entityTest(fact, description, entities);
    const [from = SURROUNDINGS, ...others] = argsOf(fact).filter(isEntity).map(printTerm);
    const values = argsOf(fact).filter((arg, i) => !isEntity(arg, i));
    // That a piece is a piece goes without saying.
    const words = [
      ...(entities.get(from) === nameOf(fact) && values.length > 0 ? [] : [nameOf(fact)]),
      ...values.map(brief),
    ];
    const tone = old?.has(termKey(fact)) === false ? 'new' : undefined;
    for (const to of others) edges.push({ from, to, label: words.join(' '), tone });
    if (others.length > 0) continue;
    nodeOf(from).details.push(words.join(' '));
    nodeOf(from).swatch ??= values.find((value): value is string => typeof value === 'string' && isColourName(value));
  }
  return { nodes: [...nodes.values()], edges: joiningOpposites(edges) };
}

/** A relation that holds both ways is one line. */
function joiningOpposites(edges: readonly DiagramEdge[]): DiagramEdge[] {
  const all = new Set(edges.map(({ from, to, label, tone }) => JSON.stringify([from, to, label, tone])));
  return edges.flatMap((edge) => {
    const { from, to, label, tone } = edge;
    if (tone || from === to || !all.has(JSON.stringify([to, from, label, tone]))) return edge;
    return from < to ? { ...edge, tone: 'undirected' as const } : [];
  });
}

/** A derived fact has no declared types, so there a known name counts as an entity. */
function entityTest(
  fact: Literal,
  { predicates }: Description,
  entities: ReadonlyMap<string, string>,
): (arg: Term, i: number) => boolean {
  const types = Object.hasOwn(predicates, nameOf(fact)) ? predicates[nameOf(fact)] : undefined;
  return (arg, i) =>
    entities.has(printTerm(arg)) && (types?.[i] ? kindOf(types[i]) === 'entity' : typeof arg === 'string');
}

function brief(value: Term): string {
  if (isList(value)) return `[${value.items.map(brief).join(', ')}]`;
  return typeof value === 'number' && !Number.isInteger(value)
    ? String(Number(value.toPrecision(3)))
    : printTerm(value);
}

function isColourName(word: string): boolean {
  return /^[a-z]+$/.test(word) && CSS.supports('color', word);
}
