// Plans with qualitative laws: a few actions whose changes add up to what the goal lacks. Only the first is taken.
import { cheapest, cheapestFew, distinctBy, indices } from '../../../logic/collections.js';
import type { Random } from '../../../logic/random.js';
import { mean } from '../../../logic/sums.js';
import type { Table } from '../../../numeric/data.js';
import { deviation } from '../../../numeric/statistics.js';
import { treeValues } from '../../../numeric/trees/values.js';
import { atomHash, State, type Atom } from '../../../planning/state.js';
import type { Cells, Gauges } from '../../../theory/trends/gauges.js';
import type { Measure, Trend } from '../../../theory/trends/trend.js';
import type { Outlook } from '../faculty.js';
import type { Dials } from '../quantities/dials.js';

/** Turning a thing on the spot may take a step away and one back, and a third to make up for those. */
const HORIZON = 3;
/** Actions that are drawn to find the distinct ones, and sequences of those that are tried of each length. */
const DRAWS = 24;
const MOST_SEQUENCES = 8;
/** The cross-entropy method: so many settings are drawn in each round, around the best few of the last. */
const SEARCH = { rounds: 6, settings: 60, best: 8 };
/** Beside the distance at the end, a plan pays this share of the distance after each step, and this for each step. */
const ON_THE_WAY = 0.1;
const PER_STEP = 0.05;

/** An action with its entities and attributes chosen, and its numbers still open. */
interface Move {
  readonly action: Atom;
  readonly dials: Dials;
  readonly cells: Cells;
  readonly trends: readonly Trend[];
}

/** One number of the goal. Its unit is what a step usually changes it by, so that metres and radians add up. */
interface Aim {
  readonly slot: string;
  readonly wanted: number;
  readonly unit: number;
}

/** For each slot, its value under each of the settings that are being tried. */
type Values = Map<string, Float64Array>;

export class Steering {
  private readonly moves: Move[] = [];
  private readonly aims = new Map<string, Aim>();
  private readonly random: Random;

  constructor(
    trends: readonly Trend[],
    allDials: readonly Dials[],
    private readonly gauges: Gauges,
    outlook: Outlook,
  ) {
    this.random = outlook.random;
    const goal = State.of(outlook.goal);
    for (const { action, dials } of distinctActions(allDials, outlook)) {
      const cells = gauges.before(outlook.state, action);
      const own = trends.filter(
        (each) => each.action === action.predicate && [each.subject, ...each.inputs].every(({ key }) => cells.has(key)),
      );
      const wanted = [...gauges.read(goal, gauges.entitiesOf(action)).values()];
      const aims = own.flatMap(({ subject, size }) =>
        wanted
          .filter(({ slot }) => slot === cells.get(subject.key)!.slot)
          .map(({ slot, value }) => ({ slot, wanted: value, unit: size })),
      );
      for (const aim of aims) if (aim.unit > (this.aims.get(aim.slot)?.unit ?? 0)) this.aims.set(aim.slot, aim);
      if (own.length > 0) this.moves.push({ action, dials, cells, trends: own });
    }
  }

  /** Nothing, if no trend bears on the goal. */
  plan(): Atom[] | undefined {
    if (this.aims.size === 0) return undefined;
    let sequences: Move[][] = [[]];
    const plans = indices(HORIZON).flatMap((length) => {
      const longer = sequences.flatMap((start) => this.moves.map((move) => [...start, move]));
      const isCheap = length === 0 || this.moves.every(({ dials }) => dials.ranges.length === 0);
      const tuned = (isCheap ? longer : this.random.shuffled(longer).slice(0, MOST_SEQUENCES)).map((each) =>
        this.tuned(each),
      );
      sequences = cheapestFew(tuned, MOST_SEQUENCES, ({ cost }) => cost).map(({ moves }) => moves);
      return tuned;
    });
    return cheapest(plans, ({ cost }) => cost).actions;
  }

  /** The sequence with the best numbers that the search finds for it. */
  private tuned(moves: Move[]): { moves: Move[]; actions: Atom[]; cost: number } {
    const { random } = this;
    const ranges = moves.flatMap(({ dials }) => dials.ranges);
    const [count, rounds] = ranges.length === 0 ? [1, 1] : [SEARCH.settings, SEARCH.rounds];
    let settings = ranges.map(([low, high]) => Float64Array.from(indices(count), () => random.between(low, high)));
    let costs = this.costsOf(moves, settings, count);
    for (let round = 1; round < rounds; round++) {
      const best = cheapestFew(indices(count), SEARCH.best, (i) => costs[i]);
      settings = settings.map((values, dial) => {
        const kept = Float64Array.from(best, (i) => values[i]);
        const [[low, high], spread] = [ranges[dial], deviation(kept) / Math.sqrt(round)];
        // Each new setting lies near one of the best, not near their mean, since a bearing may be good at both its ends.
        return values.map((_, i) =>
          i < kept.length ? kept[i] : Math.max(low, Math.min(high, kept[i % kept.length] + random.noise(spread))),
        );
      });
      costs = this.costsOf(moves, settings, count);
    }
    const winner = cheapest(indices(count), (i) => costs[i]);
    const numbers = settings.map((values) => values[winner]);
    const actions = moves.map(({ action, dials }) => dials.set(action, numbers.splice(0, dials.ranges.length)));
    return { moves, actions, cost: costs[winner] };
  }

  private costsOf(moves: readonly Move[], settings: readonly Float64Array[], count: number): Float64Array {
    const values: Values = new Map();
    for (const { slot, value } of this.moves.flatMap(({ cells }) => [...cells.values()]))
      values.set(slot, new Float64Array(count).fill(value));
    const costs = new Float64Array(count).fill(PER_STEP * moves.length);
    const left = [...settings];
    for (const [step, move] of moves.entries()) {
      this.apply(move, left.splice(0, move.dials.ranges.length), values, count);
      // A shorter plan stays where it ended.
      const weight = step + 1 < moves.length ? ON_THE_WAY : 1 + ON_THE_WAY * (HORIZON - moves.length);
      const aims = [...this.aims.values()].map((aim) => ({ ...aim, now: values.get(aim.slot)! }));
      for (let i = 0; i < count; i++)
        costs[i] += weight * Math.sqrt(mean(aims.map(({ now, wanted, unit }) => ((now[i] - wanted) / unit) ** 2)));
    }
    return costs;
  }

  private apply({ cells, trends }: Move, setting: readonly Float64Array[], values: Values, count: number): void {
    const dialKeys = [...cells.values()]
      .filter(({ measure }) => measure.isOfAction && !measure.labels)
      .map(({ measure }) => measure.key);
    const columnOf = ({ key, labels, isOfAction }: Measure): Table[number] => {
      const { slot, value } = cells.get(key)!;
      if (!labels) return { name: key, values: isOfAction ? setting[dialKeys.indexOf(key)] : values.get(slot)! };
      return {
        name: key,
        values: new Float64Array(count).fill(labels.findIndex((label) => this.gauges.symbols.intern(label) === value)),
      };
    };
    const changes = trends.map(({ tree, inputs }) =>
      treeValues(tree, ({ formula }) => formula, inputs.map(columnOf), count),
    );
    for (const [i, { subject }] of trends.entries()) {
      const { slot } = cells.get(subject.key)!;
      values.set(
        slot,
        values.get(slot)!.map((value, row) => value + changes[i][row]),
      );
    }
  }
}

/** Actions that differ in more than their numbers. */
function distinctActions(allDials: readonly Dials[], outlook: Outlook): { action: Atom; dials: Dials }[] {
  const drawn = allDials.flatMap((dials) =>
    indices(DRAWS).flatMap(() => {
      const action = dials.sampled(outlook);
      const lows = dials.ranges.map(([low]) => low);
      return action ? [{ action: dials.set(action, lows), dials }] : [];
    }),
  );
  return distinctBy(drawn, ({ action }) => atomHash(action));
}
