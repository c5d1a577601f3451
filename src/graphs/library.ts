import { InputError, type Place } from '../logic/input-error.js';
import { checkPattern, type ReadOptions } from './formats/builder.js';
import { doubtfulLabels } from './formats/labels.js';
import { readObjects, type GraphInput, type Path } from './formats/objects.js';
import { splitExamples } from './graph.js';
import { mineHierarchy, type Hierarchy, type HierarchyOptions } from './hierarchy.js';
import { MEASURES } from './measure/measure.js';

export interface MineGraphOptions
  extends Omit<HierarchyOptions, 'predefined'>, Pick<ReadOptions, 'vertexLabel' | 'edgeLabel'> {
  /** Connected patterns that compress the graph, in this order, before it is mined. */
  readonly predefined?: GraphInput;
  /** Reads edges as undirected, unless they state their direction. */
  readonly undirected?: boolean;
}

const COUNTS = ['beam', 'limit', 'nsubs', 'minsize', 'maxsize', 'maxEdges', 'minInstances', 'iterations'] as const;

/** Finds the connected subgraphs that best describe a graph, or that best tell positive examples from negative ones. */
export function mineGraph(
  input: GraphInput,
  options: MineGraphOptions = {},
): Hierarchy & { readonly notes: readonly string[] } {
  const { measure = 'mdl', threshold = 0, predefined: given = [] } = options;
  for (const name of COUNTS) {
    const [value, least] = [options[name], name === 'iterations' ? 0 : 1];
    if (value === undefined || value === Infinity || (Number.isInteger(value) && value >= least)) continue;
    throw new InputError(`${name} must be a whole number of at least ${least}`);
  }
  if (!(threshold >= 0 && threshold <= 1)) throw new InputError('threshold must be a number from 0 to 1');
  if (!MEASURES.includes(measure)) throw new InputError(`measure must be one of ${MEASURES.join(', ')}`);

  const predefined =
    Array.isArray(given) && given.length === 0 ? [] : splitExamples(readObjects(given, options, placeIn('predefined')));
  predefined.forEach((pattern, index) => checkPattern(pattern, index, () => ({ file: 'predefined' })));
  const notes: string[] = [];
  const dataset = readObjects(input, { ...options, notes }, placeIn('graph'));
  return { ...mineHierarchy(dataset, { ...options, predefined }), notes: [...notes, ...doubtfulLabels(dataset)] };
}

/** Names a part of an argument as `graph.edges[3]`. */
function placeIn(name: string): (path: Path) => Place {
  return (path) => ({
    file: name + path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`)).join(''),
  });
}
