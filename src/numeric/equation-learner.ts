// An equation for a table and for its folds, from as few searches as keep the folds' scores fair.
import { once } from '../logic/collections.js';
import { rowsOfData, type Data, type Rows } from './data.js';
import { chosenAmong, finalistsFor, searchRows } from './equations/search.js';
import { verdictOn, type Verdict } from './equations/verdict.js';
import { variablesIn, type Formula } from './formula.js';
import { learnModel, modelOf } from './learn-model.js';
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
  /** Whether a row may be scored. */
  readonly isFair: (row: number) => boolean;
}

/** `known` is the same data before its gaps were filled. */
export function equationLearner(data: Data, known: Data): EquationLearner {
  const rows = wholeRows(known, known.inputs);
  const [whole, searched] = [new Set(rows), new Set(searchRows(rows))];
  const isShared = whole.size - searched.size >= LEAST_UNSEEN;
  const finalists = once(() => finalistsFor(rowsOfData(data, rows), {}));
  return {
    rows,
    isFair: (row) => whole.has(row) && !(isShared && searched.has(row)),
    fromRows(training) {
      const own = rowsOfData(
        data,
        training.filter((row) => whole.has(row)),
      );
      if (!isShared) return learnModel('equation', own, { rounds: 1 });
      return modelOf({ form: 'equation', formula: chosenAmong(finalists(), own, {}).formula }, own);
    },
    fromAll: once(() => {
      const first = chosenAmong(finalists(), rowsOfData(data, rows), {});
      const read = variablesIn(first.formula).map(({ input }) => known.inputs[input]);
      const wider = wholeRows(known, read);
      const own = rowsOfData(data, wider);
      const { formula } = wider.length === rows.length ? first : chosenAmong([first.formula], own, {});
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
