// Qualitative trees against the true derivatives, and Q² against its own tree and a model tree.
import { indices } from '../../src/logic/collections.js';
import { mean } from '../../src/logic/sums.js';
import { casesOf } from '../../src/numeric/model.js';
import { fit, type Fitted } from '../../src/views/models/fitted.js';
import { allOf, reportFigure } from '../figures/report.js';
import { printTable } from '../measure.js';
import { SURFACES } from './surfaces.js';
import { draw, recordsOf, type Known } from './tables.js';

const DRAWING = { rows: 1000, noise: 0.1, irrelevant: 3 };
const TEST_ROWS = 1000;
const STEP = 1e-4;
const LEAST_RIGHT = 0.97;

type Row = Record<string, number>;

export function benchSigns(seeds: number): void {
  const worst: number[] = [];
  const rows = SURFACES.map((surface) => {
    const test = recordsOf(draw(surface, { ...DRAWING, rows: TEST_ROWS, noise: 0, seed: 0 }));
    const trials = indices(seeds).map((seed) => {
      const table = recordsOf(draw(surface, { ...DRAWING, seed: seed + 1 }));
      const [quin, pade, q2, m5] = (['quin', 'pade', 'q2', 'm5'] as const).map((model) =>
        fit(table, { target: 'result', model, validate: false }),
      );
      return { quin, pade, breaks: breaksOf(q2, quin, test), ratio: errorOf(q2, test) / errorOf(m5, test) };
    });
    const summary = (fits: Fitted[]): string => {
      const shares = fits.map((each) => 100 * shareRight(each, surface, test));
      const leaves = new Set(fits.map(({ model }) => casesOf(model.body).length));
      return `${mean(shares).toFixed(1)} (${Math.min(...shares).toFixed(1)}), ${[...leaves].sort((a, b) => a - b).join(' or ')}`;
    };
    worst.push(
      Math.min(...trials.flatMap(({ quin, pade }) => [quin, pade]).map((each) => shareRight(each, surface, test))),
    );
    const ratios = trials.map(({ ratio }) => ratio);
    return {
      Function: surface.name,
      'quin: % right (least), leaves': summary(trials.map(({ quin }) => quin)),
      pade: summary(trials.map(({ pade }) => pade)),
      'Irrelevant columns with a sign': trials
        .flatMap(({ quin, pade }) => [quin, pade])
        .filter((each) => signsIrrelevant(each, surface)).length,
      'q2 breaks': trials.reduce((sum, { breaks }) => sum + breaks, 0),
      'q2 / m5 error (most)': `${mean(ratios).toFixed(2)} (${Math.max(...ratios).toFixed(2)})`,
    };
  });
  console.log(`Signs, over ${seeds} seeds`);
  printTable(rows);
  reportFigure(
    'fit/signs',
    allOf(worst, (share) => share >= LEAST_RIGHT),
  );
}

/** Of the relevant columns alone, since the others would only flatter it. */
function shareRight(fitted: Fitted, { ranges, of }: Known, test: readonly Row[]): number {
  const names = Object.keys(ranges);
  const hits = fitted.predict(test).rows.flatMap((signs, row) => {
    const point = names.map((name) => test[row][name]);
    return point.map((value, i) => Number(signs[i] === signOf(of(...point.with(i, value + STEP)) - of(...point))));
  });
  return mean(hits);
}

function signsIrrelevant({ model }: Fitted, { ranges }: Known): boolean {
  return casesOf(model.body).some(({ signs }) => signs!.slice(Object.keys(ranges).length).some((sign) => sign !== '0'));
}

/** Small steps along one column that stay within a leaf of the qualitative tree, and go against its sign. */
function breaksOf(q2: Fitted, quin: Fitted, test: readonly Row[]): number {
  const [values, { header, rows: signs }] = [q2.predict(test).rows, quin.predict(test)];
  return header.flatMap((name, column) => {
    const moved = test.map((row) => ({ ...row, [name]: row[name] + STEP }));
    const [after, signsAfter] = [q2.predict(moved).rows, quin.predict(moved).rows];
    return indices(test.length).filter((row) => {
      const sign = signOf(Number(after[row][0]) - Number(values[row][0]));
      return signsAfter[row] === signs[row] && sign !== '0' && sign !== signs[row][column];
    });
  }).length;
}

const signOf = (change: number): string => (change > 0 ? '+' : change < 0 ? '-' : '0');

function errorOf(fitted: Fitted, test: readonly Row[]): number {
  return Math.sqrt(mean(fitted.predict(test).rows.map(([value], row) => (Number(value) - test[row].result) ** 2)));
}
