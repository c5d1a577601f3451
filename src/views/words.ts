/** `1 step`, `1,200 steps`. */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}

/** `a`, `a and b`, `a, b and c`. */
export function listed(items: readonly string[], conjunction = 'and'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

/** Whole, unless that would read as never or always. */
export function percent(share: number): string {
  const digits = share < 0.01 || share > 0.99 ? 2 : 0;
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
