// Where rewards keep coming, the way to the nearest is seldom the best. It weighs all that may happen in the next few steps.
import { Budget } from '../../../logic/budget.js';
import { increment } from '../../../logic/collections.js';
import { NEAR_BEST, worthwhile } from '../../../planning/aims.js';
import { Estimate } from '../../../planning/estimate.js';
import { worthsOf, type Worths } from '../../../planning/lookahead.js';
import { atomHash, State } from '../../../planning/state.js';
import type { Experience } from '../../../theory/laws/experience.js';
import { anyAction, everyAction } from '../actions.js';
import { type Choice, type Faculty, isLively, type Outlook } from '../faculty.js';
import { Scene } from './scene.js';
import { Solitude } from './solitude.js';

const MOST_ACTIONS = 100;
/** The outcomes that one choice may list anew. Each takes about ten microseconds, and several times that where things are named. */
const [OUTCOMES, NAMED_WORK] = [{ learning: 400, playing: 800 }, 2];
const HORIZON = { discount: 0.95, steps: 24 };
/** Across a map, a reward may be dozens of steps away. */
const LIVELY_DISCOUNT = 0.97;
/** While it roams, as shares of a reward: a step in a new pose, and an action that is new in its pose. */
const CURIOSITY = { pose: 0.1, action: 0.5 };
/** The share of its actions that it then draws. */
const RANDOM_SHARE = 0.04;
/** Past so many states, the graph is begun anew. */
const MOST_KEPT = 8000;

export class Lookahead implements Faculty {
  private known?: { scene: Scene; solitude?: Solitude };
  private readonly estimate = new Estimate();
  private readonly visits = new Map<number, number>();

  constructor(private readonly plays: boolean) {}

  observe({ before, action, after }: Experience): void {
    const { scene } = this.known ?? {};
    if (scene)
      for (const key of [scene.poseOf(after), scene.poseOf(before) + atomHash(action)]) increment(this.visits, key);
  }

  /** It plays, with a liking for where it has seldom been, and now and then does anything. */
  roam(outlook: Outlook): Choice | undefined {
    if (outlook.goal.length > 0 || outlook.signature.partial) return undefined;
    const action = outlook.random.chance(RANDOM_SHARE) ? anyAction(outlook) : undefined;
    if (action) return { action, purpose: 'exploration', reason: 'at random, in case the laws have missed something' };
    const found = this.search(outlook, (key) => 1 / (1 + (this.visits.get(key) ?? 0)));
    if (!found || worthwhile(outlook.simulator.model.payoffs).length > 0) return found?.choice;
    return { action: found.choice.action, purpose: 'exploration', reason: 'to go where it has been least' };
  }

  pursue(outlook: Outlook): Choice | undefined {
    const { simulator, goal, signature } = outlook;
    const { payoffs } = simulator.model;
    const [gains, hasFormula] = [worthwhile(payoffs), payoffs.some(({ amount }) => amount)];
    if (goal.length > 0 || signature.partial || !(hasFormula || gains.some(({ ends }) => !ends))) return undefined;
    const { choice, worths = [], bestReward = 0 } = this.search(outlook) ?? {};
    // A long search for a gain would be overtaken by events.
    if (isLively(outlook)) return choice;
    const isInSight = hasFormula || gains.every(({ reward }) => bestReward >= (1 - NEAR_BEST) * reward);
    return isInSight && Math.max(...worths) > Math.min(...worths) ? choice : undefined;
  }

  private search(outlook: Outlook, noveltyOf = (_key: number): number => 0): (Worths & { choice: Choice }) | undefined {
    const { state, offered, random } = outlook;
    const { scene, solitude } = this.sceneFor(outlook);
    const actions = random.shuffled(offered ?? everyAction(scene.choices, MOST_ACTIONS) ?? []);
    if (actions.length === 0 || actions.length > MOST_ACTIONS) return undefined;
    const { graph, unit } = scene;
    const budget = new Budget(OUTCOMES[this.plays ? 'playing' : 'learning'] / (scene.namesThings ? NAMED_WORK : 1));
    const bonusOf = (each: State): number => unit * CURIOSITY.pose * noveltyOf(scene.poseOf(each));
    const discount = solitude ? LIVELY_DISCOUNT : HORIZON.discount;
    const horizon = {
      ...HORIZON,
      discount,
      unit,
      bonusOf,
      kindOf: (each: State) => scene.poseOf(each),
      estimateOf: solitude
        ? solitude.valuesFrom(state, bonusOf, discount)
        : (each: State) => this.estimate.of(scene.featuresOf(each)),
    };
    const found = worthsOf(
      actions.map((action) => graph.optionOf(state, action, budget)),
      graph,
      horizon,
      budget,
    );
    if (!solitude) {
      for (const [number, value] of found.values) this.estimate.learn(scene.featuresOf(graph.stateOf(number)), value);
      this.estimate.learn(scene.featuresOf(state), Math.max(...found.worths));
    }
    const lured = found.worths.map(
      (worth, i) => worth + unit * CURIOSITY.action * noveltyOf(scene.poseOf(state) + atomHash(actions[i])) ** 2,
    );
    const [place, { steps, worths }] = [lured.indexOf(Math.max(...lured)), found];
    const reason = `for an expected return of ${worths[place].toPrecision(3)} within ${steps} ${steps === 1 ? 'step' : 'steps'}`;
    return { ...found, choice: { action: actions[place], purpose: 'goal', reason } };
  }

  private sceneFor(outlook: Outlook): NonNullable<Lookahead['known']> {
    const { known } = this;
    if (known?.scene.outlook.simulator === outlook.simulator && known.scene.graph.numbers.size < MOST_KEPT) {
      known.scene.outlook = outlook;
      return known;
    }
    const scene = new Scene(outlook);
    return (this.known = { scene, solitude: isLively(outlook) ? new Solitude(scene) : undefined });
  }
}
