// Equations for several targets of the same rows. One may read the result of another, as a place reads the new speed.
import { cheapest, indices } from '../../logic/collections.js';
import type { Column, Table } from '../data.js';
import { isNest, valuesOf } from '../formula.js';
import { eliminated } from './elimination.js';
import { inputsOf, Rivals, type Rival } from './rivals.js';

/** The usual error may be this share of the usual change. Rougher accounts are left to qualitative laws. */
const MOST_ROUGHNESS = { noise: 0.92, approximation: 0.25 };
/** The commonest terms come at least this close to a short law. Where they do not, no longer search is made. */
const PROMISING = 0.05;

/** The best of many formulas saves so many bits on noise alone. */
const LUCK_BITS = 10;

export interface Target {
  /** NaN in the rows that do not count. */
  readonly values: Float64Array;
  /** The columns that hold it, and its sum with what it is a change of. */
  readonly results?: readonly [own: number, sum: number];
  /** The other columns that it may read, and those of them that suit a polynomial. */
  readonly inputs: readonly number[];
  readonly smooth: readonly number[];
  readonly known: readonly Rival[];
  /** Without, the known formulas are only fitted again. */
  readonly searches: boolean;
}

export interface Solution extends Rival {
  /** Its place among the targets. */
  readonly target: number;
}

export class System {
  readonly rivals: readonly Rivals[];
  /** The long searches that found no law. */
  failures = 0;

  constructor(
    private readonly columns: Table,
    private readonly targets: readonly Target[],
    /** So many may fail. */
    private readonly patience = Infinity,
  ) {
    this.rivals = targets.map(({ values, inputs, known, searches }, i) => {
      const readable = [...inputs, ...this.resultsFor(i, 0), ...this.resultsFor(i, 1)];
      return new Rivals(columns, values, readable, known, searches);
    });
  }

  /** Each after those that it reads. The dearer searches are made only for what the cheaper ones leave. */
  solve(): Solution[] {
    const search = (i: number, rounds: number, others: readonly number[] = []): void => {
      if (rounds > 0 && (this.failures >= this.patience || !this.isPromising(i))) return;
      this.rivals[i].search([...this.targets[i].inputs, ...others], rounds);
      if (rounds > 0 && !this.rivals[i].all[0]?.isLaw) this.failures++;
    };
    const withOthers = (rounds: number, which: number) => (i: number) => {
      const others = this.resultsFor(i, which).filter((column) => !this.isMultiple(column));
      if (others.length > 0) search(i, rounds, others);
      this.eliminate();
    };
    const shortening = withOthers(0, 1);
    const tiers = [
      (i: number) => search(i, 0),
      shortening,
      withOthers(0, 0),
      withOthers(1, 0),
      (i: number) => search(i, 1),
      (i: number) => this.rivals[i].approximate(this.targets[i].smooth),
    ];
    let solutions = this.ordered();
    for (const tier of tiers) {
      for (const [i, { searches }] of this.targets.entries()) {
        const own = solutions.find(({ target }) => target === i);
        if (!searches || (own?.isLaw && (tier !== shortening || own.formula.length === 1))) continue;
        tier(i);
        solutions = this.ordered();
      }
    }
    return solutions;
  }

  /** The columns of the other targets that have a value wherever this one does. */
  private resultsFor(i: number, which: number): number[] {
    return this.targets
      .flatMap(({ results }, k) => (k !== i && results ? results[which] : []))
      .filter((column) => covers(this.columns[column], this.targets[i].values));
  }

  /** Whether it is the result of a target that only scales an input, and so says nothing new. */
  private isMultiple(column: number): boolean {
    const i = this.targets.findIndex(({ results }) => results?.[0] === column);
    const isPlain = ({ formula, isLaw }: Rival): boolean =>
      isLaw && formula.length === 1 && formula[0].factors.length === 1 && !isNest(formula[0].factors[0]);
    return i >= 0 && this.explicit(i).some(isPlain);
  }

  private isPromising(i: number): boolean {
    return this.explicit(i).some(({ formula }) => this.rivals[i].roughnessOf(formula) <= PROMISING);
  }

  /** Those that read no other target. */
  private explicit(i: number): Rival[] {
    return this.rivals[i].all.filter((each) => inputsOf(each).every((input) => this.targets[i].inputs.includes(input)));
  }

  private eliminate(): void {
    const coupled = this.targets.flatMap(({ results }, i) =>
      this.rivals[i].all.flatMap(({ formula, isLaw }) => (isLaw && results ? { i, formula, input: results[0] } : [])),
    );
    for (const first of coupled) {
      for (const second of coupled) {
        const isNew = first.i > second.i && !this.explicit(first.i).some(({ isLaw }) => isLaw);
        const formula = isNew && eliminated(first, second);
        if (formula) this.rivals[first.i].offer(formula, true);
      }
    }
  }

  /** The target goes next that loses least by not waiting. The later ones read what its formula gives, not what was seen. */
  private ordered(): Solution[] {
    const solutions: Solution[] = [];
    const columns = [...this.columns];
    const unsolved = new Set(this.targets.flatMap(({ results = [] }) => results));
    for (let open = indices(this.targets.length); ;) {
      const options = open.flatMap((target) => {
        const rivals = this.rivals[target];
        const lengthOf = (rival: Rival): number => rivals.lengthOf(rival, columns);
        const isClose = ({ formula, isRight }: Rival): boolean =>
          rivals.roughnessOf(formula, columns) <= MOST_ROUGHNESS[isRight ? 'noise' : 'approximation'];
        const ready = rivals.all.filter(
          (each) =>
            !inputsOf(each).some((input) => unsolved.has(input)) &&
            isClose(each) &&
            lengthOf(each) + LUCK_BITS < rivals.lengthOf({ formula: [] }),
        );
        if (ready.length === 0) return [];
        const best = cheapest(ready, lengthOf);
        return [{ target, best, regret: lengthOf(best) - Math.min(...rivals.all.map(lengthOf)) }];
      });
      if (options.length === 0) return solutions;
      const { target, best } = cheapest(options, ({ regret }) => regret);
      const sources = solutions.filter((each) =>
        this.targets[each.target].results?.some((column) => inputsOf(best).includes(column)),
      );
      solutions.push({ ...best, target, isRight: best.isRight && sources.every(({ isRight }) => isRight) });
      open = open.filter((each) => each !== target);
      const { values, results = [] } = this.targets[target];
      const predicted = valuesOf(best.formula, columns, values.length);
      const errors = predicted.map((value, row) => (this.rivals[target].counts(row) ? value - values[row] : 0));
      for (const column of results) {
        columns[column] = { name: '', values: columns[column].values.map((value, row) => value + errors[row]) };
        unsolved.delete(column);
      }
    }
  }
}

/** Whether the column has a value in each row that counts. */
export function covers(column: Column, target: Target['values']): boolean {
  return target.every((value, row) => Number.isNaN(value) || Number.isFinite(column.values[row]));
}
