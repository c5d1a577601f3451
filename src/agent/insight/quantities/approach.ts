// Plans towards a goal of numbers, which is never met to the last digit. The world says when it is near enough.
import { distinctBy, takeCheapest } from '../../../logic/collections.js';
import { sumBy } from '../../../logic/sums.js';
import { atomHash, type Atom, type State } from '../../../planning/state.js';
import { distanceOf, quantitiesIn, readingOf, readingsIn, type Amount } from '../../../theory/quantities/quantity.js';
import type { Choice, Faculty, Outlook } from '../faculty.js';
import { regimeOf, type Dials } from './dials.js';

/** The states that one search expands, and the samples of each action in each. */
const EXPANSIONS = 30;
const SAMPLES = 12;
/** A plan that leaves less than this share of the way is taken at once, and one that leaves more than that never. */
const LEFT = { enough: 0.01, most: 0.95 };
/** A step is safe if the same laws apply when its numbers are off by this share of their ranges. */
const MARGIN = { share: 0.02, samples: 4 };

/** A fact of the goal that has numbers: what they should be and, if the state tells, what they are. */
interface Aim {
  readonly wanted: Amount;
  readonly actual?: Amount;
}

interface Node {
  readonly state: State;
  readonly plan: readonly Atom[];
  readonly shortfall: number;
}

export class Approach implements Faculty {
  private rest: readonly Atom[] = [];

  /** One for every action. */
  constructor(private readonly dials: readonly Dials[]) {}

  begin(): void {
    this.rest = [];
  }

  pursue(outlook: Outlook): Choice | undefined {
    const aims = aimsIn(outlook.state, outlook);
    const isWhole = aims.every(({ wanted, actual = [] }) => [...wanted, ...actual].every(Number.isInteger));
    // Whole numbers and plain actions are for the exact planner.
    if (aims.length === 0 || outlook.offered || (isWhole && this.dials.every(({ ranges }) => ranges.length === 0)))
      return undefined;
    const [action, ...plan] = this.search(outlook) ?? [];
    this.rest = plan;
    return action && { action, plan, purpose: 'goal', reason: 'to come nearer to the goal' };
  }

  /** Best first. A step aimed at the goal is tried from each state as soon as it is found. */
  private search(outlook: Outlook): readonly Atom[] | undefined {
    const start = { state: outlook.state, plan: [], shortfall: shortfallIn(outlook.state, outlook) };
    const open: Node[] = [start];
    let best: Node = start;
    const isDone = (): boolean => best.shortfall <= LEFT.enough * start.shortfall;
    const follow = (node: Node, actions: readonly Atom[]): Node[] =>
      actions.flatMap((action) => {
        const next = isDone() ? undefined : this.stepFrom(node, action, outlook);
        if (next && next.shortfall < best.shortfall) best = next;
        return next ? [next] : [];
      });
    open.push(...follow(start, this.aimed(start, outlook)));
    for (let count = 0; count < EXPANSIONS && open.length > 0 && !isDone(); count++) {
      const node = count === 0 ? open.shift()! : takeCheapest(open, ({ shortfall }) => shortfall);
      const sampled = this.dials.flatMap((dials) =>
        Array.from({ length: SAMPLES }, () => dials.sampled(outlook) ?? []).flat(),
      );
      const planned = this.rest.slice(node.plan.length, node.plan.length + 1);
      for (const action of distinct([...planned, ...sampled]))
        for (const next of follow(node, [action])) open.push(next, ...follow(next, this.aimed(next, outlook)));
    }
    return best.shortfall < LEFT.most * start.shortfall ? best.plan : undefined;
  }

  private stepFrom({ state, plan }: Node, action: Atom, outlook: Outlook): Node | undefined {
    const { simulator, random } = outlook;
    const next = simulator.next(state, action);
    if (next.hash === state.hash || next.hasOutgrown(outlook.state)) return undefined;
    const dials = this.dials.find(({ predicate }) => predicate === action.predicate)!;
    const [regime, setting] = [regimeOf(simulator, state, action), dials.settingOf(action)];
    const shortfall = shortfallIn(next, outlook);
    // Where the goal itself leaves no margin, it is still worth going there.
    for (let i = 0; i < MARGIN.samples && setting.length > 0 && shortfall > 0; i++)
      if (regimeOf(simulator, state, dials.set(action, dials.near(setting, MARGIN.share, random))) !== regime)
        return undefined;
    return Number.isFinite(shortfall) ? { state: next, plan: [...plan, action], shortfall } : undefined;
  }

  /** Actions with an argument set to what the goal wants, or to what is lacking, and with the goal's entities. */
  private aimed({ state }: Node, outlook: Outlook): Atom[] {
    const amounts = aimsIn(state, outlook).flatMap(({ wanted, actual }) => [
      wanted,
      ...(actual ? [wanted.map((part, i) => part - actual[i])] : []),
    ]);
    const wanted = new Set(outlook.goal.flatMap(({ row }) => row));
    const choices = new Map(
      [...outlook.choices].map(([action, options]) => [
        action,
        options.map((each) =>
          each.some((symbol) => wanted.has(symbol)) ? each.filter((symbol) => wanted.has(symbol)) : each,
        ),
      ]),
    );
    return this.dials.flatMap((dials) =>
      amounts.flatMap((amount) => {
        const action = dials.sampled({ choices, random: outlook.random });
        if (!action) return [];
        const spans = [...dials.spans, [0, dials.ranges.length]].filter(([, length]) => length === amount.length);
        return distinct(
          spans.map(([start]) => dials.set(action, dials.settingOf(action).toSpliced(start, amount.length, ...amount))),
        );
      }),
    );
  }
}

function aimsIn(state: State, { goal, signature, simulator }: Outlook): Aim[] {
  const { symbols } = simulator.language;
  return quantitiesIn(signature.perceived).flatMap((quantity) =>
    goal
      .filter(({ predicate }) => predicate === quantity.predicate)
      .map(({ row }) => {
        const { key, values } = readingOf(quantity, row, symbols);
        return {
          wanted: values.flat(),
          actual: readingsIn(state, quantity, symbols).get(key.join())?.[0].values.flat(),
        };
      }),
  );
}

/** The distances to the goal's numbers, and 1 for each other fact that is lacking. */
export function shortfallIn(state: State, outlook: Outlook): number {
  const aims = aimsIn(state, outlook);
  const numeric = new Set(quantitiesIn(outlook.signature.perceived).map(({ predicate }) => predicate));
  const lacking = outlook.goal.filter((fact) => !numeric.has(fact.predicate) && !state.has(fact));
  return lacking.length + sumBy(aims, ({ wanted, actual = [] }) => distanceOf(wanted, actual));
}

function distinct(actions: readonly Atom[]): Atom[] {
  return distinctBy(actions, atomHash);
}
