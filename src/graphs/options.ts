import type { Budget } from '../logic/budget.js';
import type { MeasureName } from './measure/measure.js';

export interface MineOptions {
  /** What makes a pattern good. Default `mdl`. */
  readonly measure?: MeasureName;
  /** How many patterns of each size are grown further in the first pass. Default 4. */
  readonly beam?: number;
  /** How many patterns are grown in all. By default, work in proportion to the graph's size sets the limit. */
  readonly limit?: number;
  /** How many patterns to return. Default 3. */
  readonly nsubs?: number;
  /** The fewest vertices of a pattern. Default 1. */
  readonly minsize?: number;
  /** The most vertices of a pattern. */
  readonly maxsize?: number;
  /** The most edges of a pattern. */
  readonly maxEdges?: number;
  /** The fewest positive instances of a pattern. Default 2, or 1 under set cover. */
  readonly minInstances?: number;
  /** The share of a pattern's vertices and edges in which an instance may differ. Default 0. */
  readonly threshold?: number;
  /** Lets instances share vertices and edges. */
  readonly overlap?: boolean;
  /** Drops a pattern that is worse than the one it grew from. */
  readonly prune?: boolean;
  /** Keeps the best `beam` values, with all patterns that have them. */
  readonly valuebased?: boolean;
  /** Only patterns that hold an edge with one of these labels. */
  readonly seedLabels?: readonly string[];
  /** Hides a pattern that is a fragment or a variant of a better one. Default true. */
  readonly distinct?: boolean;
  /** One pass of the beam and no tuning of instances, for callers that mine thousands of small graphs. */
  readonly quick?: boolean;
  /** Ends the search early, with the best so far. */
  readonly budget?: Budget;
  /** Called after each step of the search. */
  readonly onProgress?: (progress: Progress) => void;
}

export interface Progress {
  /** How many patterns have been tried. */
  readonly tried: number;
  /** The most promising of them. */
  readonly best: { readonly vertices: number; readonly edges: number; readonly instances: number };
}

export type Settings = Required<Omit<MineOptions, 'seedLabels' | 'budget'>>;

export function settingsOf(options: MineOptions): Settings {
  return {
    measure: options.measure ?? 'mdl',
    beam: options.beam ?? 4,
    limit: options.limit ?? Infinity,
    nsubs: options.nsubs ?? 3,
    minsize: options.minsize ?? 1,
    maxsize: options.maxsize ?? Infinity,
    maxEdges: options.maxEdges ?? Infinity,
    minInstances: options.minInstances ?? (options.measure === 'setcover' ? 1 : 2),
    threshold: options.threshold ?? 0,
    overlap: options.overlap ?? false,
    prune: options.prune ?? false,
    valuebased: options.valuebased ?? false,
    distinct: options.distinct ?? true,
    quick: options.quick ?? false,
    onProgress: options.onProgress ?? (() => {}),
  };
}
