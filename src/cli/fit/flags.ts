import type { FitOptions } from '../../numeric/fit.js';

export interface FitFlags extends Pick<FitOptions, 'target' | 'model' | 'time' | 'order'> {
  readonly predict?: string;
  readonly clauses?: boolean;
  readonly svg?: string;
}

/** What the worker hands to the main thread. */
export interface FitOutput {
  readonly text: string;
  readonly notes: readonly string[];
  readonly pictures: readonly { readonly name: string; readonly text: string }[];
}
