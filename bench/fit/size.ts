// The whole command on a large table.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { reportFigure } from '../figures/report.js';
import { measureWundt, printTable } from '../measure.js';
import { draw, recordsOf, type Known } from './tables.js';

const UNIT = [0, 1] as const;
const FRIEDMAN: Known = {
  name: "Friedman's first function",
  ranges: { a: UNIT, b: UNIT, c: UNIT, d: UNIT, e: UNIT },
  of: (a, b, c, d, e) => 10 * Math.sin(Math.PI * a * b) + 20 * (c - 0.5) ** 2 + 10 * d + 5 * e,
};
const TARGETS = {
  numbers: { models: ['tree', 'm5', 'quin', 'pade', 'q2', 'equation'], cell: (value: number) => value.toFixed(4) },
  classes: {
    models: ['tree', 'rules'],
    cell: (value: number) => (value < 12 ? 'low' : value < 17 ? 'middle' : 'high'),
  },
};

export function benchSize(count: number): void {
  const records = recordsOf(draw(FRIEDMAN, { rows: count, seed: 1, noise: 0.2, irrelevant: 5 }));
  const folder = mkdtempSync(join(tmpdir(), 'wundt-bench-'));
  const file = join(folder, 'table.csv');
  try {
    const rows = Object.entries(TARGETS).flatMap(([target, { models, cell }]) => {
      const lines = records.map(({ result, ...inputs }) =>
        [...Object.values(inputs).map((value) => value.toFixed(5)), cell(result)].join(),
      );
      writeFileSync(file, [Object.keys(records[0]).join(), ...lines].join('\n'));
      return models.map((model) => {
        const { stdout, stderr, seconds, processorSeconds, megabytes } = measureWundt(['fit', file, '--model', model]);
        const heading = /^\w+, from .*/m.exec(stdout)?.[0] ?? stderr;
        return {
          Target: target,
          Result: heading,
          Seconds: seconds.toFixed(1),
          'Processor s': processorSeconds.toFixed(1),
          MB: megabytes.toFixed(0),
        };
      });
    });
    console.log(`${FRIEDMAN.name}, with 10 inputs`);
    printTable(rows);
    const errorOf = (model: string): number =>
      Number(rows.map(({ Result }) => new RegExp(`^${model}, .*error ([\\d.]+)`).exec(Result)?.[1]).find(Boolean));
    const [q2, m5] = [errorOf('q2'), errorOf('m5')];
    reportFigure('fit/size', { result: `${q2.toFixed(2)}, ${m5.toFixed(2)}`, isMet: q2 <= m5 });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
