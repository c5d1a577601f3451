// Where readings vary smoothly and rewards keep coming, no plan ends. It takes the first step of the best sequence that it samples.
import { indices } from '../../logic/collections.js';
import type { Random } from '../../logic/random.js';
import { Symbols } from '../../logic/symbols.js';
import { indicatorOf } from '../../logic/term.js';
import { cheapestSequence } from '../../planning/sampling.js';
import { Simulator } from '../../planning/simulator.js';
import type { Atom } from '../../planning/state.js';
import { isQuantity } from '../../theory/laws/signature.js';
import { isContinuous, quantitiesIn } from '../../theory/quantities/quantity.js';
import type { Description } from '../world.js';
import { everyAction } from './actions.js';
import type { Choice, Faculty, Outlook } from './faculty.js';
import { Dials } from './quantities/dials.js';

/** A sequence has so many actions, and each is held for twice as long as the one before, up to `MOST_HELD` steps. */
const [ACTIONS, MOST_HELD] = [6, 6];
const SEARCH = { rounds: 3, draws: 20 };
const MOST_MOVES = 64;
const DISCOUNT = 0.97;

export class Control implements Faculty {
  private last?: readonly number[];

  constructor(private readonly description: Description) {}

  begin(): void {
    this.last = undefined;
  }

  pursue(outlook: Outlook): Choice | undefined {
    const { state, simulator, random } = outlook;
    const moves = applies(outlook) ? movesIn(outlook) : undefined;
    if (!moves?.length) return undefined;
    // A reading that the laws do not foresee would look like an escape from its cost, so they see only one step ahead.
    const length = foresees(outlook, moves[0]) ? ACTIONS : 1;
    if (length === 1 && !simulator.model.payoffs.every(({ action, body }) => action ?? body.length === 0))
      return undefined;
    // Imagined numbers have no end, so they go in a table of their own, which is dropped.
    const scratch = new Simulator(simulator.model, simulator.language.over(new Symbols(simulator.language.symbols)));
    const [imagined, real] = [scratch, simulator].map(({ language }) => Dials.of(this.description, language.symbols));
    const width = 1 + Math.max(...real.map(({ ranges }) => ranges.length));
    const actionIn = (sequence: readonly number[], place: number, all: readonly Dials[]): Atom => {
      const [which, ...shares] = sequence.slice(place * width, (place + 1) * width);
      const move = moves[Math.min(moves.length - 1, Math.floor(which * moves.length))];
      const dials = all.find(({ predicate }) => predicate === move.predicate)!;
      return dials.set(
        move,
        dials.ranges.map(([low, high], i) => low + shares[i] * (high - low)),
      );
    };
    const costOf = (sequence: readonly number[]): number => {
      let [now, total, weight] = [state, 0, 1];
      for (let place = 0; place < length; place++) {
        const action = actionIn(sequence, place, imagined);
        for (let held = Math.min(MOST_HELD, 2 ** Math.max(0, place - 1)); held > 0; held--) {
          const next = scratch.next(now, action);
          const { reward, ends } = scratch.reward(now, action, next);
          [now, total, weight] = [next, total + weight * reward, weight * DISCOUNT];
          if (ends || next.hasOutgrown(state, 1)) return -total;
        }
      }
      return -total;
    };
    const starts = this.last?.length === length * width ? [this.last, shifted(this.last, width, random)] : [];
    const { sequence, cost } = cheapestSequence({ ...SEARCH, length: length * width, costOf, starts }, random);
    this.last = sequence;
    return {
      action: actionIn(sequence, 0, real),
      purpose: 'goal',
      reason: `for an expected return of ${(-cost).toPrecision(3)}`,
    };
  }
}

/** Whether a reward has a formula, or lasting pays and the laws foresee readings that vary smoothly. */
export function isControllable({ simulator: { model, language }, state, signature }: Outlook): boolean {
  const { laws, payoffs } = model;
  const lastingPays =
    payoffs.some(({ ends }) => ends) &&
    payoffs.some(({ ends, body, reward }) => !ends && body.length === 0 && reward > 0);
  const moves = laws.some(({ adds }) =>
    adds.some((fact) => signature.perceived.get(indicatorOf(fact))?.some(isQuantity)),
  );
  return (
    payoffs.some(({ amount }) => amount) || (lastingPays && moves && isContinuous(state, signature, language.symbols))
  );
}

function foresees({ simulator, state, signature }: Outlook, action: Atom): boolean {
  const next = simulator.next(state, action);
  return quantitiesIn(signature.perceived).every(
    ({ predicate }) => state.facts(predicate).rows.length === 0 || next.facts(predicate).rows.length > 0,
  );
}

function applies(outlook: Outlook): boolean {
  return outlook.goal.length === 0 && isControllable(outlook);
}

/** The actions that differ in more than their numbers. */
function movesIn({ offered, choices, signature }: Outlook): readonly Atom[] | undefined {
  const plain = [...choices].map(([action, options]) => {
    const sorts = signature.actions.get(action)!;
    return [action, options.map((each, i) => (isQuantity(sorts[i]) ? each.slice(0, 1) : each))] as const;
  });
  return offered ? undefined : everyAction(new Map(plain), MOST_MOVES);
}

function shifted(sequence: readonly number[], width: number, random: Random): number[] {
  return [...sequence.slice(width), ...indices(width).map(() => random.between(0, 1))];
}
