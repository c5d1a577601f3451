// A smooth surface through the rows, as a Gaussian process. Its slopes are known before any formula is.
import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { cheapest, indices, memo } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import { median, standardised } from '../statistics.js';
import { dot } from '../vectors.js';
import type { Sample } from './sample.js';

/** The kernel's squared width for each input, and the noise as a share of the variance. */
const WIDTHS = [1, 4, 16];
const NOISES = [1e-9, 1e-6, 1e-4, 1e-2];
/** The target is taken as asinh(y / (bend * its median size)): from nearly its logarithm to nearly itself. */
const BENDS = [1e-4, 0.3, 30];

interface Setting {
  readonly isLogarithmic: boolean;
  readonly bend: number;
  readonly width: number;
  readonly noise: number;
}

export interface Surface {
  /** The length of the target, given the columns. */
  readonly bits: number;
  /** For each column, the slope in each row. Slopes in one row share an unknown factor, which is smaller in a noisier row. */
  readonly slopes: () => Float64Array[];
}

export function surfaceOf(columns: readonly Float64Array[], sample: Sample): Surface {
  const { values } = sample.data.target;
  const [size, count] = [median(values.map(Math.abs)) || 1, values.length];
  const fitted = new Map<string, Surface>();
  const fitOf = ({ isLogarithmic, bend, width, noise }: Setting): Surface => {
    const areLogs = columns.map((column) => isLogarithmic && column.every((value) => value > 0));
    const axes = columns.map((column, i) => standardised(areLogs[i] ? column.map(Math.log) : column));
    const target = standardised(values.map((value) => Math.asinh(value / (bend * size))));
    const stretches = values.map((value) => 1 / (target.scale * Math.hypot(value, bend * size)));
    const spreads = stretches.map((stretch, row) => stretch / sample.weights[row]);
    const usual = median(spreads);
    const kernel = kernelOf(
      axes.map((axis) => axis.values),
      width * columns.length,
    );
    const noisy = kernel.map((row, i) => row.with(i, 1 + noise * (1 + (spreads[i] / usual) ** 2)));
    const cholesky = new CholeskyDecomposition(new Matrix(noisy));
    if (!cholesky.isPositiveDefinite())
      return { bits: Infinity, slopes: () => columns.map(() => new Float64Array(count)) };
    const volume = sumBy(cholesky.lowerTriangularMatrix.diag(), Math.log2);
    const weights = Float64Array.from(cholesky.solve(Matrix.columnVector(target.values)).to1DArray());
    // The length of the target under the process, in the target's own unit.
    const bits = (count / 2) * Math.log2(dot(weights, target.values)) + volume - sumBy(stretches, Math.log2);
    const slopes = (): Float64Array[] =>
      axes.map(({ values: axis, scale }, i) =>
        axis.map((own, row) => {
          let slope = 0;
          for (let other = 0; other < count; other++)
            slope += weights[other] * kernel[row][other] * (axis[other] - own);
          return slope / scale / (areLogs[i] ? columns[i][row] : 1) / Math.max(1, spreads[row] / usual);
        }),
      );
    return { bits: Number.isNaN(bits) ? Infinity : bits, slopes };
  };
  const known = (setting: Setting): Surface => memo(fitted, JSON.stringify(setting), () => fitOf(setting));

  // One choice after another, since each fit takes a factorisation.
  let best: Setting = { isLogarithmic: true, bend: BENDS[0], width: WIDTHS[1], noise: NOISES[2] };
  const choices: Partial<Setting>[][] = [
    BENDS.map((bend) => ({ bend })),
    [{ isLogarithmic: false }],
    NOISES.map((noise) => ({ noise })),
    WIDTHS.map((width) => ({ width })),
  ];
  for (const changes of [...choices, ...choices])
    best = cheapest([best, ...changes.map((change) => ({ ...best, ...change }))], (each) => known(each).bits);
  return known(best);
}

function kernelOf(axes: readonly Float64Array[], width: number): Float64Array[] {
  return indices(axes[0].length).map((row) => {
    const squares = new Float64Array(axes[0].length);
    for (const axis of axes) for (let i = 0; i < squares.length; i++) squares[i] += (axis[i] - axis[row]) ** 2;
    for (let i = 0; i < squares.length; i++) squares[i] = Math.exp(-squares[i] / (2 * width));
    return squares;
  });
}
