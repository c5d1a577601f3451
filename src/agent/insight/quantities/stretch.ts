// A law that counts or goes by steps may hold only within bounds: a tank is full, a counter wraps, a grid ends. So each law is tried
// at ever larger and smaller values, until it stops or its share of steps is spent.
import { sum } from '../../../logic/sums.js';
import { printTerm } from '../../../logic/syntax/printer.js';
import { argumentsIf, indicatorOf, isVariable, type Literal } from '../../../logic/term.js';
import type { Firing } from '../../../planning/firings.js';
import { isProcess, type Law } from '../../../planning/model.js';
import { literalOf, type Atom, type State } from '../../../planning/state.js';
import type { Experience } from '../../../theory/laws/experience.js';
import { Noise } from '../../../theory/quantities/noise.js';
import { outlineOf } from '../../../theory/quantities/outline.js';
import { isContinuous, quantitiesIn, readingOf } from '../../../theory/quantities/quantity.js';
import type { Choice, Faculty, Outlook } from '../faculty.js';
import { everyAction } from '../actions.js';
import { brinksOf, type Brink } from './brinks.js';
import { keyOf } from './dials.js';

/** The steps that one law may claim, since many numbers have no bound. */
const STEPS_PER_LAW = 25;
/** And the share that all may, since laws that are wrong come and go without end. */
const MOST_SHARE = 0.6;
/** The steps that one search may imagine. */
const MOST_IMAGINED = 400;
const MOST_ACTIONS = 200;
/** Numbers meet by chance, as when two are equal, so laws about them must stand this long. */
const QUIET_STEPS = 150;

/** The least and the most of a number at which a law was tried. */
type Span = [low: number, high: number];

export class Stretch implements Faculty {
  private readonly spans = new Map<string, Span>();
  private readonly spent = new Map<string, number>();
  private readonly triedBrinks = new Set<string>();
  private route: { state: State; action: Atom; law: Law }[] = [];
  /** Whether a search has found nothing since the episode began or the laws changed. */
  private isIdle = false;
  private steps = 0;
  private quiet = { outline: '', steps: 0, applies: false };

  constructor(private readonly noise: Noise) {}

  get settled(): boolean {
    return !this.quiet.applies || this.quiet.steps >= QUIET_STEPS;
  }

  begin(): void {
    [this.route, this.isIdle] = [[], false];
  }

  observe({ before, action }: Experience, outlook: Outlook): void {
    const { laws } = outlook.simulator.model;
    this.steps++;
    const [outline, applies] = [outlineOf(laws), this.applies(outlook)];
    if (outline !== this.quiet.outline) this.isIdle = false;
    this.quiet = { outline, applies, steps: outline === this.quiet.outline ? this.quiet.steps + 1 : 0 };
    for (const { key } of applies ? this.untriedBrinks(before, action, outlook) : []) this.triedBrinks.add(key);
    for (const firing of applies ? outlook.simulator.firings(before, action) : []) {
      for (const [key, value] of numbersIn(firing, outlook)) {
        const [low, high] = this.spans.get(key) ?? [value, value];
        this.spans.set(key, [Math.min(low, value), Math.max(high, value)]);
      }
    }
  }

  experiment(outlook: Outlook): Choice | undefined {
    if (
      this.isIdle ||
      !this.applies(outlook) ||
      sum([...this.spent.values()]) > STEPS_PER_LAW + MOST_SHARE * this.steps
    )
      return undefined;
    if (this.route[0]?.state.hash !== outlook.state.hash) this.route = this.search(outlook);
    const step = this.route.shift();
    this.isIdle = !step;
    if (!step) return undefined;
    this.spent.set(keyOf(step.law), (this.spent.get(keyOf(step.law)) ?? 0) + 1);
    const what = printTerm(literalOf((this.route.at(-1) ?? step).action, outlook.simulator.language.symbols));
    const reason = `${this.route.length > 0 ? 'on the way ' : ''}to see how far the law of ${what} holds`;
    return { action: step.action, purpose: 'experiment', reason, plan: this.route.map(({ action }) => action) };
  }

  private applies(outlook: Outlook): boolean {
    return outlook.simulator.model.laws.some(this.stepwiseIn(outlook));
  }

  /** Among whole numbers any law that shifts one, and among measurements one that adds a constant. */
  private stepwiseIn({ simulator, signature, state }: Outlook): (law: Law) => boolean {
    const isWhole = !this.noise.isPresent && !isContinuous(state, signature, simulator.language.symbols);
    const numeric = new Set(quantitiesIn(signature.perceived).map(({ predicate }) => predicate));
    const addsConstant = (goal: Literal): boolean => {
      const [, sum] = argumentsIf(goal, 'is', 2) ?? [];
      const [old, step] = (sum && (argumentsIf(sum, '+', 2) ?? argumentsIf(sum, '-', 2))) || [];
      return !!old && isVariable(old) && typeof step === 'number';
    };
    return (law) =>
      law.adds.some((fact) => numeric.has(indicatorOf(fact))) &&
      (isWhole || (!isProcess(law) && law.body.some(addsConstant)));
  }

  private untriedBrinks(state: State, { predicate, row }: Atom, { simulator }: Outlook): Brink[] {
    return brinksOf(simulator).filter(
      ({ key, law, matcher }) =>
        indicatorOf(law.action) === predicate && !this.triedBrinks.has(key) && matcher.holds(state, row),
    );
  }

  /** Breadth first, to the nearest step that takes a law beyond where it has been, or to the brink of one of its tests. */
  private search(outlook: Outlook): Stretch['route'] {
    const { simulator, choices, offered, random, goal } = outlook;
    const hasSteps = ({ law }: { law: Law }): boolean =>
      !law.chance && (this.spent.get(keyOf(law)) ?? 0) < STEPS_PER_LAW;
    const [isStepwise, margin] = [this.stepwiseIn(outlook), 2 * this.noise.wobble()];
    const isBeyond = (firing: Firing): boolean =>
      hasSteps(firing) &&
      isStepwise(firing.law) &&
      numbersIn(firing, outlook).some(([key, value]) => {
        const [low, high] = this.spans.get(key) ?? [Infinity, -Infinity];
        return value < low - margin || value > high + margin;
      });
    const actions = random.shuffled(everyAction(choices, MOST_ACTIONS) ?? offered ?? []);
    const queue = [{ state: outlook.state, path: [] as { state: State; action: Atom }[] }];
    const seen = new Set([outlook.state.hash]);
    let imagined = 0;
    for (const { state, path } of queue) {
      for (const action of offered && path.length === 0 ? offered : actions) {
        if (imagined++ >= MOST_IMAGINED) return [];
        const [firings, steps] = [simulator.firings(state, action), [...path, { state, action }]];
        const law = (firings.find(isBeyond) ?? this.untriedBrinks(state, action, outlook).find(hasSteps))?.law;
        if (law) return steps.map((step) => ({ ...step, law }));
        const next = firings.length > 0 ? simulator.next(state, action) : state;
        const isEnd = goal.length > 0 && goal.every((fact) => next.has(fact));
        if (!seen.has(next.hash) && !isEnd) queue.push({ state: next, path: steps });
        seen.add(next.hash);
      }
    }
    return [];
  }
}

/** Each number that the law would take away, by its place. */
function numbersIn({ law, deleted }: Firing, { signature, simulator }: Outlook): [string, number][] {
  return quantitiesIn(signature.perceived).flatMap((quantity) =>
    deleted
      .filter(({ predicate }) => predicate === quantity.predicate)
      .flatMap(({ predicate, row }) =>
        readingOf(quantity, row, simulator.language.symbols)
          .values.flat()
          .map((value, i): [string, number] => [`${keyOf(law)} ${predicate} ${i}`, value]),
      ),
  );
}
