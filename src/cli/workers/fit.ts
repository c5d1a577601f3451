import { join } from 'node:path';
import { csvLine } from '../../logic/csv.js';
import { varies, type Table } from '../../numeric/data.js';
import { fitTable, type FitOptions } from '../../numeric/fit.js';
import { withChosenInputs } from '../../numeric/inputs.js';
import { indexOfName, sheetOf, tableOf } from '../../numeric/read-table.js';
import { significant } from '../../numeric/statistics.js';
import { readText } from '../../runs/files.js';
import { serveJob } from '../../tools/job.js';
import { presented, type Fitted } from '../../views/models/fitted.js';
import type { Output } from '../run-worker.js';

export interface FitFlags extends Omit<FitOptions, 'file' | 'onProgress'> {
  readonly encoding?: string;
  readonly predict?: string;
  readonly clauses?: boolean;
  readonly svg?: string;
}

await serveJob<{ file: string; flags: FitFlags }, Output>(({ file, flags }, { showProgress }) => {
  showProgress(`reading ${file}`);
  const notes: string[] = [];
  const table = tableOf(
    sheetOf(readText(file, flags.encoding), { file, header: flags.header, expected: flags.target ?? flags.time }),
    notes,
  );
  const other = flags.predict === undefined ? undefined : readText(flags.predict, flags.encoding);
  const fits = targetsIn(table, flags, file).map((target) => {
    const onProgress = (kind: string): void =>
      showProgress(`fitting ${kind}${target === undefined ? '' : ` to ${target}`}`);
    return presented(fitTable(table, { ...flags, target, file, onProgress }, notes), notes);
  });
  const text =
    other === undefined
      ? fits.map((each) => (flags.clauses ? each.clauses : each.text)).join('\n')
      : predictions(fits, other, flags.predict, notes);
  return { found: true, text, notes: [...new Set(notes)], files: flags.svg ? picturesOf(fits, flags.svg) : [] };
});

/** With time and no target, a system of equations: one for each column that changes. */
function targetsIn(table: Table, flags: FitFlags, file: string): (string | undefined)[] {
  const { target, time } = flags;
  if (target !== undefined || time === undefined) return [target];
  const names = table.map(({ name }) => name);
  const at = indexOfName(names, time, file);
  const moving = withChosenInputs(table, [at], { ...flags, file }, [])
    .toSpliced(at, 1)
    .filter(({ labels, values }) => !labels && varies(values));
  return moving.length > 0 ? moving.map(({ name }) => name) : [undefined];
}

function picturesOf(fits: readonly Fitted[], folder: string): Output['files'] {
  return fits.flatMap((each, index) =>
    Object.entries(each.pictures()).map(([name, text]) => ({
      path: join(folder, `${name}${fits.length > 1 ? `-${index + 1}` : ''}.svg`),
      text,
    })),
  );
}

function predictions(fits: readonly Fitted[], table: string, file: string | undefined, notes: string[]): string {
  const parts = fits.map((each) => each.predict(table, file));
  notes.push(
    ...fits
      .filter(({ comparison }) => comparison.length > 0)
      .map(({ kind }) => `Predicting with ${kind}, the shortest model.`),
  );
  notes.push(...parts.flatMap((part) => part.notes));
  const cell = (value: number | string): string =>
    typeof value === 'string' ? value : Number.isNaN(value) ? '' : String(significant(value, 15));
  const rows = parts[0].rows.map((_, row) => parts.flatMap((part) => part.rows[row].map(cell)));
  return `${[parts.flatMap(({ header }) => header), ...rows].map(csvLine).join('\n')}\n`;
}
