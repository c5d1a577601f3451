// PDDL keeps a number as the value of a function, so a predicate with numbers fits only if its other arguments decide them.
import { valuesOf } from '../../agent/available-actions.js';
import { kindOf } from '../../agent/vocabulary.js';
import type { ArgumentType, Description, Observation } from '../../agent/world.js';
import { grouped } from '../../logic/collections.js';

export interface Shape {
  /** The length of each vector among the arguments, by its place. */
  readonly lengths: ReadonlyMap<number, number>;
  /** Whether it has a value for all things of its types. */
  readonly isTotal: boolean;
}

/** Of the predicates with numbers that are functions in all of these observations, by the world's name for each. */
export function shapesIn(description: Description, observations: Iterable<Observation>): Map<string, Shape> {
  const isNumeric = (type: ArgumentType): boolean => ['number', 'vector'].includes(kindOf(type));
  const numeric = Object.entries(description.predicates).filter(([, types]) => types.some(isNumeric));
  const shapes = new Map(numeric.map(([name]) => [name, { lengths: new Map<number, number>(), isTotal: true }]));
  for (const observation of shapes.size > 0 ? observations : []) {
    const byName = grouped(observation.facts, ([name]) => name);
    for (const [name, shape] of shapes) {
      const types = description.predicates[name];
      const rows = (byName.get(name) ?? []).map(([, ...values]) => values);
      const keys = new Set(rows.map((row) => JSON.stringify(row.filter((_, i) => !isNumeric(types[i])))));
      const things = types.map((type) => (isNumeric(type) ? 1 : valuesOf(type, description, observation).length));
      shape.isTotal &&= keys.size >= things.reduce((a, b) => a * b, 1);
      if (keys.size < new Set(rows.map((row) => JSON.stringify(row))).size) shapes.delete(name);
      for (const [i, value] of rows.flatMap((row) => [...row.entries()])) {
        if (typeof value !== 'object') continue;
        if ((shape.lengths.get(i) ?? value.length) !== value.length) shapes.delete(name);
        shape.lengths.set(i, value.length);
      }
    }
  }
  return shapes;
}
