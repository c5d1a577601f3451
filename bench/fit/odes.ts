// Differential equations from ODEBench's trajectories, against PySINDy.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { indices } from '../../src/logic/collections.js';
import { fit } from '../../src/views/models/fitted.js';
import { Random } from '../../src/logic/random.js';
import { extent, median } from '../../src/numeric/statistics.js';
import { reportFigure } from '../figures/report.js';
import { printTable } from '../measure.js';
import { functionOf } from './expressions.js';
import { normal, timed } from './tables.js';

const POINTS = 300;
const MOST_SECONDS = 20;
/** A system is found if each rate, at this share of the points, is off by at most this share of its median size. */
const CRITERION = { points: 0.9, error: 0.05 };

interface Run {
  readonly t: number[];
  /** By variable, then by time. */
  readonly y: number[][];
}

interface System {
  readonly id: number;
  readonly runs: readonly Run[];
  /** Drawn from the box that the runs span, so most lie on neither. */
  readonly points: readonly number[][];
  readonly rates: readonly number[][];
}

export function benchOdes(options: { file: string; python?: string; noise: number; systems?: string }): void {
  const systems = systemsIn(options.file, options.noise).filter(
    ({ id }) => options.systems?.split(',').includes(String(id)) ?? true,
  );
  const ours = systems.map((system) => {
    const { result, seconds } = timed(() => ownRates(system));
    const found = isFound(system, result.rates);
    console.error(
      `${system.id} ${found ? 'found ' : 'MISSED'} ${seconds.toFixed(1)} s  ${result.equations.join(';  ')}`,
    );
    return { found, seconds };
  });
  const row = (name: string, found: readonly boolean[], seconds: number): Record<string, string | number> => ({
    Learner: name,
    Missed: `${found.filter((each) => !each).length} of ${systems.length}`,
    'Processor s': seconds.toFixed(0),
    Which: systems.flatMap(({ id }, i) => (found[i] ? [] : [id])).join(' '),
  });
  const total = (runs: readonly { seconds: number }[]): number => runs.reduce((sum, { seconds }) => sum + seconds, 0);
  const rows = [
    row(
      'wundt',
      ours.map(({ found }) => found),
      total(ours),
    ),
  ];
  if (options.python !== undefined) {
    const settings = sindyRates(options.python, systems).map((each) => ({
      ...each,
      found: systems.map((system, i) => isFound(system, each.rates[i])),
    }));
    const [best] = settings.toSorted((a, b) => b.found.filter(Boolean).length - a.found.filter(Boolean).length);
    rows.push(row(`PySINDy, the best of ${settings.length} settings (${best.name})`, best.found, best.seconds));
    rows.push(
      row(
        'PySINDy, any setting for each system',
        systems.map((_, i) => settings.some(({ found }) => found[i])),
        total(settings),
      ),
    );
  }
  console.log(`Differential equations, with ${100 * options.noise}% noise`);
  printTable(rows);
  reportFigure(options.noise > 0 ? 'fit/odes-noisy' : 'fit/odes', {
    result: String(rows[0].Missed),
    peer: rows[1] && `PySINDy ${rows[1].Missed}`,
  });
  if (options.noise === 0 && options.systems === undefined)
    reportFigure('fit/odes-time', { result: `${total(ours).toFixed(0)} s`, isMet: total(ours) <= MOST_SECONDS });
}

function isFound({ rates }: System, predicted: readonly (readonly number[])[]): boolean {
  return indices(rates[0].length).every((i) => {
    const allowed = CRITERION.error * median(Float64Array.from(rates, (rate) => Math.abs(rate[i])));
    return (
      rates.filter((rate, point) => Math.abs(predicted[point][i] - rate[i]) <= allowed).length >=
      CRITERION.points * POINTS
    );
  });
}

function ownRates({ runs, points }: System): { rates: number[][]; equations: string[] } {
  const named = (values: readonly number[]): Record<string, number> =>
    Object.fromEntries(values.map((value, i) => [`x${i}`, value]));
  const table = runs.flatMap(({ t, y }) =>
    t.map((time, row) => ({ t: time, ...named(y.map((values) => values[row])) })),
  );
  const fits = indices(points[0].length).map((i) => fit(table, { time: 't', target: `x${i}`, validate: false }));
  const columns = fits.map((each) => each.predict(points.map((point) => ({ t: 0, ...named(point) }))).rows);
  return {
    rates: points.map((_, point) => columns.map((rows) => Number(rows[point][0]))),
    equations: fits.map(({ text, verdict }) => `${text.trim().split('\n').at(-1)!} (${verdict})`),
  };
}

function sindyRates(
  python: string,
  systems: readonly System[],
): { name: string; seconds: number; rates: number[][][] }[] {
  const input = JSON.stringify(systems.map(({ runs, points }) => ({ runs, points })));
  const script = fileURLToPath(new URL('sindy.py', import.meta.url));
  const env = { ...process.env, OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1' };
  const { status, stdout, stderr } = spawnSync(python, [script], { input, env, encoding: 'utf8', maxBuffer: 2 ** 30 });
  if (status !== 0) throw new Error(`PySINDy failed: ${stderr}`);
  return stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

function systemsIn(file: string, noise: number): System[] {
  const all: { id: number; substituted: string[][]; solutions: Run[][] }[] = JSON.parse(readFileSync(file, 'utf8'));
  return all.map(({ id, substituted: [equations], solutions: [exact] }) => {
    const random = new Random(id);
    const box = equations.map((_, i) => extent(exact.flatMap(({ y }) => y[i])));
    const points = indices(POINTS).map(() => box.map(([low, high]) => random.between(low, high)));
    const truths = equations.map((text) =>
      functionOf(
        text,
        equations.map((_, i) => `x_${i}`),
      ),
    );
    const runs = exact.map(({ t, y }) => ({
      t,
      y: y.map((values) => values.map((value) => value * (1 + noise * normal(random)))),
    }));
    return { id, runs, points, rates: points.map((point) => truths.map((truth) => truth(point))) };
  });
}
