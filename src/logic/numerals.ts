// Numbers as spreadsheets write them.
import type { Sheet } from './sheet.js';
import { InputError } from './input-error.js';

const MISSING = /^(|\?|n\/?a|nan|null|#n\/a|#div\/0!|#value!|#num!)$/i;
const PLAIN = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
/** A mark before three digits, which may group thousands. */
const UNCLEAR = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/;
const WITH_POINT = /^[-+]?([1-9]\d{0,2}(,\d{3})+|\d*)(\.\d*)?(e[-+]?\d+)?$/i;
const WITH_COMMA = /^[-+]?([1-9]\d{0,2}(\.\d{3})+|\d*)(,\d*)?(e[-+]?\d+)?$/i;

/** A longer cell is text. Looking for a number's trimmings in it would take quadratic time. */
const MOST_CHARACTERS = 100;

/** Whether the text is a number as programs write it. */
export function isPlainNumber(text: string): boolean {
  return PLAIN.test(text);
}

/** Whether a cell says that its value is unknown. */
export function isMissing(cell: string): boolean {
  return MISSING.test(cell);
}

/**
 * A reader for the sheet's numbers, which gives NaN for any other cell. Whether the point or the comma is the decimal
 * mark is decided once, by the cells that can be read in only one way.
 */
export function numeralsOf(sheet: Sheet): (cell: string) => number {
  const comma = usesDecimalComma(sheet);
  return (cell) => {
    if (PLAIN.test(cell) && !(comma && UNCLEAR.test(cell))) return Number(cell);
    const digits = bare(cell);
    let plain = digits;
    if (comma && WITH_COMMA.test(digits)) plain = digits.replaceAll('.', '').replace(',', '.');
    else if (!comma && WITH_POINT.test(digits)) plain = digits.replaceAll(',', '');
    if (!PLAIN.test(plain)) return NaN;
    return cell.endsWith('%') ? Number((Number(plain) / 100).toPrecision(15)) : Number(plain);
  };
}

/** Without a currency or per cent sign, spaces between thousands, an accountant's way with a minus, or wide digits. */
function bare(cell: string): string {
  if (cell.length > MOST_CHARACTERS) return '';
  return cell
    .replace(/^\((.*)\)$/, '-$1')
    .replace('−', '-')
    .replace(/^([\d.,]+)-$/, '-$1')
    .replace(/[－-９]/g, (wide) => wide.normalize('NFKC'))
    .replace(/\s*\p{Sc}\s*|\s*%$|(?<=\d)[\s'’](?=\d{3}(?!\d))/gu, '');
}

function usesDecimalComma({ rows, delimiter, placeOf }: Sheet): boolean {
  if (!rows.some((cells) => cells.some((cell) => cell.includes(',')))) return false;
  let lead = 0;
  let unclear: { row: number; cell: string } | undefined;
  for (const [row, cells] of rows.entries()) {
    for (const cell of cells) {
      const digits = bare(cell);
      if (!UNCLEAR.test(digits)) lead += Number(WITH_COMMA.test(digits)) - Number(WITH_POINT.test(digits));
      else if (digits.includes(',')) unclear ??= { row, cell };
    }
  }
  if (lead !== 0 || !unclear) return lead > 0;
  // Spreadsheets use the semicolon where the comma is taken.
  if (delimiter === ';') return true;
  throw new InputError(
    `cannot tell whether the comma in "${unclear.cell}" marks decimals or thousands: save the numbers without it`,
    placeOf(unclear.row),
  );
}

/** A whole number with so many digits that a float may merge it with its neighbours. */
export function isLongInteger(cell: string): boolean {
  return /^[-+]?\d{16,}$/.test(cell);
}
