import { indices } from '../../logic/collections.js';
import type { Atom } from './rule.js';

/** Where a pattern lies in a body. */
export interface Embedding {
  /** The body's variable for each of the pattern's. No two are the same. */
  readonly variables: readonly number[];
  /** The positions of the atoms that it matches. */
  readonly matched: readonly number[];
}

/** Every place where the body has the pattern's atoms, up to the names of variables. The first `fixed` keep theirs. */
export function embeddings(pattern: readonly Atom[], body: readonly Atom[], fixed = 0): Embedding[] {
  const found: Embedding[] = [];
  const match = (variables: number[], matched: number[]): void => {
    if (matched.length === pattern.length) {
      found.push({ variables, matched });
      return;
    }
    const { mode, args } = pattern[matched.length];
    for (const [position, atom] of body.entries()) {
      if (atom.mode.predicate !== mode.predicate || atom.mode.negated !== mode.negated || matched.includes(position))
        continue;
      const next = variables.slice();
      const agrees = args.every((arg, i) => {
        const other = atom.args[i];
        if (arg < 0 || other < 0) return arg === other;
        if (next[arg] === undefined && !next.includes(other)) next[arg] = other;
        return next[arg] === other;
      });
      if (agrees) match(next, [...matched, position]);
    }
  };
  match(indices(fixed), []);
  return found;
}
