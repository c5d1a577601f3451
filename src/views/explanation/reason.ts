import { wrapped } from '../words.js';

const WIDTH = 100;

/** A claim, and what it rests on. */
export interface Reason {
  readonly claim: string;
  readonly because: readonly Reason[];
}

/** What a run expects in one state. */
export interface Expectation {
  /** Of the action that was asked about, the likeliest first. Absent where the method learns no laws. */
  readonly outcomes?: readonly { readonly probability: number; readonly added: string[]; readonly deleted: string[] }[];
  readonly reward?: number;
  readonly reasons: readonly Reason[];
}

export function claim(text: string, because: readonly Reason[] = []): Reason {
  return { claim: text, because };
}

/** Each reason is indented under what it supports. */
export function outline(reasons: readonly Reason[], depth = 0): string[] {
  const indent = '  '.repeat(depth);
  const [first, later] = depth === 0 ? ['', ''] : [`${indent}- `, `${indent}  `];
  return reasons.flatMap((reason, i) => [
    ...(depth === 0 && i > 0 ? [''] : []),
    ...wrapped(reason.claim, WIDTH, first, later),
    ...outline(reason.because, depth + 1),
  ]);
}
