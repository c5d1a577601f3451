// Where one conjunction stands inside another, up to the names of variables.
import { goalsBits } from '../../logic/bits.js';
import { termKey } from '../../logic/canonical.js';
import { variablesOf, type Literal } from '../../logic/term.js';

/** Bounds the search for a common part, which is exponential in goals that look alike. */
const MOST_TRIES = 400;

export interface Overlap {
  /** For each goal of the pattern, its place in the body, or -1. */
  readonly places: readonly number[];
  /** From the pattern's variables to the body's, one to one. */
  readonly names: ReadonlyMap<string, string>;
}

const SHAPES = new WeakMap<object, Shape>();

interface Shape {
  readonly key: string;
  readonly variables: readonly string[];
}

/** The largest part of the pattern that the body has or, with `whole`, all of it or nothing. */
export function overlapOf(pattern: readonly Literal[], body: readonly Literal[], whole: boolean): Overlap | undefined {
  const shapes = body.map(shapeOf);
  let best: Overlap | undefined;
  let [bestBits, tries] = [0, 0];
  const extend = (places: readonly number[], names: ReadonlyMap<string, string>): void => {
    if (++tries > MOST_TRIES || (whole && best)) return;
    if (places.length === pattern.length) {
      const bits = goalsBits(pattern.filter((_, i) => places[i] >= 0));
      if (bits > bestBits) [best, bestBits] = [{ places, names }, bits];
      return;
    }
    const { key, variables } = shapeOf(pattern[places.length]);
    shapes.forEach((shape, place) => {
      const joined = shape.key === key && !places.includes(place) && paired(names, variables, shape.variables);
      if (joined) extend([...places, place], joined);
    });
    if (!whole) extend([...places, -1], names);
  };
  extend([], new Map());
  return best;
}

/** Those goals of the first body that the second has too. */
export function commonPart(a: readonly Literal[], b: readonly Literal[]): Literal[] {
  const places = overlapOf(a, b, false)?.places ?? [];
  return a.filter((_, i) => places[i] >= 0);
}

function paired(
  names: ReadonlyMap<string, string>,
  own: readonly string[],
  theirs: readonly string[],
): Map<string, string> | undefined {
  const joined = new Map(names);
  for (const [i, name] of own.entries()) {
    if (joined.has(name) ? joined.get(name) !== theirs[i] : [...joined.values()].includes(theirs[i])) return undefined;
    joined.set(name, theirs[i]);
  }
  return joined;
}

function shapeOf(goal: Literal): Shape {
  if (typeof goal === 'string') return { key: goal, variables: [] };
  let shape = SHAPES.get(goal);
  if (!shape) {
    const variables = [...variablesOf([goal])];
    SHAPES.set(goal, (shape = { key: termKey(goal, (name) => `_${variables.indexOf(name)}`), variables }));
  }
  return shape;
}
