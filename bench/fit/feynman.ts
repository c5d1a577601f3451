// Laws such as the Feynman equations, from 1,000 rows, without units, and whether the verdict on each formula is true.
import { Budget } from '../../src/logic/budget.js';
import { readSheet } from '../../src/logic/csv.js';
import type { Data } from '../../src/numeric/data.js';
import { fitConstants } from '../../src/numeric/equations/constants.js';
import { loose } from '../../src/numeric/equations/length.js';
import { Sample } from '../../src/numeric/equations/sample.js';
import type { Formula } from '../../src/numeric/formula.js';
import { readText } from '../../src/runs/files.js';
import { fit } from '../../src/views/models/fitted.js';
import { reportFigure } from '../figures/report.js';
import { median, printTable } from '../measure.js';
import { functionOf } from './expressions.js';
import { draw, recordsOf, timed, type Known } from './tables.js';

const ROWS = 1000;
/** A formula is the law if, with its constants fitted to other rows without noise, it is off by no more than this share. */
const EXACT = 1e-11;
const LEAST: Readonly<Record<string, number>> = { 'fit/FeynmanEquations': 95, 'fit/FeynmanEquations-noisy': 85 };

interface Options {
  readonly noise: number;
  readonly seed: number;
  readonly systems?: string;
  readonly timeout?: number;
}

export function benchRecovery(name: string, all: readonly Known[], { noise, seed, systems, timeout }: Options): void {
  const laws = all.filter((law) => systems?.split(',').includes(law.name) ?? true);
  const results = laws.map((law) => {
    const table = recordsOf(draw(law, { rows: ROWS, seed, noise }));
    const { result, seconds } = timed(() =>
      fit(table, { target: 'result', model: 'equation', validate: false, timeoutSeconds: timeout }),
    );
    const { body } = result.model;
    const isLaw = body.form === 'equation' && isExact(body.formula, draw(law, { rows: 300, seed: seed + 1 }));
    const found = result.text.trim().split(' = ').at(-1)!;
    console.error(`${law.name} ${isLaw ? 'found ' : 'MISSED'} ${seconds.toFixed(1)} s  ${result.verdict}  ${found}`);
    return { name: law.name, isLaw, seconds, verdict: result.verdict };
  });
  const [hits, misses] = [true, false].map((wanted) => results.filter(({ isLaw }) => isLaw === wanted));
  const times = results.map(({ seconds }) => seconds);
  const id = `fit/${name}${noise > 0 ? '-noisy' : ''}`;
  const isMet = id in LEAST ? hits.length >= LEAST[id] : undefined;
  reportFigure(id, { result: `${hits.length} of ${laws.length}`, isMet });
  console.log(`Processor s: median ${median(times).toFixed(1)}, most ${Math.max(...times).toFixed(1)}`);
  console.log(`Missed: ${misses.map((miss) => miss.name).join(' ')}`);
  printTable(
    ['exact', 'within noise', 'approximation'].map((wanted) => ({
      Verdict: wanted,
      Laws: hits.filter(({ verdict }) => verdict === wanted).length,
      Misses: misses.filter(({ verdict }) => verdict === wanted).length,
    })),
  );
}

function isExact(formula: Formula, data: Data): boolean {
  const sample = new Sample(data, { readings: Infinity, resolution: EXACT });
  // Under noise a factor such as 0.50 may have been taken for a plain number.
  const freed = formula.map(({ coefficient, factors }) => ({ coefficient: loose(coefficient), factors }));
  const fitted = fitConstants(freed, new Sample(data, { readings: Infinity, resolution: 0 }), new Budget()).formula;
  return sample.lossOf(sample.valuesOf(fitted)) <= sample.leastLoss;
}

export function lawsIn(file: string): Known[] {
  const { header, rows } = readSheet(readText(file), { file, expected: 'Formula' });
  return rows.map((cells) => {
    const cell = (name: string): string => cells[header.indexOf(name)];
    const variables = header.filter((name) => /^v\d+_name$/.test(name) && cell(name) !== '');
    const bound = (name: string, end: string): number => Number(cell(name.replace('name', end)));
    const ranges = Object.fromEntries(
      variables.map((name) => [cell(name), [bound(name, 'low'), bound(name, 'high')] as const]),
    );
    const of = functionOf(cell('Formula'), Object.keys(ranges));
    return { name: cell('Filename'), ranges, of: (...point) => of(point) };
  });
}
