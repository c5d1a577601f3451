// Standard error: messages, and on a terminal a line of progress below them.
const REDRAW_MILLISECONDS = 100;
const TICK_MILLISECONDS = 10_000;

/** Writes lines that stay. */
export function say(...lines: string[]): void {
  if (lines.length === 0) return;
  clearProgress();
  process.stderr.write(`${lines.join('\n')}\n`);
}

export function warn(warning: string): void {
  say(`warning: ${warning}`);
}

let drawnAt = -Infinity;

/** Rewrites the line of progress. It shows only on a terminal. */
export function showProgress(text: string): void {
  if (!process.stderr.isTTY || performance.now() - drawnAt < REDRAW_MILLISECONDS) return;
  drawnAt = performance.now();
  clearProgress();
  process.stderr.write(text.slice(0, (process.stderr.columns || 80) - 1));
}

export function clearProgress(): void {
  if (!process.stderr.isTTY) return;
  process.stderr.cursorTo(0);
  process.stderr.clearLine(0);
}

/** Away from a terminal, says the progress now and then, until the function that it gives is called. */
export function tickProgress(text: () => string): () => void {
  const timer = process.stderr.isTTY ? undefined : setInterval(() => say(text()), TICK_MILLISECONDS);
  return () => clearInterval(timer);
}
