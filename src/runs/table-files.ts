// A table in a file: text, or a sheet of a workbook.
import { statSync } from 'node:fs';
import { extname } from 'node:path';
import { csvLine } from '../logic/csv.js';
import { InputError } from '../logic/input-error.js';
import { isSameName } from '../logic/layout.js';
import { quote } from '../logic/text.js';
import { chunksOf, readText, withFile } from './files.js';

/** Packed. Reading takes about a hundred times as much memory. */
const MOST_WORKBOOK_MEGABYTES = 20;
const UNREAD: Partial<Record<string, string>> = {
  '.xls': 'an Excel 97 workbook',
  '.xlsb': 'a binary Excel workbook',
  '.ods': 'an OpenDocument spreadsheet',
  '.numbers': 'a Numbers spreadsheet',
  '.parquet': 'Parquet',
  '.feather': 'Feather',
  '.sav': 'an SPSS file',
  '.dta': 'a Stata file',
  '.rds': 'an R object',
  '.rdata': 'an R workspace',
  '.mat': 'a MATLAB file',
  '.h5': 'HDF5',
  '.sqlite': 'an SQLite database',
  '.arff': "Weka's ARFF",
  '.zip': 'a ZIP archive',
  '.gz': 'packed with gzip',
};

export interface TableFileOptions {
  readonly encoding?: string;
  /** Of a workbook, by its name. By default the first that holds anything. */
  readonly sheet?: string;
}

/** By its name. */
export function isPlainText(file: string): boolean {
  return !isWorkbook(file) && !UNREAD[extname(file).toLowerCase()];
}

export function isWorkbook(file: string): boolean {
  return /\.xls[xm]$/i.test(file);
}

/** A sheet comes as CSV, with a line for each of its rows. */
export async function readTableText(
  file: string,
  { encoding, sheet }: TableFileOptions,
  say: (note: string) => void,
): Promise<string> {
  const format = UNREAD[extname(file).toLowerCase()];
  if (format) throw new InputError(`this is ${format}, which is not read: save it as CSV or .xlsx`, { file });
  if (!isWorkbook(file)) {
    if (sheet !== undefined) throw new InputError('--sheet is for .xlsx workbooks', { file });
    return readText(file, encoding);
  }
  const sheets = await readSheets(file);
  const names = sheets.map(({ name }) => quote(name)).join(', ');
  const chosen = sheets.find(({ name }) => sheet === undefined || isSameName(name, sheet));
  if (!chosen) throw new InputError(`there is no sheet ${quote(sheet!)}, only ${names}`, { file });
  if (sheet === undefined && sheets.length > 1) say(`Read the first of the sheets ${names}.`);
  return chosen.text;
}

/** Each sheet of a workbook that holds anything, as CSV. */
export async function readSheets(file: string): Promise<{ name: string; text: string }[]> {
  if (withFile(file, () => statSync(file)).size > MOST_WORKBOOK_MEGABYTES * 1e6)
    throw new InputError(`a workbook may have ${MOST_WORKBOOK_MEGABYTES} MB at most: save it as CSV`, { file });
  const bytes = Buffer.concat([...chunksOf(file)]);
  const { default: readWorkbook } = await import('read-excel-file/node');
  const sheets = await readWorkbook(bytes).catch(() => {
    throw new InputError('this is no .xlsx workbook, or it is damaged or has a password', { file });
  });
  const filled = sheets.filter(({ data }) => data.length > 0);
  if (filled.length === 0) throw new InputError('the file is empty', { file });
  return filled.map(({ sheet, data }) => ({
    name: sheet,
    text: data.map((cells) => `${csvLine(cells.map(cellText))}\n`).join(''),
  }));
}

function cellText(value: unknown): string {
  if (!(value instanceof Date))
    return String((value as string | number | boolean | null) ?? '').replaceAll(/\s*[\r\n]\s*/g, ' ');
  if (Number.isNaN(value.getTime())) return '#NUM!';
  // A workbook holds a time alone as one on its day 0, in 1899.
  const [date, time] = value
    .toISOString()
    .replace(/(\.000)?Z$/, '')
    .split('T');
  return date < '1900' ? time : time === '00:00:00' ? date : `${date} ${time}`;
}
