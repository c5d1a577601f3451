export function linesOf(text: string): string[] {
  return text.split(/\r\n?|\n/);
}

/** The line, counted from 1, in which this offset lies. */
export function lineAt(text: string, offset: number): number {
  return linesOf(text.slice(0, offset)).length;
}

/** A user's text, made short and harmless for a message. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
}
