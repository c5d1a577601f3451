// An equation for a table and for its folds, from as few searches as keep the folds' scores fair.
import { once } from '../logic/collections.js';
import { rowsOfData, type Data, type Rows } from './data.js';
import { chosenAmong } from './equations/choice.js';
import { continued, finalistsFor, findEquation, searchRows, type Spread } from './equations/find.js';
import { verdictOn, type Verdict } from './equations/verdict.js';
import { variablesIn, type Formula } from './formula.js';
import { modelOf } from './learn-model.js';
import type { Model } from './model.js';
import { wholeRows } from './prepare.js';

/** If so many rows are left that the search has not seen, one search serves all folds. */
const LEAST_UNSEEN = 80;

export interface Learned {
  readonly model: Model;
  /** The rows that it was fitted to. */
  readonly data: Data;
  readonly verdict?: Verdict;
  readonly simpler?: readonly Formula[];
  /** Whether it reads numbers that were filled in. */
  readonly isFilled?: boolean;
}

export interface Learner {
  readonly fromRows: (training: Rows) => Model;
  readonly fromAll: () => Learned;
}

export interface EquationLearner extends Learner {
  /** Those that it can learn from. */
  readonly rows: Rows;
  /** Does the search's fixed work now, before other work can use up its time. */
  readonly begin?: () => unknown;
  /** Whether a row may be scored. */
  readonly isFair: (row: number) => boolean;
}

/** The time that a search may take. Without a deadline, its work is fixed. */
export interface Allowance {
  readonly deadline?: number;
  readonly spread?: Spread;
}

/** `known` is the same data before its gaps were filled. */
export function equationLearner(data: Data, known: Data, { deadline, spread }: Allowance): EquationLearner {
  const rows = wholeRows(known, known.inputs);
  const [whole, searched] = [new Set(rows), new Set(searchRows(rows))];
  const isShared = whole.size - searched.size >= LEAST_UNSEEN;
  const quest = once(() => ({ data: rowsOfData(data, rows), deadline }));
  const begin = once(() => finalistsFor(quest()));
  const finalists = once(() => continued(quest(), begin(), spread));
  return {
    rows,
    begin,
    isFair: (row) => whole.has(row) && !(isShared && searched.has(row)),
    fromRows(training) {
      const own = rowsOfData(
        data,
        training.filter((row) => whole.has(row)),
      );
      const formula = isShared
        ? chosenAmong(finalists(), own).formula
        : findEquation({ data: own, rounds: 1, deadline });
      return modelOf({ form: 'equation', formula }, own);
    },
    fromAll: once(() => {
      const first = chosenAmong(finalists(), rowsOfData(data, rows));
      const read = variablesIn(first.formula).map(({ input }) => known.inputs[input]);
      const wider = wholeRows(known, read);
      const own = rowsOfData(data, wider);
      const { formula } = wider.length === rows.length ? first : chosenAmong([first.formula], own);
      return {
        model: modelOf({ form: 'equation', formula }, own),
        data: own,
        verdict: verdictOn(formula, own),
        simpler: first.simpler(),
        isFilled: read.some(({ labels, values }) => !labels && wider.some((row) => Number.isNaN(values[row]))),
      };
    }),
  };
}
