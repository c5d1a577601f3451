import { encode, Labels } from './coded-graph.js';
import { relabel, type Dataset, type Graph } from './graph.js';
import { anchorOf, instancesAt, type Instance } from './matching/instances.js';
import type { MineOptions } from './options.js';
import { contextFor, type Context } from './search/context.js';
import { completed, scoreInstances, withNearInstances, type Scored } from './search/score.js';
import { search } from './search/search.js';
import { select } from './search/select.js';

export interface MinedPattern extends Graph {
  /** Under MDL and size, above 1 if the pattern compresses the graph. Under set cover, the accuracy. */
  readonly value: number;
  /** In positive examples. */
  readonly instances: readonly Instance[];
  readonly negativeInstances: readonly Instance[];
  /** Further instances, which would lower the value if they were compressed too. */
  readonly setAside: readonly Instance[];
}

export interface Mined {
  readonly patterns: MinedPattern[];
  /** The value of a pattern that achieves nothing. */
  readonly baseline: number;
}

/** Finds the connected subgraphs that best describe a graph, best first. */
export function mine(dataset: Dataset, options: MineOptions = {}): Mined {
  const labels = new Labels();
  const context = contextFor(encode(dataset, labels), options);
  const seedLabels = options.seedLabels && new Set(options.seedLabels.map((name) => labels.code(name)));
  const best = select(context, search(context, seedLabels));
  // As in Subdue, whoever asks for large patterns gets one that occurs once, if none occurs twice.
  const mayOccurOnce = options.minInstances === undefined && context.settings.minsize > 2 && !context.budget.exhausted;
  return best.length === 0 && mayOccurOnce
    ? mine(dataset, { ...options, minInstances: 1 })
    : decoded(context, labels, best);
}

/** The instances of a given pattern, and its value. */
export function locate(dataset: Dataset, given: Graph, options: MineOptions = {}): Mined {
  const labels = new Labels();
  const context = contextFor(encode(dataset, labels), options);
  const pattern = relabel(given, (name) => labels.code(name));
  const exact = instancesAt(context.host, pattern, completed(context, pattern, new Int32Array()));
  return decoded(context, labels, [scoreInstances(context, pattern, withNearInstances(context, pattern, exact))]);
}

function decoded({ host, measure }: Context, labels: Labels, best: readonly Scored[]): Mined {
  const patterns = best.map(({ pattern, instances, value, setAside = [] }) => ({
    value,
    ...relabel(pattern, (label) => labels.names[label]),
    instances: instances.filter((instance) => !host.negative[anchorOf(instance)]),
    negativeInstances: instances.filter((instance) => host.negative[anchorOf(instance)]),
    setAside,
  }));
  return { patterns, baseline: measure.baseline };
}
