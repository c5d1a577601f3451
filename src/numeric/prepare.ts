// From a table with gaps to data that every learner can take.
import { cheapestFew, indices } from '../logic/collections.js';
import { InputError } from '../logic/input-error.js';
import { leftOut, namesItsRows } from './inputs.js';
import { allRows, gathered, rowsOfData, type Column, type Data, type Rows, type Table } from './data.js';
import { read, variablesOf } from './formula.js';
import { regress } from './least-squares.js';
import { extent, median, standardised } from './statistics.js';

const LEAST_ROWS = 4;
const MOST_HELPERS = 20;
const MOST_CLASSES = 200;
/** Whole numbers with so few values, and so many rows for each, may stand for classes. */
const CODED = { mostValues: 10, leastRows: 8 };
/** Up to so many values are wild if they are this many times as far from the median as any other. */
const WILD = { most: 3, times: 12, leastRows: 20 };
/** The label of an empty cell in a text column. */
export const NO_LABEL = '';

/** Without the rows that have no target. Inputs may still have gaps. `notes` is told of all that is dropped. */
export function prepared(all: Data, notes: string[]): Data {
  const known = keeping(all, (row) => !Number.isNaN(all.target.values[row]), `no value for ${all.target.name}`, notes);
  if (known.target.values.length < LEAST_ROWS) {
    throw new InputError(`fitting needs at least ${LEAST_ROWS} rows with a value for ${all.target.name}`);
  }
  if ((known.target.labels?.length ?? 0) > MOST_CLASSES) {
    throw new InputError(`${all.target.name} is text with over ${MOST_CLASSES} values, too many to be classes`);
  }
  if (namesItsRows(known.target)) {
    const example = JSON.stringify(known.target.labels![0]);
    throw new InputError(
      `${all.target.name} has another text in most rows, such as ${example}, so it is neither numbers nor classes`,
    );
  }
  if (!known.target.labels) notes.push(...wildValues(known.target));
  return { ...known, inputs: known.inputs.map((column) => usable(column, notes)) };
}

export function withoutGaps(data: Data, notes: string[]): Data {
  return { ...data, inputs: data.inputs.map((column) => filled(column, notes)) };
}

/**
 * For learning numbers. The median would put a row far off any line, so a gap gets what the target and the first inputs
 * suggest. `plain` is the same data without gaps.
 */
export function withEstimates(known: Data, plain: Data): Data {
  const helpers = variablesOf(plain.inputs, MOST_HELPERS).slice(0, MOST_HELPERS);
  const inputs = plain.inputs.map((column, at) => {
    const { values } = known.inputs[at];
    const given = allRows(known).filter((row) => !Number.isNaN(values[row]));
    if (column.labels || given.length === values.length || given.length < LEAST_ROWS) return column;
    const others = helpers.filter(({ input }) => input !== at).slice(0, given.length / LEAST_ROWS - 1);
    const sources = [plain.target.values, ...others.map((each) => read(each, plain.inputs))];
    const terms = [values.map(() => 1), ...sources.map((source) => standardised(source).values)];
    const fit = regress(
      terms.map((each) => gathered(each, given)),
      gathered(values, given),
    );
    const [low, high] = extent(values);
    const estimateAt = (row: number): number =>
      terms.reduce((total, each, i) => total + fit.coefficient(i) * each[row], 0);
    return {
      ...column,
      values: values.map((value, row) =>
        Number.isNaN(value) ? Math.max(low, Math.min(high, estimateAt(row))) : value,
      ),
    };
  });
  return { ...plain, inputs };
}

/** A number that is filled in would be an outlier to a formula. So it takes the rows that have these inputs, if most do. */
export function wholeRows(data: Data, inputs: Table): Rows {
  const numeric = inputs.filter(({ labels }) => !labels);
  const rows = allRows(data);
  const whole = rows.filter((row) => numeric.every(({ values }) => !Number.isNaN(values[row])));
  return whole.length >= Math.max(LEAST_ROWS, rows.length / 2) ? whole : rows;
}

/** The target as classes, if it is text or its few whole numbers may be codes. */
export function asClasses(target: Column, mostValues = CODED.mostValues): Column | undefined {
  if (target.labels) return target;
  const codes = [...new Set(target.values)].sort((a, b) => a - b);
  const isCoded = codes.every(Number.isInteger) && codes.length * CODED.leastRows <= target.values.length;
  if (codes.length > mostValues || !(isCoded || codes.length === 2)) return undefined;
  return { name: target.name, labels: codes.map(String), values: target.values.map((value) => codes.indexOf(value)) };
}

/** What stands in for a missing number. */
export function usualValue({ values }: Column): number {
  return median(values.filter((value) => !Number.isNaN(value)));
}

export function keeping(data: Data, keeps: (row: number) => boolean, fault: string, notes: string[]): Data {
  const count = data.target.values.length;
  const rows = indices(count).filter(keeps);
  if (rows.length === count) return data;
  notes.push(`Dropped ${count - rows.length} of ${count} rows with ${fault}.`);
  return rowsOfData(data, rows);
}

/** A value far from all others may be a slip or the law itself, so it is pointed out and kept. */
function wildValues({ name, values }: Column): string[] {
  const centre = median(values);
  const distanceOf = (value: number): number => Math.abs(value - centre);
  const [wildest, ...rest] = cheapestFew([...values], WILD.most + 1, (value) => -distanceOf(value));
  const usual = distanceOf(rest.at(-1)!);
  if (values.length < WILD.leastRows || usual === 0 || distanceOf(wildest) < WILD.times * usual) return [];
  return [
    `In column ${name}, ${wildest} is far from nearly all other values. If it is a slip, it will spoil the model.`,
  ];
}

function usable(column: Column, notes: string[]): Column {
  const { name, values, labels } = column;
  if (labels || 2 * values.filter(Number.isNaN).length <= values.length) return column;
  notes.push(`Left out column ${name}, which is mostly empty.`);
  return leftOut(column);
}

/** With a label of its own, or the usual number, in each gap. */
export function filled(column: Column, notes: string[], usual = column.labels?.length ?? usualValue(column)): Column {
  const { name, values, labels } = column;
  const gaps = values.filter(Number.isNaN).length;
  if (gaps === 0) return column;
  if (!labels) notes.push(`Took the median, ${usual}, where ${name} is missing: in ${gaps} of ${values.length} rows.`);
  return {
    ...column,
    labels: labels && [...labels, NO_LABEL],
    values: values.map((value) => (Number.isNaN(value) ? usual : value)),
  };
}
