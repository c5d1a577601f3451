/** `1,200`. Unlike `toLocaleString`, it does not take 20 ms to load its locale. */
export function whole(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** `1 step`, `1,200 steps`. */
export function counted(count: number, noun: string): string {
  return `${whole(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** `a`, `a and b`, `a, b and c`. */
export function listed(items: readonly string[], conjunction = 'and'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

/** The first lines, and then `and 3 more` if there are others. */
export function firstOf(lines: readonly string[], most: number): string[] {
  return lines.length > most ? [...lines.slice(0, most), `and ${whole(lines.length - most)} more`] : [...lines];
}

export function shortened(words: string, most: number): string {
  return words.length > most ? `${words.slice(0, most - 1).replace(/[\ud800-\udbff]$/, '')}…` : words;
}

/** Rows of cells as lines, with the columns lined up. */
export function aligned(rows: readonly (readonly string[])[]): string[] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((cells) => cells[column].length)));
  return rows.map((cells) =>
    cells
      .map((cell, column) => cell.padEnd(widths[column]))
      .join('  ')
      .trimEnd(),
  );
}

/** Whole, unless that would read as never or always. */
export function percent(share: number): string {
  const margin = Math.min(share, 1 - share);
  const digits = margin > 0 && margin < 0.01 ? Math.min(12, Math.max(2, Math.ceil(-Math.log10(margin)) - 2)) : 0;
  return `${Number((100 * share).toFixed(digits))}%`;
}

/** The text in lines of at most `width`, broken at spaces and nowhere else. The first line has its own prefix. */
export function wrapped(text: string, width: number, first: string, later = first): string[] {
  const lines: string[] = [];
  // A term stays whole, with the spaces after its commas.
  for (const word of text.replaceAll(/[\p{Cc}\p{Zl}\p{Zp}]/gu, ' ').split(/ (?![^ ()]*(?:, [^ ()]+)*\))/)) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < width) lines[lines.length - 1] += ` ${word}`;
    else lines.push((last === undefined ? first : later) + word);
  }
  return lines;
}
