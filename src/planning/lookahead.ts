// What each action is worth over the next few steps, by expected value over a beam of the states that may follow.
import type { Budget } from '../logic/budget.js';
import { addNew, cheapestFew, increment } from '../logic/collections.js';
import type { ProspectGraph } from './prospect-graph.js';
import type { State } from './state.js';
import type { Option } from './values.js';

/** The states of one step that it follows: at first, and at most, where the budget lets it widen. */
const WIDTH = { first: 10, most: 200, growth: 4 };

export interface Horizon {
  readonly discount: number;
  readonly steps: number;
  /** The size of a reward that is worth being e times less likely. */
  readonly unit: number;
  /** A beam has one state of each kind, and of each first action, before it has two of any. */
  readonly kindOf: (state: State) => number;
  /** What it is worth to be in a state at all. */
  readonly bonusOf?: (state: State) => number;
  /** What may be had from a state on, roughly. By default nothing. */
  readonly estimateOf?: (state: State) => number;
}

export interface Worths {
  readonly worths: number[];
  /** How far it looked, and the greatest reward of a step on the way. */
  readonly steps: number;
  readonly bestReward: number;
  /** By number, what it found the nearer states to be worth. */
  readonly values: ReadonlyMap<number, number>;
}

/** By its number, a state's promise: the logarithm of its chance, and the rewards on the way to it. */
type Layer = Map<number, number>;

export function worthsOf(options: readonly Option[], graph: ProspectGraph, horizon: Horizon, budget: Budget): Worths {
  let best: number[][] | undefined;
  for (let width = WIDTH.first; width <= WIDTH.most && !(best && budget.exhausted); width *= WIDTH.growth) {
    const { layers, isWhole } = beam(options, graph, { ...horizon, width }, budget);
    if (layers.length >= (best?.length ?? 0)) best = layers;
    if (isWhole) break;
  }
  const { bonusOf, estimateOf } = horizon;
  let bestReward = -Infinity;
  const last = best!.at(-1)?.flatMap((number) => graph.options[number]) ?? options;
  let later: ReadonlyMap<number, number> = new Map(
    estimateOf &&
      last.flatMap(({ next }) => next.map(({ state }) => [state, estimateOf(graph.stateOf(state))] as const)),
  );
  const worthsIn = (values: ReadonlyMap<number, number>): ((option: Option) => number) => {
    const worst = values.size > 0 ? Math.min(...values.values()) : 0;
    return ({ reward, next }) => {
      let [all, known, sum] = [0, 0, 0];
      for (const { probability, state } of next) {
        all += probability;
        if (!values.has(state)) continue;
        known += probability;
        sum += probability * values.get(state)!;
      }
      bestReward = Math.max(bestReward, reward);
      // What the beam has left out goes like the option's other outcomes, or else like the worst that it has kept.
      return reward + horizon.discount * all * (known > 0 ? sum / known : worst);
    };
  };
  const found = new Map<number, number>();
  for (const [height, layer] of best!.toReversed().entries()) {
    const worth = worthsIn(later);
    const valueOf = (number: number): number => {
      const own = graph.options[number];
      const most = own.length === 0 ? 0 : own.reduce((top, option) => Math.max(top, worth(option)), -Infinity);
      return most + (bonusOf?.(graph.stateOf(number)) ?? 0);
    };
    later = new Map(layer.map((number) => [number, valueOf(number)]));
    // Near the leaves, a value is little more than the luckiest of several estimates.
    if (2 * height >= best!.length) for (const [number, value] of later) found.set(number, value);
  }
  return { worths: options.map(worthsIn(later)), steps: best!.length + 1, bestReward, values: found };
}

/** For each step, the states that it has expanded. `isWhole` tells whether it left none out. */
function beam(
  first: readonly Option[],
  graph: ProspectGraph,
  { steps, unit, kindOf, estimateOf, width }: Horizon & { width: number },
  budget: Budget,
): { layers: number[][]; isWhole: boolean } {
  const layers: number[][] = [];
  let isWhole = true;
  let layer: Layer = new Map();
  /** For each state, the first action on its most promising way. */
  const origins = new Map<number, number>();
  const reach = (options: readonly Option[], promise: number, origin?: number): void => {
    options.forEach(({ reward, next }, place) => {
      for (const { state, probability } of next) {
        const own = promise + Math.log(probability) + reward / unit;
        if (own <= (layer.get(state) ?? -Infinity)) continue;
        layer.set(state, own);
        origins.set(state, origin ?? place);
      }
    });
  };
  for (reach(first, 0); layers.length < steps - 1 && layer.size > 0;) {
    const [promises, counts, led] = [layer, new Map<number, number>(), new Set<number>()];
    const ranked = cheapestFew(
      [...promises.keys()],
      Infinity,
      (number) => -promises.get(number)! - (estimateOf?.(graph.stateOf(number)) ?? 0) / unit,
    );
    const kept =
      ranked.length <= width
        ? ranked
        : cheapestFew(ranked, width, (number) => {
            const turn = increment(counts, kindOf(graph.stateOf(number)));
            return addNew(led, origins.get(number)!) ? 1 : turn;
          });
    if (!kept.every((number) => graph.options[number] ?? (!budget.exhausted && graph.expanded(number, budget)))) break;
    isWhole &&= kept.length === ranked.length;
    layers.push(kept);
    layer = new Map();
    for (const [number, origin] of kept.map((each) => [each, origins.get(each)!]))
      reach(graph.options[number], promises.get(number)!, origin);
  }
  return { layers, isWhole };
}
