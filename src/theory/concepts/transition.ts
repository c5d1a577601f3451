// Actions as edges between moments. In a subgraph that spans two moments, each fact is marked with its phase.
import { termKey } from '../../logic/canonical.js';
import { memo } from '../../logic/collections.js';
import { argsOf, literal, nameOf, variablesOf, type Literal } from '../../logic/term.js';
import { labelOf, type Link, type Moment, type Vertex } from './fragment.js';

export type Phase = 'before' | 'did' | 'then';

export interface Transition {
  readonly before: Moment;
  readonly action: Literal;
  readonly after: Moment;
}

function marked(phase: Phase, fact: Literal): Literal {
  return literal(`${phase} ${nameOf(fact)}`, argsOf(fact));
}

/** The facts of one phase, without their mark. */
export function factsIn(phase: Phase, body: readonly Literal[]): Literal[] {
  return body
    .filter((fact) => nameOf(fact).startsWith(`${phase} `))
    .map((fact) => literal(nameOf(fact).slice(phase.length + 1), argsOf(fact)));
}

/** What an action did to one entity: its links before, the edge from it then to it now, and its links after. */
export interface Story {
  /** Whether the action changed any fact at all. */
  readonly eventful: boolean;
  readonly before: readonly Link[];
  readonly action: Link;
  readonly after: readonly Link[];
}

/** A story for each entity that the action concerned. If it names nothing and changes nothing, it concerns all. */
export function storiesOf(transition: Transition): Story[] {
  const { before, action, after } = transition;
  const [was, is] = [factsOf(before), factsOf(after)];
  const changes = [...lacking(was, is), ...lacking(is, was)];
  const concerned = variablesOf([action, ...changes]);
  const entities = concerned.size > 0 ? [...concerned] : [...before.vertices.keys()];
  return entities.flatMap((entity) => {
    const [then, now] = [starOf(entity, before, 'before'), starOf(entity, after, 'then')];
    if (!then || !now) return [];
    const label = `${labelOf(action)}@${[...variablesOf([action])].indexOf(entity)}`;
    const edge = { label, ends: [then.centre, now.centre], facts: [marked('did', action)] };
    return [{ eventful: changes.length > 0, before: then.links, action: edge, after: now.links }];
  });
}

/** Those of the facts that the others do not have. */
export function lacking(facts: readonly Literal[], others: readonly Literal[]): Literal[] {
  const keys = new Set(others.map((other) => termKey(other)));
  return facts.filter((fact) => !keys.has(termKey(fact)));
}

function factsOf({ vertices, links }: Moment): Literal[] {
  return [...vertices.values(), ...links].flatMap(({ facts }) => facts);
}

function starOf(entity: string, moment: Moment, phase: Phase): { centre: Vertex; links: Link[] } | undefined {
  const centre = moment.vertices.get(entity);
  if (!centre) return undefined;
  const copies = new Map<Vertex, Vertex>();
  const inPhase = (facts: readonly Literal[]): Literal[] => facts.map((fact) => marked(phase, fact));
  const copyOf = (vertex: Vertex): Vertex =>
    memo(copies, vertex, () => ({ label: phase + vertex.label, facts: inPhase(vertex.facts) }));
  const links = moment.links
    .filter(({ ends }) => ends.includes(centre))
    .map(({ label, ends, facts }) => ({ label, ends: ends.map(copyOf), facts: inPhase(facts) }));
  return { centre: copyOf(centre), links };
}
