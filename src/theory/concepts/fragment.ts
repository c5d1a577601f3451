// The agent's graph, a piece at a time. Facts are kept as clause bodies, with a variable for each entity.
import { termKey } from '../../logic/canonical.js';
import { increment } from '../../logic/collections.js';
import { argsOf, isVariable, literal, nameOf, substitute, variable, variablesOf } from '../../logic/term.js';
import type { Literal, Term } from '../../logic/term.js';

/** Stands where a fact holds a measurement, which is too fine to name a concept by. */
export const MEASUREMENT = '$measurement';

/** An entity at one moment. Its label is what describes it: its kind and its attributes. */
export interface Vertex {
  readonly label: string;
  readonly facts: readonly Literal[];
}

/** A relation of any arity, an action, or a compressed subgraph. */
export interface Link {
  readonly label: string;
  readonly ends: readonly Vertex[];
  readonly facts: readonly Literal[];
}

/** What was perceived at one time. */
export interface Moment {
  /** By the entity's variable. */
  readonly vertices: ReadonlyMap<string, Vertex>;
  readonly links: readonly Link[];
}

/** The variable's name starts with the entity's type, which later names the variable in a concept. */
export function entityVariable(type: string, entity: Term): Term {
  return variable(`${type} ${termKey(entity)}`);
}

export function typeOfVariable(name: string): string {
  return name.slice(0, name.indexOf(' '));
}

/** The type as the stem of a variable's name: `fuel_tank` gives `FuelTank`. */
export function stemOf(type: string): string {
  const words = type.match(/[A-Za-z]+/g) ?? ['thing'];
  return words.map((word) => word[0].toUpperCase() + word.slice(1)).join('');
}

/** The fact without the names of its entities. */
export function labelOf(fact: Literal): string {
  const entities = [...variablesOf([fact])];
  return termKey(fact, (name) => `_${entities.indexOf(name)}`);
}

/** Whether the fact says what one entity is, by its kind or its attributes, rather than what holds of it. */
export function describes(fact: Literal, entityStems: readonly string[]): boolean {
  return entityStems.length === 1 && (argsOf(fact).length > 1 || stemOf(nameOf(fact)) === entityStems[0]);
}

export function momentOf(facts: readonly Literal[]): Moment {
  const descriptions = new Map([...variablesOf(facts)].map((name): [string, Literal[]] => [name, []]));
  const relations: Literal[] = [];
  for (const fact of facts) {
    const entities = argsOf(fact)
      .filter(isVariable)
      .map(({ name }) => name);
    if (describes(fact, entities.map(typeOfVariable))) descriptions.get(entities[0])!.push(fact);
    else relations.push(fact);
  }
  const vertices = new Map<string, Vertex>();
  for (const [name, own] of descriptions) {
    vertices.set(name, { label: typeOfVariable(name) + own.map(labelOf).sort().join(), facts: own });
  }
  const links = relations.map((fact) => ({
    label: labelOf(fact),
    ends: [...variablesOf([fact])].map((name) => vertices.get(name)!),
    facts: [fact],
  }));
  return { vertices, links };
}

/** Gives each variable a name from its stem, numbered from the second: `Object`, `Object2`. */
export function namedByStem(
  body: readonly Literal[],
  stemOfVariable: (name: string) => string,
): { body: Literal[]; names: Map<string, string> } {
  const counts = new Map<string, number>();
  const names = new Map<string, string>();
  for (const name of variablesOf(body)) {
    const stem = stemOfVariable(name);
    const count = increment(counts, stem);
    names.set(name, count === 1 ? stem : `${stem}${count}`);
  }
  return { body: body.map((goal) => substitute(goal, (name) => variable(names.get(name)!))), names };
}

export function stemOfName(name: string): string {
  return name.replace(/\d+$/, '');
}

export function withArgument(fact: Literal, position: number, value: Term): Literal {
  return literal(nameOf(fact), argsOf(fact).with(position, value));
}
