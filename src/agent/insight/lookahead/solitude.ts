// What each pose would be worth if nothing else moved. It stands for all that lies beyond a short search among the rest.
import { Budget } from '../../../logic/budget.js';
import { memo } from '../../../logic/collections.js';
import { callsIn } from '../../../logic/goals.js';
import { effectsOf, type Law } from '../../../planning/model.js';
import { ProspectGraph } from '../../../planning/prospect-graph.js';
import { Simulator } from '../../../planning/simulator.js';
import type { State } from '../../../planning/state.js';
import { type Option, Solution } from '../../../planning/values.js';
import { keyOn, type Scene } from './scene.js';

const MOST_OUTCOMES = 4000;
const SOLVING = { tolerance: 1e-3, mostSweeps: 60 };

export class Solitude {
  private readonly graph: ProspectGraph;
  private readonly numbers = new WeakMap<State, number | undefined>();
  private readonly budget = new Budget(MOST_OUTCOMES);
  /** The pose, and the counts that go by it alone. */
  private readonly own: string[];
  private readonly others: ReadonlySet<string>;

  constructor(scene: Scene) {
    const {
      posed,
      simulator: { model, language },
    } = scene;
    const { laws, counting = [] } = model;
    const changing = [...laws, ...counting].flatMap(effectsOf);
    const isOfPose = ({ body }: Law): boolean => body.flatMap(callsIn).some((each) => posed.includes(each));
    this.own = [...new Set([...posed, ...counting.filter(isOfPose).flatMap(effectsOf)])];
    this.others = new Set(changing.filter((each) => !this.own.includes(each)));
    const isOwn = (law: Law): boolean => effectsOf(law).every((each) => this.own.includes(each));
    const simulator = new Simulator({ ...model, laws: laws.filter(isOwn), counting: counting.filter(isOwn) }, language);
    this.graph = new ProspectGraph({ ...scene.rulesOf(simulator), keyOf: (state) => keyOn(state, this.own) });
  }

  /** Nothing, where the poses are too many. */
  valuesFrom(
    start: State,
    bonusOf: (state: State) => number,
    discount: number,
  ): ((state: State) => number) | undefined {
    const { graph, own } = this;
    if (!graph.complete(start.without(this.others), this.budget)) return undefined;
    const options = Array.from(graph.options, (some: readonly Option[] | undefined, number) =>
      (some ?? []).map(({ reward, next }) => ({ next, reward: reward + bonusOf(graph.stateOf(number)) })),
    );
    const { values } = new Solution(options, { ...SOLVING, discount });
    return (state) => values[memo(this.numbers, state, () => graph.numbers.get(keyOn(state, own)))!] ?? 0;
  }
}
