// Trees on everyday tables, against C5.0 and Cubist on the same five folds.
// The sets on record are from R's packages, shuffled, without ids, and cut to 2,000 rows. A target is in brackets.
// A: modeldata's ad_data, cells, ischemic_stroke, leaf_id_flavia, lending_club, oils, parabolic, scat, stackoverflow,
//    taxi, two_class_dat, wa_churn; carData's Arrests, BEPS, Chile, Cowles, Mroz, TitanicSurvival, Wells, Womenlf;
//    ISLR's Default, OJ.
// B: mlbench's BreastCancer, DNA, Glass, HouseVotes84, Ionosphere, LetterRecognition, Satellite, Sonar, Soybean,
//    Vehicle, Vowel, Zoo; MASS's Aids2, bacteria, birthwt, crabs, Melanoma, Pima.te, survey; ISLR's College.
// C: modeldata's attrition, credit_data, hpc_data, mlc_churn, penguins, steroidogenic_toxicity; ISLR's Auto (origin),
//    Caravan, Carseats (ShelveLoc), Smarket, Wage (jobclass); carData's Davis (sex), Greene, Pottery, Prestige (type),
//    Salaries (rank), WVS; MASS's Boston (chas), Cars93 (Type), cats, synth.te; infert, iris.
// numbers: carData's Ericksen (undercount), Ornstein (interlocks), Prestige, SLID (wages), Salaries, Soils (pH),
//    Transact (time), UN (infantMortality), Wong (piq); ISLR's Auto (mpg), Carseats (Sales), College (Outstate),
//    Credit (Balance), Hitters (Salary), Wage; Loblolly (height).
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { indices } from '../../src/logic/collections.js';
import { readSheet } from '../../src/logic/csv.js';
import { mean } from '../../src/logic/sums.js';
import { casesOf } from '../../src/numeric/model.js';
import { deviation } from '../../src/numeric/statistics.js';
import { readText } from '../../src/runs/files.js';
import { fit } from '../../src/views/models/fitted.js';
import { reportFigure } from '../figures/report.js';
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
    if (own.length === 0) continue;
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
    const told = ({ score, size }: Result): string => `${score.toFixed(3)}, ${size.toFixed(1)}`;
    if (total.peer)
      reportFigure(`fit/tables-${basename(folder)}`, {
        result: told(total),
        peer: `${isClass ? 'C5.0' : 'Cubist'} ${told(total.peer)}`,
        isMet: total.score >= total.peer.score,
      });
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
