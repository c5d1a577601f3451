import { takeCheapest } from '../../logic/collections.js';
import { callsTarget, inputsOf, variablesIn, type Atom } from './rule.js';

/**
 * The body in an order that Prolog can run with the `given` variables bound, or undefined if there is none.
 * Tests come as early as they can and calls to targets as late. Variables in `assumed` are bound too, but an atom
 * that relies on that comes after those that could bind them, so that the clause can also generate them.
 */
export function runnableOrder(body: readonly Atom[], given: number, assumed = 0): Atom[] | undefined {
  const left = [...body];
  const ordered: Atom[] = [];
  let bound = given;
  const rank = (atom: Atom): number => {
    const missing = inputsOf(atom) & ~bound;
    if (missing & ~assumed) return Infinity;
    const variables = variablesIn(atom);
    if (variables & ~bound && !(variables & (bound | assumed)) && atom.mode.constants === 0) return 4;
    if (callsTarget(atom)) return 3;
    return missing ? 2 : variables & ~bound ? 1 : 0;
  };
  while (left.length > 0) {
    const atom = takeCheapest(left, rank);
    if (rank(atom) === Infinity) return undefined;
    ordered.push(atom);
    bound |= variablesIn(atom);
  }
  return ordered;
}
