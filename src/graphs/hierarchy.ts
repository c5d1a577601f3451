import type { Dataset, Graph } from './graph.js';
import { locate, mine, type Mined, type MinedPattern } from './mine.js';
import type { MineOptions } from './options.js';
import { Stage, type InputInstance } from './stage.js';

export interface HierarchyOptions extends MineOptions {
  /** How many times to mine and compress. 0 goes on for as long as that gains anything. Default 1. */
  readonly iterations?: number;
  /** Connected patterns that compress the graph, in this order, before it is mined. */
  readonly predefined?: readonly Graph[];
  /** Also returns the graph after the last iteration. */
  readonly compress?: boolean;
}

export interface FoundPattern extends MinedPattern {
  readonly instances: readonly InputInstance[];
  readonly negativeInstances: readonly InputInstance[];
  readonly setAside: readonly InputInstance[];
}

export interface Level {
  /** The label of the vertices that replace the instances of the first pattern. */
  readonly label: string;
  readonly predefined: boolean;
  /** Whether its best pattern does better than no pattern. */
  readonly gains: boolean;
  /** Best first. */
  readonly patterns: readonly FoundPattern[];
}

export interface Hierarchy {
  /** Those of the first iteration, best first. */
  readonly patterns: readonly FoundPattern[];
  /** One for each predefined pattern, then one for each iteration. */
  readonly levels: readonly Level[];
  /** With the option `compress`. Under set cover, the examples that are left. */
  readonly compressed?: Dataset;
}

/** Mines a graph, replaces the instances of the best pattern by single vertices, and mines again. */
export function mineHierarchy(input: Dataset, options: HierarchyOptions = {}): Hierarchy {
  const { iterations = 1, predefined = [], budget } = options;
  const levels: Level[] = [];
  let stage = new Stage(input);

  /** Adds a level under a label that is new even if the input was compressed before. */
  const addLevel = (prefix: string, { patterns, baseline }: Mined): string => {
    const taken = new Set([
      ...input.vertices.filter((label) => label.startsWith(prefix)),
      ...levels.map(({ label }) => label),
    ]);
    let number = 1;
    while (taken.has(prefix + number)) number++;
    levels.push({
      label: prefix + number,
      predefined: prefix !== 'SUB_',
      gains: patterns[0].value > baseline,
      patterns: patterns.map((pattern) => translate(stage, pattern)),
    });
    return prefix + number;
  };
  const compressed = ({ instances, negativeInstances }: MinedPattern, label: string): Stage =>
    stage.compressed([...instances, ...negativeInstances], label, label.replace('SUB', 'OVERLAP'));

  for (const given of predefined) {
    const located = locate(stage.dataset, given, options);
    stage = compressed(located.patterns[0], addLevel('PS_SUB_', located));
  }
  for (let iteration = 1; ; iteration++) {
    const { patterns, baseline } = mine(stage.dataset, options);
    const gains = patterns.length > 0 && patterns[0].value > baseline;
    if (patterns.length === 0 || (!gains && iteration > 1)) break;
    const label = addLevel('SUB_', { patterns, baseline });
    const isLast = iteration === iterations || !gains || budget?.exhausted;
    if (isLast && !options.compress) break;
    stage =
      options.measure === 'setcover' ? stage.withoutExamplesOf(patterns[0].instances) : compressed(patterns[0], label);
    if (isLast) break;
  }
  return {
    patterns: levels[predefined.length]?.patterns ?? [],
    levels,
    ...(options.compress && { compressed: stage.dataset }),
  };
}

function translate(stage: Stage, pattern: MinedPattern): FoundPattern {
  const [instances, negativeInstances, setAside] = [pattern.instances, pattern.negativeInstances, pattern.setAside].map(
    (list) => list.map((instance) => stage.translate(instance)),
  );
  return { ...pattern, instances, negativeInstances, setAside };
}
