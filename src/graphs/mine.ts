import { Budget } from '../logic/budget.js';
import { encode, Labels } from './coded-graph.js';
import { relabel, type Dataset, type Graph } from './graph.js';
import { Host } from './host.js';
import type { Instance } from './matching/instances.js';
import { anchorOf, measureFor } from './measure/measure.js';
import { settingsOf, type MineOptions } from './options.js';
import { finish } from './search/finish.js';
import { search } from './search/search.js';

export interface MinedPattern extends Graph {
  /** Under MDL and size, above 1 if the pattern compresses the graph. Under set cover, the accuracy. */
  readonly value: number;
  /** In positive examples. */
  readonly instances: readonly Instance[];
  readonly negativeInstances: readonly Instance[];
}

/** Finds the connected subgraphs that best describe a graph, best first. */
export function mine(dataset: Dataset, options: MineOptions = {}): { patterns: MinedPattern[] } {
  const labels = new Labels();
  const host = new Host(encode(dataset, labels));
  const settings = settingsOf(options);
  const measure = measureFor(settings.measure, host.graph);
  const context = { host, measure, settings, budget: options.budget ?? new Budget() };
  const seedLabels = options.seedLabels && new Set(options.seedLabels.map((name) => labels.code(name)));
  const patterns = finish(context, search(context, seedLabels)).map(({ pattern, instances, value }) => ({
    value,
    ...relabel(pattern, (label) => labels.names[label]),
    instances: instances.filter((instance) => !host.negative[anchorOf(instance)]),
    negativeInstances: instances.filter((instance) => host.negative[anchorOf(instance)]),
  }));
  return { patterns };
}
