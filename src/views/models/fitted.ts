// `fit` as the library offers it: the engine's result, with its views at hand.
import { fitTable, type Fit, type FitOptions } from '../../numeric/fit.js';
import { inputsRead } from '../../numeric/model.js';
import { predict, type Predictions } from '../../numeric/predict.js';
import { sheetOf, tableOf, type TableInput } from '../../numeric/read-table.js';
import { modelClauses } from './clauses.js';
import { drawFit } from './fit-svg.js';
import { fitText } from './text.js';
import { drawModel } from './tree-svg.js';

type Predicted = Predictions & { readonly notes: readonly string[] };

export interface Fitted extends Omit<Fit, 'data'> {
  /** What was assumed, dropped or filled in, as sentences. */
  readonly notes: readonly string[];
  /** As the command prints it. */
  readonly text: string;
  /** Prolog that defines `predict(Target, Inputs, Value)`. */
  readonly clauses: string;
  /** SVG of the model, and of its fit against the data. */
  pictures(): { model: string; fit: string };
  predict(table: TableInput, file?: string): Predicted;
  /** The same for classes, with a further column for the probability of each. */
  probabilities(table: TableInput, file?: string): Predicted;
}

/** Learns a model of one column of a table from the others. Without a timeout, one table always gives one answer. */
export function fit(table: TableInput, options: FitOptions = {}): Fitted {
  const notes: string[] = [];
  const sheet = sheetOf(table, { ...options, expected: options.target ?? options.time });
  return presented(fitTable(tableOf(sheet, notes), options, notes), notes);
}

export function presented(result: Fit, notes: readonly string[]): Fitted {
  const { data: _, ...own } = result;
  const { model } = own;
  const predictor =
    (withShares: boolean) =>
    (table: TableInput, file?: string): Predicted => {
      const said: string[] = [];
      const expected = model.inputs[inputsRead(model.body)[0]]?.name;
      return { ...predict(model, sheetOf(table, { file, expected }), said, withShares), notes: said };
    };
  return {
    ...own,
    notes,
    text: fitText(result),
    clauses: modelClauses(model),
    pictures: () => ({ model: drawModel(model), fit: drawFit(result) }),
    predict: predictor(false),
    probabilities: predictor(true),
  };
}
