// Columns of numbers, as the searches make them by the million.

const SLAB = 2 ** 16;
let slab = new ArrayBuffer(0);
let used = SLAB;

/** Zeros. Cutting short vectors from a slab is several times faster. */
export function vector(count: number): Float64Array {
  if (count > SLAB / 16) return new Float64Array(count);
  if (used + count >= SLAB) [slab, used] = [new ArrayBuffer(8 * SLAB), 0];
  used += count;
  return new Float64Array(slab, 8 * (used - count), count);
}

export function copyOf(values: Float64Array): Float64Array {
  const copy = vector(values.length);
  copy.set(values);
  return copy;
}

/** Row by row. */
export function productOf(a: Float64Array, b: Float64Array): Float64Array {
  const product = vector(a.length);
  for (let i = 0; i < a.length; i++) product[i] = a[i] * b[i];
  return product;
}

/** The logarithms of the values' sizes. */
export function logarithmsOf(values: Float64Array): Float64Array {
  const logarithms = vector(values.length);
  for (let i = 0; i < values.length; i++) logarithms[i] = Math.log(Math.abs(values[i]));
  return logarithms;
}

export function dot(a: Float64Array, b: Float64Array): number {
  // Four sums that do not wait for each other are twice as fast as one. Declared by destructuring, they lose all that.
  let first = 0;
  let second = 0;
  let third = 0;
  let fourth = 0;
  let i = 0;
  for (const end = a.length - 3; i < end; i += 4) {
    first += a[i] * b[i];
    second += a[i + 1] * b[i + 1];
    third += a[i + 2] * b[i + 2];
    fourth += a[i + 3] * b[i + 3];
  }
  for (; i < a.length; i++) first += a[i] * b[i];
  return first + second + third + fourth;
}

/** Sets `results[i][at]` to the product of the values with column i. Four columns at a time share each fetch of a value. */
export function dotsInto(
  results: readonly Float64Array[],
  at: number,
  values: Float64Array,
  columns: readonly Float64Array[],
): void {
  let i = 0;
  for (; i + 3 < columns.length; i += 4) {
    const a = columns[i];
    const b = columns[i + 1];
    const c = columns[i + 2];
    const d = columns[i + 3];
    let first = 0;
    let second = 0;
    let third = 0;
    let fourth = 0;
    for (let row = 0; row < values.length; row++) {
      const value = values[row];
      first += value * a[row];
      second += value * b[row];
      third += value * c[row];
      fourth += value * d[row];
    }
    results[i][at] = first;
    results[i + 1][at] = second;
    results[i + 2][at] = third;
    results[i + 3][at] = fourth;
  }
  for (; i < columns.length; i++) results[i][at] = dot(values, columns[i]);
}
