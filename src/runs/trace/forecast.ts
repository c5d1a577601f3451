// Sets the state that the laws expected beside the one that came.
import type { InsightAgent } from '../../agent/insight/agent.js';
import { printTerm } from '../../logic/syntax/printer.js';
import { isList } from '../../logic/term.js';
import { atomHash, type Atom, type State } from '../../planning/state.js';
import { Showing, type Change } from '../../theory/laws/changes.js';
import type { Experience } from '../../theory/laws/experience.js';
import { isQuantity } from '../../theory/laws/signature.js';
import type { Forecast } from '../../views/trace.js';

/** In each list of a note. The mistakes come first. */
const MOST_CHANGES = 8;

interface Step {
  readonly before: State;
  readonly expected: State;
  readonly after: State;
  /** The agent's own verdict. */
  readonly surprised: boolean;
}

type Reader = Pick<InsightAgent, 'signature' | 'translator'>;

/** `error` counts the facts that were predicted wrongly, and is at least 1 for a surprise. */
export function forecastOf(
  step: Step,
  agent: Reader,
): Pick<Forecast, 'predicted' | 'happened' | 'amiss'> & { error: number } {
  const { before, expected, after, surprised } = step;
  const changesTo = (state: State): Change[] =>
    new Showing({ before, after: state } as Experience, agent.signature).changes();
  const sight = new Showing({ before, after } as Experience, agent.signature);
  const [predicted, happened] = [changesTo(expected).filter(({ atom }) => sight.shows(atom)), sight.changes()];
  const amiss = new Set(sight.changes(expected).map(({ atom }) => atomHash(atom)));

  // No reading is exact. Of those, the ones that should change are shown and, after a surprise, the furthest off.
  const readings = readingsOf(step, agent);
  const worst =
    surprised && amiss.size === 0 ? readings.sort((a, b) => b.miss - a.miss).find(({ miss }) => miss > 0) : undefined;
  for (const reading of readings.filter((each) => each === worst || !before.has(each.expected))) {
    if (!before.has(reading.expected)) predicted.push({ added: true, atom: reading.expected });
    happened.push({ added: true, atom: reading.found });
  }
  const error = Math.max(amiss.size, Number(surprised));
  if (worst) amiss.add(atomHash(worst.expected)).add(atomHash(worst.found));

  const isAmiss = ({ atom }: Change): boolean => amiss.has(atomHash(atom));
  const first = (changes: Change[]): Change[] =>
    changes.sort((a, b) => Number(isAmiss(b)) - Number(isAmiss(a))).slice(0, MOST_CHANGES);
  const textOf = ({ added, atom }: Change): string => (added ? '+' : '-') + printTerm(agent.translator.literalOf(atom));
  const texts = (changes: Change[]): string[] => [
    ...first(changes).map(textOf),
    ...(changes.length > MOST_CHANGES ? [`${changes.length - MOST_CHANGES} more`] : []),
  ];
  return {
    predicted: texts(predicted),
    happened: texts(happened),
    amiss: amiss.size === 0 ? undefined : [...first(predicted), ...first(happened)].filter(isAmiss).map(textOf),
    error,
  };
}

/** Each fact with a quantity, as expected and as found. The two agree in their other arguments. */
function readingsOf(
  { expected, after }: Step,
  { signature, translator }: Reader,
): { expected: Atom; found: Atom; miss: number }[] {
  return [...signature.perceived].flatMap(([predicate, sorts]) => {
    if (!sorts.some(isQuantity)) return [];
    const subjectOf = (row: Atom['row']): string => row.filter((_, i) => !isQuantity(sorts[i])).join();
    const numbersOf = (row: Atom['row']): number[] =>
      row
        .filter((_, i) => isQuantity(sorts[i]))
        .map((symbol) => translator.symbols.term(symbol))
        .flatMap((term) => (isList(term) ? term.items : [term]))
        .map((term) => (typeof term === 'object' && term.kind === 'float' ? term.value : Number(term)));
    const found = new Map(after.facts(predicate).rows.map((row) => [subjectOf(row), row]));
    return expected.facts(predicate).rows.flatMap((row) => {
      const actual = after.facts(predicate).has(row) ? row : found.get(subjectOf(row));
      if (!actual) return [];
      const numbers = numbersOf(actual);
      const miss = Math.hypot(...numbersOf(row).map((value, i) => value - numbers[i]));
      return [{ expected: { predicate, row }, found: { predicate, row: actual }, miss }];
    });
  });
}
