import { indices, memo } from '../../logic/collections.js';
import { FAULT } from '../../logic/relation.js';
import type { Problem } from '../space/problem.js';
import type { Template } from '../space/templates.js';
import type { Proofs } from './proofs.js';

interface Suggestion {
  readonly symbols: readonly number[];
  count: number;
}

/** Each constant needs a pass over the proofs. This is enough for one from each positive of a first sample. */
const MAX_CONSTANTS = 128;
/** This many proofs show the common values well enough. */
const SAMPLED_PROOFS = 2000;

/**
 * Constants for a literal that rules define. A rule may hold for more constants than it gives, as `gteq(X, X)` does
 * beside `gteq(X, Y) :- X >= Y`. So the positives only suggest constants, and each has then to be tested.
 */
export function suggestConstants(
  template: Template,
  proofs: Proofs,
  { vocabulary, noisy }: Problem,
): (readonly number[])[] {
  const all = answersOn(template, proofs);
  const numberOf = ({ symbols }: Suggestion): number => vocabulary.numberOf(symbols[0]);
  if (all.some((each) => Number.isNaN(numberOf(each)))) {
    return all
      .sort((a, b) => b.count - a.count)
      .slice(0, MAX_CONSTANTS)
      .map(({ symbols }) => symbols);
  }
  // Under noise, a finer grid than the examples can support would only fit the noise.
  const count = Math.min(
    all.length,
    MAX_CONSTANTS,
    noisy ? Math.round(Math.sqrt(proofs.sample.rows.length)) : Infinity,
  );
  all.sort((a, b) => numberOf(a) - numberOf(b));
  return indices(count).map((i) => all[Math.floor(((i + 0.5) * all.length) / count)].symbols);
}

/** What the predicate gives for its open columns, on the proofs of the positives. */
function answersOn({ mode, mask, places, open }: Template, proofs: Proofs): Suggestion[] {
  const { values, width, starts, positives, examples, meter } = proofs;
  const { predicate } = mode;
  const lookup = predicate.calls!.suggest(mask);
  const found = new Map<string, Suggestion>();
  const note = (symbols: number[]): void => {
    if (!symbols.every((symbol, i) => mode.allows?.(open[i], symbol) ?? true)) return;
    memo(found, symbols.join(), () => ({ symbols, count: 0 })).count++;
  };
  const end = starts[mode.negated ? examples.length : positives];
  const stride = width * Math.ceil(end / width / SAMPLED_PROOFS);
  for (let at = 0; at < end; at += stride) {
    let row = lookup.first(values, at, places);
    // One that cannot run with its constant unbound is taken for a comparison with its input.
    if (row === FAULT && places.length > 0) note(open.map(() => values[at + places[0]]));
    for (; row >= 0; row = lookup.next[row]) note(open.map((column) => lookup.data[row * predicate.arity + column]));
    meter.add(10);
  }
  return [...found.values()];
}
