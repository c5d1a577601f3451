// From what was found for each action to one theory: folded, rid of unused concepts, and priced.
import { goalBits } from '../logic/bits.js';
import { callsIn } from '../logic/goals.js';
import { sumBy } from '../logic/sums.js';
import { indicatorOf, type Literal } from '../logic/term.js';
import { isContext } from '../planning/context.js';
import type { Language } from '../planning/language.js';
import type { Law, Payoff } from '../planning/model.js';
import { fold, type Fold, type Lexicon } from './folding/fold.js';
import { counterBits, registerOf, type Register } from './insights/history/counter.js';
import { signsBits } from './insights/history/recall.js';
import type { Fit } from './laws/inquiry.js';
import { clauseBits, lawBits, payoffBits } from './laws/length.js';
import { amountsOf, type PayoffFit } from './laws/payoffs.js';
import type { Concept, Support, Theory } from './theory.js';

/** Laws as they are learned and run: they call no folded concept. */
export interface Findings {
  readonly fits: ReadonlyMap<string, Fit>;
  readonly payoffs: PayoffFit;
  /** From the sources of insight. Some may be unused. */
  readonly concepts: readonly Concept[];
}

export interface Edition extends Pick<Theory, 'laws' | 'payoffs' | 'concepts' | 'bits'> {
  readonly folds: readonly Fold[];
}

/** Without a lexicon, nothing is folded. `hindsight` prices what a concept takes from the evidence. */
export function editionOf(
  findings: Findings,
  lexicon: Lexicon | undefined,
  hindsight: (concept: Concept, askers: readonly (Law | Payoff)[]) => number,
): Edition {
  const flat = [...findings.fits.values()].flatMap(({ laws }) => laws);
  const rules: readonly ((Law | Payoff) & Support)[] = [...flat, ...findings.payoffs.payoffs];
  // A concept cannot ask about the action, so such a body stays whole.
  const isWhole = ({ body }: Law | Payoff): boolean => body.flatMap(callsIn).some(isContext);
  const passages = rules.map((rule) => ({
    ...rule,
    body: isWhole(rule) ? [] : rule.body,
    effects: 'adds' in rule ? [...rule.adds, ...rule.deletes] : amountsOf(rule),
  }));
  const { bodies: folded, folds } = lexicon ? fold(passages, lexicon) : { bodies: undefined, folds: [] };
  const bodies = rules.map((rule, i) => (folded && !isWhole(rule) ? folded[i] : rule.body));
  const laws = flat.map((law, i) => ({ ...law, body: bodies[i] }));
  const payoffs = findings.payoffs.payoffs.map((payoff, i) => ({ ...payoff, body: bodies[flat.length + i] }));
  const concepts = usedBy(bodies.flat(), [...findings.concepts, ...folds.map(({ concept }) => concept)]);
  const askersOf = (concept: Concept): (Law | Payoff)[] => {
    const names = dependents([concept], findings.concepts);
    return rules.filter(({ body }) => body.flatMap(callsIn).some((call) => names.has(call)));
  };
  const bits = {
    theory: sumBy(laws, lawBits) + sumBy(payoffs, payoffBits) + sumBy(concepts, conceptBits),
    errors:
      sumBy([...findings.fits.values(), findings.payoffs], ({ errorBits }) => errorBits) +
      sumBy(findings.fits.values(), ({ scatterBits = 0 }) => scatterBits) +
      sumBy(concepts, (concept) => (concept.origin === 'history' ? hindsight(concept, askersOf(concept)) : 0)),
  };
  return { laws, payoffs, concepts, bits, folds };
}

/** Clauses that only spell a few choices out cost those choices. */
function conceptBits({ clauses, counter, naming, origin }: Concept): number {
  if (counter) return counterBits(counter);
  if (origin === 'history') return signsBits(clauses);
  // The number of an arrangement is paid for by the places that it describes.
  return naming || origin === 'arrangement' ? goalBits(clauses[0].head) : sumBy(clauses, clauseBits);
}

export function lengthOf({ bits }: Pick<Theory, 'bits'>): number {
  return bits.theory + bits.errors;
}

export function predicateOf({ clauses }: Concept): string {
  return indicatorOf(clauses[0].head);
}

/** Those of the concepts that the goals lead to. Each concept comes after those that it calls. */
function usedBy(goals: readonly Literal[], concepts: readonly Concept[]): Concept[] {
  const called = new Set(goals.flatMap(callsIn));
  const isUsed = (concept: Concept): boolean => {
    if (!called.has(predicateOf(concept))) return false;
    for (const call of concept.clauses.flatMap(({ body }) => body.flatMap(callsIn))) called.add(call);
    return true;
  };
  return concepts.toReversed().filter(isUsed).reverse();
}

/** The language in which these concepts can be called. */
export function languageWith(concepts: readonly Concept[], base: Language): Language {
  const registers = registersOf(concepts);
  return base.defining(
    [
      ...registers.flatMap(({ definition }) => definition),
      ...concepts.flatMap((concept) => (isStored(concept) ? [] : concept.clauses)),
    ],
    [
      ...registers.map(({ predicate }) => predicate),
      ...concepts.filter(({ origin }) => origin === 'history').map(predicateOf),
    ],
    concepts.flatMap(({ naming }) => naming ?? []),
  );
}

/** Whether the agent keeps its facts in the state, and leaves its clauses to people and Prolog. */
export function isStored({ origin }: Pick<Concept, 'origin'>): boolean {
  return origin === 'history' || origin === 'counter' || origin === 'creation';
}

export function registersOf(concepts: readonly Concept[]): Register[] {
  return concepts.flatMap(({ name, counter }) => (counter ? registerOf(name, counter) : []));
}

/** The predicates of these concepts, and of all that are built on them. */
export function dependents(roots: readonly Concept[], concepts: readonly Concept[]): Set<string> {
  const found = new Set(roots.map(predicateOf));
  for (const concept of concepts) {
    const calls = concept.clauses.flatMap(({ body }) => body.flatMap(callsIn));
    if (calls.some((call) => found.has(call))) found.add(predicateOf(concept));
  }
  return found;
}
