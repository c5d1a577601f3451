// Columns that name or number their rows. They follow the order of a file, and explain nothing.

/** Fewer rows may count up by chance. */
const LEAST_ROWS = 6;
const ID = /(^|[^a-z])(uu|gu|row)?ids?$|^ids?[^a-z]/i;
/** As in `PassengerId`. */
const CAMEL_ID = /[a-z]I[Dd]$/;
/** These may also name a quantity, such as a refractive index. */
const SERIAL =
  /(^|[^a-z])(index|idx|row|rownames|no|nr|num|number|key|seq|serial|record|code)\.?$|^(#|unnamed.*|column 1|)$/i;

export function isIdName(name: string): boolean {
  return ID.test(name) || CAMEL_ID.test(name);
}

/** Whether each row has a whole number of its own: without gaps, in any order, or else under a name that says so. */
export function isCounter(name: string, values: ArrayLike<number> & Iterable<number>): boolean {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) {
    if (!Number.isInteger(value)) return false;
    [low, high] = [Math.min(low, value), Math.max(high, value)];
  }
  const isGapless = high - low + 1 === values.length;
  return values.length >= LEAST_ROWS && (isGapless || SERIAL.test(name)) && new Set(values).size === values.length;
}
