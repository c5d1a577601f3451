const REDRAW_MILLISECONDS = 100;

/** One line on standard error that is rewritten in place. It shows only on a terminal. */
export class ProgressLine {
  private drawnAt = -Infinity;

  show(text: string): void {
    if (!process.stderr.isTTY || performance.now() - this.drawnAt < REDRAW_MILLISECONDS) return;
    this.drawnAt = performance.now();
    this.clear();
    process.stderr.write(text.slice(0, (process.stderr.columns || 80) - 1));
  }

  /** Writes lines that stay, terminal or not. */
  say(...lines: string[]): void {
    if (lines.length === 0) return;
    this.clear();
    process.stderr.write(`${lines.join('\n')}\n`);
  }

  clear(): void {
    if (!process.stderr.isTTY) return;
    process.stderr.cursorTo(0);
    process.stderr.clearLine(0);
  }
}
