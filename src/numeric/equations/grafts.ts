// Edits that take a part from the dictionary. For each place, the gradient tells which entries would lower the loss most.
import type { Budget } from '../../logic/budget.js';
import { isNest, multiply, nest, scaled, term, variablesIn, type Factor, type Formula, type Term } from '../formula.js';
import { median } from '../statistics.js';
import { logarithmsOf } from '../vectors.js';
import type { Dictionary, Entry } from './dictionary.js';
import { gradientOf, traceOf } from './gradient.js';
import { loose } from './length.js';
import { raised } from './proposals.js';
import type { Sample } from './sample.js';
import { sumsIn, termsOf, type Site } from './sites.js';
import { SubsetSearch, type Problem } from './subsets.js';

/** Entries that are weighed for each place, and how many of them are tried there. */
const WEIGHED = 600;
const TRIED = 2;

/** A term, how the result moves as it grows, and likewise the other terms of its sum. */
interface Place extends Site<Term> {
  readonly grown: Float64Array;
  readonly siblings: readonly Float64Array[];
}

export class Grafts {
  private readonly gradient;
  private readonly residuals: Float64Array;

  constructor(
    private readonly formula: Formula,
    private readonly dictionary: Dictionary,
    private readonly sample: Sample,
    private readonly budget: Budget,
  ) {
    const trace = traceOf(formula, sample.data.inputs, sample.count);
    this.gradient = gradientOf(trace, sample.weights);
    this.residuals = sample.residualsOf(trace.values);
  }

  all(): Formula[] {
    return sumsIn(this.formula).flatMap((sum, s) => {
      const { added, grown } = this.gradient.sums[s];
      const places = termsOf(sum).map((site, t) => ({ ...site, grown: grown[t], siblings: grown.toSpliced(t, 1) }));
      const additions = this.bestTerms(added, this.residuals, this.gradient.numbers);
      return [
        // A full step may leave the formula's domain, so a small one is tried too.
        ...additions.flatMap((each) => [1, 0.1].map((share) => sum.replace([...sum.part, ...scaled([each], share)]))),
        ...places.flatMap((place) => [
          ...this.corrected(place),
          ...this.refilled(place, added),
          ...this.refactored(place),
        ]),
      ];
    });
  }

  /** The term times a factor that is near 1. To first order all these forms are alike. */
  private corrected(place: Place): Formula[] {
    const changes = this.bestTerms(place.grown, this.residuals, [...this.gradient.numbers, place.grown]);
    const factors = changes.flatMap((each) => [
      nest([term(1), each]),
      nest([term(1), ...scaled([each], -1)], undefined, -1),
      nest([term(1), ...scaled([each], -2)], undefined, -0.5),
      nest([each], 'exp'),
    ]);
    return factors.map((factor) => this.withFactors(place, [...place.part.factors, factor]));
  }

  /** An entry in place of the whole term, or of all its factors that depend on one variable within a nest. */
  private refilled({ part, grown, siblings, replace }: Place, added: Float64Array): Formula[] {
    const { terms, termsIn } = this.dictionary;
    const target = this.residuals.map((value, row) => value + grown[row]);
    const inputsOf = (factors: readonly Factor[]): number[] =>
      variablesIn([term(1, ...factors)]).map(({ input }) => input);
    const remnants = [...new Set(inputsOf(part.factors.filter(isNest)))].map((input) => ({
      kept: part.factors.filter((each) => !inputsOf([each]).includes(input)),
      entries: termsIn.get(input) ?? [],
    }));
    return [{ kept: [], entries: terms }, ...remnants].flatMap(({ kept, entries }) => {
      const weights = this.sample.valuesOf([term(1, ...kept)]);
      multiply(weights, added, 1);
      const found = this.bestTerms(weights, target, siblings, entries);
      return found.map((each) => replace([term(each.coefficient, ...kept, ...each.factors)]));
    });
  }

  /** A factor more, or one in place of a nest, with the powers of the variables fitted anew. In logarithms that is linear. */
  private refactored(place: Place): Formula[] {
    const { part, grown, siblings } = place;
    const { variables, factors: entries } = this.dictionary;
    const timesGrown = (logs: Float64Array): Float64Array =>
      logs.map((log, row) => (Number.isFinite(log) ? log * grown[row] : 0));
    const given = [...variables.map(({ values }) => timesGrown(values)), grown, ...siblings];
    return [undefined, ...part.factors.filter(isNest)].flatMap((gone) => {
      const lost = timesGrown(logarithmsOf(this.sample.valuesOf([term(1, ...(gone ? [gone] : []))])));
      const target = this.residuals.map((value, row) => value + lost[row]);
      return this.best({ entries, weights: grown, target, given }).map(({ entry, coefficients }) => {
        const powers = variables.map(({ factors: [base] }, i) => {
          const own = part.factors.find((each) => !isNest(each) && !isNest(base) && each.input === base.input);
          return raised(base, coefficients[i] + (own?.power ?? 0), 0.5);
        });
        const kept = part.factors.filter(
          (each) =>
            each !== gone && (isNest(each) || !powers.some((other) => !isNest(other) && other.input === each.input)),
        );
        return this.withFactors(place, [...kept, ...powers, raised(entry.factors[0], coefficients.at(-1)!, 0.5)]);
      });
    });
  }

  /** The term keeps its usual size. */
  private withFactors({ part, replace }: Place, factors: readonly Factor[]): Formula {
    const [was, is] = [part, term(1, ...factors)].map((each) => this.sample.valuesOf([each]));
    return replace([term(loose(median(was.map((value, row) => value / is[row]))), ...factors)]);
  }

  private bestTerms(
    weights: Float64Array,
    target: Float64Array,
    given: readonly Float64Array[],
    entries = this.dictionary.terms,
  ): Term[] {
    const found = this.best({ entries, weights, target, given });
    return found.map(({ entry, coefficients }) => term(loose(coefficients.at(-1)!), ...entry.factors));
  }

  private best(problem: Problem): { entry: Entry; coefficients: number[] }[] {
    const entries = problem.entries.slice(0, WEIGHED);
    const search = new SubsetSearch({ ...problem, entries }, this.sample, this.budget);
    const [best = []] = search.search(TRIED, 1);
    return best.map(({ chosen }) => ({ entry: entries[chosen[0]], coefficients: search.coefficientsOf(chosen) }));
  }
}
