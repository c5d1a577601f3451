// Trees on everyday tables, against C5.0 and Cubist on the same five folds.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { indices } from '../../src/logic/collections.js';
import { readSheet } from '../../src/logic/csv.js';
import { mean } from '../../src/logic/sums.js';
import { casesOf } from '../../src/numeric/model.js';
import { deviation } from '../../src/numeric/statistics.js';
import { readText } from '../../src/runs/files.js';
import { fit } from '../../src/views/models/fitted.js';
import { printTable } from '../measure.js';

const FOLDS = 5;

interface Result {
  readonly score: number;
  readonly size: number;
}

export function benchTables(folder: string, rscript?: string): void {
  const names = readdirSync(folder).filter((name) => name.endsWith('.csv'));
  const files = names.map((name) => join(folder, name));
  const peers = rscript === undefined ? [] : peerResults(rscript, files);
  const all = files.map((file, i) => ({ name: names[i], ...ownResult(file), peer: peers.at(i) }));
  for (const isClass of [true, false]) {
    const own = all.filter((each) => each.isClass === isClass);
    const meanOf = (results: readonly Result[]): Result => ({
      score: mean(results.map(({ score }) => score)),
      size: mean(results.map(({ size }) => size)),
    });
    const total = {
      name: 'Mean',
      ...meanOf(own),
      peer: peers.length > 0 ? meanOf(own.map(({ peer }) => peer!)) : undefined,
    };
    printTable(
      [...own, total].map(({ name, score, size, peer }) => ({
        Table: name,
        [isClass ? 'Accuracy' : 'R²']: score.toFixed(3),
        Leaves: size.toFixed(1),
        [isClass ? 'C5.0' : 'Cubist']: peer?.score.toFixed(3) ?? '',
        [isClass ? 'Its leaves' : 'Its rules']: peer?.size.toFixed(1) ?? '',
      })),
    );
  }
}

/** Row i is in fold i mod 5. */
function ownResult(file: string): Result & { isClass: boolean } {
  const { header, rows } = readSheet(readText(file), { file });
  const records = rows.map((cells) => Object.fromEntries(header.map((name, at) => [name, cells[at]])));
  const actual = rows.map((cells) => cells.at(-1)!);
  const isClass = actual.some((cell) => Number.isNaN(Number(cell)));
  const folds = indices(FOLDS).map((fold) => {
    const test = indices(rows.length).filter((row) => row % FOLDS === fold);
    const training = records.filter((_, row) => row % FOLDS !== fold);
    const fitted = fit(training, { model: isClass ? 'tree' : 'm5', validate: false });
    const losses = fitted
      .predict(test.map((row) => records[row]))
      .rows.map(([value], i) =>
        isClass ? Number(value !== actual[test[i]]) : (Number(value) - Number(actual[test[i]])) ** 2,
      );
    return { losses, size: casesOf(fitted.model.body).length };
  });
  const loss = mean(folds.flatMap(({ losses }) => losses));
  const score = 1 - (isClass ? loss : loss / deviation(Float64Array.from(actual, Number)) ** 2);
  return { isClass, score, size: mean(folds.map(({ size }) => size)) };
}

function peerResults(rscript: string, files: readonly string[]): Result[] {
  const output = execFileSync(rscript, [fileURLToPath(new URL('peers.R', import.meta.url)), ...files], {
    encoding: 'utf8',
  });
  const lines = output
    .trim()
    .split('\n')
    .map((line) => line.split('\t'));
  return lines.map(([, score, size]) => ({ score: Number(score), size: Number(size) }));
}
