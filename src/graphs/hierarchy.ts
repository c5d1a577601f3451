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

  const addLevel = (prefix: string, mined: Mined): string => {
    const label = freshLabel(prefix, [...input.vertices, ...levels.map((level) => level.label)]);
    const patterns = mined.patterns.map((pattern) => translate(stage, pattern));
    levels.push({ label, predefined: prefix !== 'SUB_', gains: gains(mined), patterns });
    return label;
  };
  // Renaming a lone vertex compresses nothing, whatever it does to the length of the negative examples.
  const gains = ({ patterns: [best], baseline }: Mined): boolean =>
    best.value > baseline && (best.edges.length > 0 || options.measure === 'setcover');
  const compressed = ({ instances, negativeInstances }: MinedPattern, label: string): Stage =>
    stage.compressed([...instances, ...negativeInstances], label, label.replace('SUB', 'OVERLAP'));

  for (const given of predefined) {
    const located = locate(stage.dataset, given, options);
    stage = compressed(located.patterns[0], addLevel('PS_SUB_', located));
  }
  for (let iteration = 1; ; iteration++) {
    const mined = mine(stage.dataset, options);
    const { patterns } = mined;
    if (patterns.length === 0 || (iteration > 1 && !gains(mined))) break;
    const label = addLevel('SUB_', mined);
    const isLast = iteration === iterations || !gains(mined) || budget?.exhausted;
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

/** The prefix with the lowest number that is free. The input may have been compressed before. */
function freshLabel(prefix: string, labels: readonly string[]): string {
  const taken = new Set(labels.filter((label) => label.startsWith(prefix)));
  let number = 1;
  while (taken.has(prefix + number)) number++;
  return prefix + number;
}

function translate(stage: Stage, pattern: MinedPattern): FoundPattern {
  const [instances, negativeInstances, setAside] = [pattern.instances, pattern.negativeInstances, pattern.setAside].map(
    (list) => list.map((instance) => stage.translate(instance)),
  );
  return { ...pattern, instances, negativeInstances, setAside };
}
