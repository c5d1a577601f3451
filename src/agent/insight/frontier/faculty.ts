import { memo } from '../../../logic/collections.js';
import { negatedIn } from '../../../logic/goals.js';
import { indicatorOf, type Literal } from '../../../logic/term.js';
import { Matcher } from '../../../planning/matcher.js';
import { Simulator } from '../../../planning/simulator.js';
import { atomHash, type Atom, type State } from '../../../planning/state.js';
import type { Experience } from '../../../theory/laws/experience.js';
import { isEntity, type Sort } from '../../../theory/laws/signature.js';
import type { Choice, Faculty, Outlook } from '../faculty.js';
import { everyAction } from '../actions.js';
import { Poses } from './poses.js';
import { actionsOn, retraced, routesFrom, type Route } from './routes.js';
import { surroundingsOf } from './surroundings.js';

/** It tries each in every state. Worlds with more are for the planner, which grounds actions by their laws. */
const MOST_ACTIONS = 300;

const AIMS = {
  reward: { purpose: 'goal', reason: 'to reach the goal by what it has seen so far' },
  edge: { purpose: 'exploration', reason: 'to see what lies beyond the edge of its map' },
  trial: { purpose: 'experiment', reason: 'to try an action in new surroundings, since it knows no way on' },
  pose: { purpose: 'exploration', reason: 'to stand where it has not stood in this episode' },
} as const;
type Aim = keyof typeof AIMS;

/** For each aim, the actions that meet it at the end of a route. Nothing, if it is not met there. */
type Finishes = Record<Aim, (route: Route) => readonly Atom[] | undefined>;

interface Course {
  readonly aim: Aim;
  readonly way: readonly Atom[];
}

/**
 * In a world that is only partly in sight, it goes for the goal if it knows a way, else to where more can be seen, and
 * else to try what its laws may have missed.
 */
export class FrontierFaculty implements Faculty {
  private readonly mostLinks = new Map<Sort, number>();
  /** Actions that have been tried, each with its surroundings. */
  private readonly tried = new Set<number>();
  /** What it has searched for in vain in this episode. */
  private readonly hopeless = new Set<string>();
  private course?: Course;

  constructor(private readonly plays: boolean) {}

  begin(): void {
    this.course = undefined;
    this.hopeless.clear();
  }

  observe({ before, action }: Experience, outlook: Outlook): void {
    const [planned, ...way] = this.course?.way ?? [];
    this.course = planned && atomHash(planned) === atomHash(action) ? { aim: this.course!.aim, way } : undefined;
    const poses = !this.plays && posesIn(outlook);
    if (poses) this.tried.add(surroundingsOf(before, poses, outlook.signature.perceived) + atomHash(action));
  }

  pursue(outlook: Outlook): Choice | undefined {
    return this.head(outlook, this.plays ? ['reward', 'edge'] : ['reward', 'edge', 'trial']);
  }

  explore(outlook: Outlook): Choice | undefined {
    return this.head(outlook, ['pose']);
  }

  /** Keeps its course while that still leads where it should. The aims come in order of preference. */
  private head(whole: Outlook, aims: readonly Aim[]): Choice | undefined {
    const outlook = { ...whole, simulator: steadied(whole.simulator) };
    const poses = posesIn(outlook);
    const actions = poses && everyAction(outlook.choices, MOST_ACTIONS);
    if (!actions) return undefined;
    const finishes = this.finishesFor(outlook, poses, actions);
    const follow = ({ aim, way }: Course): Choice | undefined => {
      const route = aims.includes(aim) ? retraced(outlook, way) : undefined;
      const finish = route && finishes[aim](route);
      const [action, ...plan] = finish ? [...way, ...finish] : [];
      if (action) this.course = { aim, way };
      return action && { action, plan, ...AIMS[aim] };
    };
    const kept = this.course && follow(this.course);
    if (kept) return kept;
    const found = this.search(outlook, poses, actions, aims, finishes);
    if (found) this.course = found;
    // A way that needs luck is not the likeliest, so it is searched for again at each step.
    return (
      found && (follow(found) ?? (found.way.length > 0 ? { action: found.way[0], ...AIMS[found.aim] } : undefined))
    );
  }

  private finishesFor(
    { state, trail, simulator, signature, offered }: Outlook,
    poses: Poses,
    actions: readonly Atom[],
  ): Finishes {
    const edge = poses.edgeOf(state, this.mostLinks);
    const taken = new Set(trail.states.map((each) => poses.of(each)));
    const isNew = (route: Route): boolean => !route.last?.payoff.ends && !taken.has(poses.of(route.state));
    // An action that names things has those for its surroundings, and the experimenter varies them.
    const nameless = actions.filter(({ predicate }) => !signature.actions.get(predicate)!.some(isEntity));
    const untried = (there: State): Atom[] | undefined => {
      const surroundings = surroundingsOf(there, poses, signature.perceived);
      const action = nameless.find(
        (each) => !this.tried.has(surroundings + atomHash(each)) && simulator.firings(there, each).length === 0,
      );
      return action && [action];
    };
    return {
      reward: ({ last }) => (last?.payoff.attains ? [] : undefined),
      edge: (route) => (isNew(route) && poses.entitiesIn(route.state).some((each) => edge.has(each)) ? [] : undefined),
      // An action that is not on offer is known to do nothing.
      trial: (route) => (offered || route.last?.payoff.ends ? undefined : untried(route.state)),
      pose: (route) => (isNew(route) ? [] : undefined),
    };
  }

  private search(
    outlook: Outlook,
    poses: Poses,
    actions: readonly Atom[],
    wanted: readonly Aim[],
    finishes: Finishes,
  ): Course | undefined {
    const aims = wanted.filter((aim) => aim !== 'reward' || mayPay(outlook, poses));
    const knowledge = knowledgeKey(outlook, poses);
    const open = aims.filter((aim) => !this.hopeless.has(aim + knowledge));
    const nearest = new Map<Aim, Route>();
    for (const route of open.length > 0 ? routesFrom(outlook, actions, poses) : []) {
      for (const aim of open) if (!nearest.has(aim) && finishes[aim](route)) nearest.set(aim, route);
      if (nearest.has(open[0])) break;
    }
    for (const aim of open) {
      if (nearest.has(aim)) return { aim, way: actionsOn(nearest.get(aim)!) };
      this.hopeless.add(aim + knowledge);
    }
    return undefined;
  }
}

const STEADY = new WeakMap<Simulator, Simulator>();

/** Things that stray by chance are taken to stay, since a route is checked at each step. */
function steadied(simulator: Simulator): Simulator {
  const { model, language } = simulator;
  const laws = model.laws.filter(({ chance }) => !chance?.each && !chance?.one);
  return laws.length === model.laws.length
    ? simulator
    : memo(STEADY, simulator, () => new Simulator({ ...model, laws }, language));
}

/** Nothing, where all is in sight or nothing is known to move. */
function posesIn({ signature, simulator }: Outlook): Poses | undefined {
  const poses = signature.partial ? new Poses(simulator.model.laws, signature.perceived) : undefined;
  return poses?.moving.length ? poses : undefined;
}

/** False if no payoff can hold among the entities seen so far, whatever is done, which spares a search of everything. */
function mayPay({ goal, state, simulator: { model, language } }: Outlook, poses: Poses): boolean {
  const isFixed = (each: Literal): boolean =>
    !negatedIn(each) && language.stored.has(indicatorOf(each)) && !poses.changing.has(indicatorOf(each));
  const mayHold = (body: readonly Literal[]): boolean =>
    new Matcher(language, language.unfolded(body).filter(isFixed)).holds(state);
  return goal.length > 0 || model.payoffs.some(({ reward, ends, body }) => (reward > 0 || ends) && mayHold(body));
}

/** The same until a law changes or something comes into sight. */
function knowledgeKey({ state, simulator: { model } }: Outlook, poses: Poses): string {
  const counts = [...state.relations].flatMap(([predicate, { rows }]) =>
    poses.changing.has(predicate) ? [] : rows.length,
  );
  return JSON.stringify([counts, [...model.laws, ...model.payoffs].map(({ action, body }) => [action, body])]);
}
