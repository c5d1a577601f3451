import { Budget } from '../../logic/budget.js';
import type { CodedGraph } from '../coded-graph.js';
import { Host } from '../host.js';
import { measureFor, type Measure } from '../measure/measure.js';
import { settingsOf, type MineOptions, type Settings } from '../options.js';

/** A unit of work is about one look at an array, and 100 million take a second or two. */
const LEAST_EFFORT = 10_000_000;
const EFFORT_PER_EDGE = 80;
/**
 * Some searches have further to go. What tells examples apart often shows no gain until its last edge,
 * and with hardly any labels every small pattern is everywhere.
 */
const HARD_FACTOR = 5;
const FEW_KINDS = 6;

/** What every step of one search shares. */
export interface Context {
  readonly host: Host;
  readonly measure: Measure;
  readonly settings: Settings;
  readonly budget: Budget;
  /** The work that a search of this graph deserves. Each phase takes a share of it. */
  readonly effort: number;
  /** The work of compressing the graph once and measuring the result. */
  readonly passWork: number;
}

export function contextFor(graph: CodedGraph, options: MineOptions): Context {
  const settings = settingsOf(options);
  const host = new Host(graph);
  const isHard = graph.examples.positive.includes(false) || (host.kindCount <= FEW_KINDS && !settings.quick);
  return {
    host,
    measure: measureFor(settings.measure, graph),
    settings,
    budget: options.budget ?? new Budget(),
    effort: LEAST_EFFORT * (isHard ? HARD_FACTOR : 1) + EFFORT_PER_EDGE * graph.from.length,
    passWork: 500 + 6 * (graph.from.length + graph.vertexLabel.length),
  };
}
