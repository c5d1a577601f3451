// Columns of numbers, as the searches make them by the million.

const SLAB = 2 ** 16;
let [slab, used] = [new ArrayBuffer(0), SLAB];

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
  // Four sums that do not wait for each other are twice as fast as one.
  let [first, second, third, fourth, i] = [0, 0, 0, 0, 0];
  for (const end = a.length - 3; i < end; i += 4) {
    first += a[i] * b[i];
    second += a[i + 1] * b[i + 1];
    third += a[i + 2] * b[i + 2];
    fourth += a[i + 3] * b[i + 3];
  }
  for (; i < a.length; i++) first += a[i] * b[i];
  return first + second + third + fourth;
}

/** For each column, its dot product with each of the many. Four at a time, since fetching the many is most of the work. */
export function dotsWith(columns: readonly Float64Array[], many: readonly { values: Float64Array }[]): Float64Array[] {
  const results = columns.map(() => vector(many.length));
  let next = 0;
  for (; next + 1 < columns.length; next += 4) {
    const four = [0, 1, 2, 3].map((i) => Math.min(next + i, columns.length - 1));
    fourDots(
      four.map((i) => columns[i]),
      many,
      four.map((i) => results[i]),
    );
  }
  if (next < columns.length)
    for (let j = 0; j < many.length; j++) results[next][j] = dot(many[j].values, columns[next]);
  return results;
}

function fourDots([a, b, c, d]: Float64Array[], many: readonly { values: Float64Array }[], into: Float64Array[]): void {
  for (let j = 0; j < many.length; j++) {
    const { values } = many[j];
    let first = 0;
    let second = 0;
    let third = 0;
    let fourth = 0;
    for (let i = 0; i < values.length; i++) {
      const value = values[i];
      first += value * a[i];
      second += value * b[i];
      third += value * c[i];
      fourth += value * d[i];
    }
    into[0][j] = first;
    into[1][j] = second;
    into[2][j] = third;
    into[3][j] = fourth;
  }
}
