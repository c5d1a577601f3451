import type { MeasureName } from '../../graphs/measure/measure.js';
import type { MineOptions } from '../../graphs/options.js';

export const FORMATS = ['subdue', 'json', 'gspan', 'tu', 'csv', 'prolog'] as const;
export type Format = (typeof FORMATS)[number];

/** The options of `wundt mine`, as parsed. */
export interface MineFlags extends Omit<MineOptions, 'budget' | 'onProgress'> {
  readonly format?: Format;
  readonly undirected?: boolean;
  readonly positive?: string;
  readonly attributes?: readonly string[];
  readonly ps?: string;
  readonly eval: MeasureName;
  readonly iterations: number;
  readonly timeout?: number;
  readonly output: number;
  readonly json?: boolean;
  readonly clauses?: boolean;
  readonly out?: string;
  readonly svg?: string;
  readonly compress?: boolean;
}

export interface MineJob {
  readonly file: string;
  readonly flags: MineFlags;
}

/** What the search hands back, ready to print and to write. */
export interface MineOutput {
  readonly found: boolean;
  readonly text: string;
  /** For standard error. */
  readonly note?: string;
  readonly files: readonly { readonly path: string; readonly text: string }[];
}
