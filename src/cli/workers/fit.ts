import { join } from 'node:path';
import { csvLine } from '../../logic/csv.js';
import { InputError } from '../../logic/input-error.js';
import type { Table } from '../../numeric/data.js';
import { fitTable, type FitOptions } from '../../numeric/fit.js';
import { movingColumns } from '../../numeric/motion.js';
import { indexOfName, sheetOf, tableOf } from '../../numeric/read-table.js';
import { significant } from '../../numeric/statistics.js';
import { readTableText, type TableFileOptions } from '../../runs/table-files.js';
import { searchOnEveryCore } from '../../tools/equation-threads.js';
import { serveJob } from '../../tools/job.js';
import { presented, type Fitted } from '../../views/models/fitted.js';
import type { Output } from '../run-worker.js';

export interface FitFlags extends Omit<FitOptions, 'file' | 'onProgress' | 'timeoutSeconds'>, TableFileOptions {
  readonly timeout?: number;
  readonly predict?: string;
  readonly probabilities?: boolean;
  readonly clauses?: boolean;
  readonly svg?: string;
}

await serveJob<{ file: string; flags: FitFlags }, Output>(async ({ file, flags }, { showProgress }) => {
  if (flags.probabilities && flags.predict === undefined) throw new InputError('--probabilities needs --predict');
  showProgress(`reading ${file}`);
  const notes: string[] = [];
  const say = (note: string): void => void notes.push(note);
  const table = tableOf(
    sheetOf(await readTableText(file, flags, say), {
      file,
      header: flags.header,
      expected: flags.target ?? flags.time,
    }),
    notes,
  );
  const other =
    flags.predict === undefined ? undefined : await readTableText(flags.predict, { encoding: flags.encoding }, say);
  const validate = other === undefined && !flags.clauses;
  const fits = targetsIn(table, flags, file).map((target, i, all) => {
    // It counts from the start of the process, and the equations of a system share what is left.
    const timeoutSeconds = flags.timeout && Math.max(0, flags.timeout - process.uptime()) / (all.length - i);
    const onProgress = (kind: string): void =>
      showProgress(`fitting ${kind}${target === undefined ? '' : ` to ${target}`}`);
    const options = { ...flags, target, file, onProgress, validate, timeoutSeconds };
    return presented(fitTable(table, options, notes, searchOnEveryCore), notes);
  });
  const text =
    other === undefined
      ? fits.map((each) => (flags.clauses ? each.clauses : each.text)).join('\n')
      : predictions(fits, other, flags, notes);
  if (!validate && fits.some(({ verdict }) => verdict === 'approximation'))
    notes.push('The equation is an approximation, and says little outside the range of its rows.');
  return { found: true, text, notes: [...new Set(notes)], files: flags.svg ? picturesOf(fits, flags.svg) : [] };
});

/** With time and no target, a system of equations: one for each column that changes. */
function targetsIn(table: Table, flags: FitFlags, file: string): (string | undefined)[] {
  const { target, time } = flags;
  if (target !== undefined || time === undefined) return [target];
  const names = table.map(({ name }) => name);
  const moving = movingColumns(table, { ...flags, file, time: indexOfName(names, time, file) });
  return moving.length > 0 ? moving : [undefined];
}

function picturesOf(fits: readonly Fitted[], folder: string): Output['files'] {
  return fits.flatMap((each, index) =>
    Object.entries(each.pictures()).map(([name, text]) => ({
      path: join(folder, `${name}${fits.length > 1 ? `-${index + 1}` : ''}.svg`),
      text,
    })),
  );
}

function predictions(fits: readonly Fitted[], table: string, flags: FitFlags, notes: string[]): string {
  const parts = fits.map((each) => each[flags.probabilities ? 'probabilities' : 'predict'](table, flags.predict));
  notes.push(
    ...fits
      .filter(({ comparison }) => comparison.length > 0)
      .map(({ kind }) => `Predicting with ${kind}, the model that was chosen.`),
  );
  notes.push(...parts.flatMap((part) => part.notes));
  const cell = (value: number | string): string =>
    typeof value === 'string' ? value : Number.isNaN(value) ? '' : String(significant(value, 15));
  const rows = parts[0].rows.map((_, row) => parts.flatMap((part) => part.rows[row].map(cell)));
  return `${[parts.flatMap(({ header }) => header), ...rows].map(csvLine).join('\n')}\n`;
}
