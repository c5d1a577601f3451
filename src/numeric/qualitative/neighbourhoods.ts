import { indices } from '../../logic/collections.js';
import { sum } from '../../logic/sums.js';
import { thinned, type Data } from '../data.js';
import { addProducts, productCount, Regression } from '../least-squares.js';
import { standardised } from '../statistics.js';

/** Each size of neighbourhood is this much larger than the last. */
const GROWTH = 1.6;
const MOST_NEIGHBOURS = 700;
/** Rows on which a shape of neighbourhood is tried. */
const PROBES = 250;
/** Up to this many inputs, a local fit also has their squares and products, and so holds over a wider area. */
const MOST_CURVED = 3;
/** The squared distance between two labels, in deviations: beyond any between numbers. */
const LABEL_DISTANCE = 100;
/** Distances are sorted by their leading 12 bits as floats, which orders them to within 2%. */
const DROPPED_BITS = 19;

/** How much each input counts in the distance between rows. One that is absent is ignored altogether. */
export type Metric = ReadonlyMap<number, number>;

/** Standardised columns, shared by all the metrics that are tried. */
export interface Space {
  readonly data: Data;
  readonly inputs: readonly Float64Array[];
  readonly target: Float64Array;
}

export function spaceOf(data: Data): Space {
  const inputs = data.inputs.map(({ values, labels }) => (labels ? values : standardised(values).values));
  return { data, inputs, target: standardised(data.target.values).values };
}

/** A fit around one row. Term 0 is the value there, and term `1 + i` the slope along `numeric[i]`. */
export interface LocalFit {
  readonly fit: Regression;
  readonly size: number;
}

/** Regressions through the rows nearest to a row. */
export class Neighbourhoods {
  readonly numeric: readonly number[];
  readonly sizes: number[] = [];
  private readonly products: (readonly [number, number])[];
  private readonly distances: Float32Array;
  private readonly order: Int32Array;
  private readonly starts = new Int32Array(2 ** (31 - DROPPED_BITS) + 1);

  constructor(
    readonly space: Space,
    readonly metric: Metric,
  ) {
    const count = space.target.length;
    this.numeric = [...metric.keys()].filter((input) => !space.data.inputs[input].labels);
    const bent = indices(this.numeric.length).filter((i) => metric.get(this.numeric[i])! > 0);
    const pairs = bent.flatMap((i) => bent.filter((j) => j <= i).map((j) => [i, j] as const));
    this.products = bent.length <= MOST_CURVED && count > 8 * (pairs.length + bent.length) ? pairs : [];
    const most = Math.min(MOST_NEIGHBOURS, count - 1);
    for (let size = 2 * this.terms + 2; size < most; size = Math.ceil(size * GROWTH)) this.sizes.push(size);
    this.sizes.push(most);
    this.distances = new Float32Array(count);
    this.order = new Int32Array(count);
  }

  get terms(): number {
    return 1 + this.numeric.length + this.products.length;
  }

  /** The other rows, the nearest first. The next call overwrites them. */
  nearest(row: number): Int32Array {
    const { distances, order, starts, space } = this;
    distances.fill(0);
    for (const [input, weight] of this.metric) {
      const values = space.inputs[input];
      const own = values[row];
      if (space.data.inputs[input].labels) {
        for (let i = 0; i < values.length; i++) if (values[i] !== own) distances[i] += LABEL_DISTANCE;
      } else for (let i = 0; i < values.length; i++) distances[i] += weight * (values[i] - own) * (values[i] - own);
    }
    distances[row] = Infinity;
    const keys = new Int32Array(distances.buffer);
    starts.fill(0);
    for (let i = 0; i < keys.length; i++) starts[(keys[i] >> DROPPED_BITS) + 1]++;
    for (let key = 1; key < starts.length; key++) starts[key] += starts[key - 1];
    for (let i = 0; i < keys.length; i++) order[starts[keys[i] >> DROPPED_BITS]++] = i;
    return order;
  }

  /** A fit for each size from that index on, none of which uses the row itself. */
  *fitsAround(row: number, nearest: Int32Array, from = 0): Generator<LocalFit> {
    const { terms, products, space } = this;
    const columns = this.numeric.map((input) => space.inputs[input]);
    const sums = new Float64Array(productCount(terms + 1));
    const point = new Float64Array(terms + 1).fill(1);
    let added = 0;
    for (const size of this.sizes.slice(from)) {
      for (; added < size; added++) {
        const other = nearest[added];
        let at = 1;
        for (const values of columns) point[at++] = values[other] - values[row];
        for (const pair of products) point[at++] = point[pair[0] + 1] * point[pair[1] + 1];
        point[at] = space.target[other];
        addProducts(point, sums);
      }
      yield { fit: new Regression(sums, terms).enterAll(), size };
    }
  }

  /** The size at which the rows are best predicted from their neighbours, and the squared errors there. */
  validate(): { sizeIndex: number; errors: Float64Array } {
    const { target } = this.space;
    const probes = thinned(indices(target.length), PROBES);
    const fits = probes.map((row) => this.fitsAround(row, this.nearest(row).slice(0, this.sizes.at(-1))));
    let best = { sizeIndex: 0, errors: Float64Array.of(Infinity) };
    for (let sizeIndex = 0; sizeIndex < this.sizes.length && sizeIndex <= best.sizeIndex + 2; sizeIndex++) {
      const errors = Float64Array.from(
        probes,
        (row, i) => (fits[i].next().value.fit.coefficient(0) - target[row]) ** 2,
      );
      if (sum(errors) < sum(best.errors)) best = { sizeIndex, errors };
    }
    return best;
  }
}
