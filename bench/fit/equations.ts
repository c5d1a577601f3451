import { fit } from '../../src/views/models/fitted.js';
import { countOf, reportFigure } from '../figures/report.js';
import { printTable } from '../measure.js';
import type { Law } from './laws.js';
import { draw, recordsOf, timed } from './tables.js';

const ROWS = 500;
const NOISE = 0.02;
/** A law is recovered if, at this share of the points in its far range, the formula is off by at most this share. */
const CRITERION = { points: 0.9, error: 0.05 };

/** The noise is in proportion to each value or, if `even`, to the deviation of all. */
export function benchLaws(id: string, laws: readonly Law[], { seed, even }: { seed: number; even: boolean }): void {
  const rows = laws.map((law) => {
    const table = recordsOf(draw(law, { rows: ROWS, seed, noise: NOISE, relative: !even }));
    const { result, seconds } = timed(() => fit(table, { target: 'result', model: 'equation', validate: false }));
    const far = recordsOf(draw({ ...law, ranges: law.far }, { rows: 1000, seed: seed + 1 })).filter((row) =>
      Number.isFinite(row.result),
    );
    const close = result
      .predict(far)
      .rows.filter(([value], row) => Math.abs(Number(value) / far[row].result - 1) <= CRITERION.error);
    const isRecovered = close.length >= CRITERION.points * far.length;
    return {
      Law: law.name,
      Recovered: isRecovered ? 'yes' : 'NO',
      'Processor s': seconds.toFixed(1),
      Found: result.text.trim().split(' = ').at(-1)!,
    };
  });
  printTable(rows);
  reportFigure(id, { result: countOf(rows, ({ Recovered }) => Recovered === 'yes') });
}
