import { negatedIn } from '../../../logic/goals.js';
import { indicatorOf, type Literal } from '../../../logic/term.js';
import { Matcher } from '../../../planning/matcher.js';
import { atomHash, type Atom } from '../../../planning/state.js';
import type { Experience } from '../../../theory/laws/experience.js';
import type { Sort } from '../../../theory/laws/signature.js';
import type { Choice, Faculty, Outlook } from '../faculty.js';
import { everyAction } from '../stakes.js';
import { Poses } from './poses.js';
import { actionsOn, retraced, routesFrom, type Route } from './routes.js';

/** It tries each in every state. Worlds with more are for the planner, which grounds actions by their laws. */
const MOST_ACTIONS = 300;

const AIMS = {
  reward: { purpose: 'goal', reason: 'to reach the goal by what it has seen so far' },
  edge: { purpose: 'exploration', reason: 'to see what lies beyond the edge of its map' },
  pose: { purpose: 'exploration', reason: 'to stand where it has not stood in this episode' },
} as const;
type Aim = keyof typeof AIMS;

/** In a world that is only partly in sight, it goes for the goal if it knows a way, and else to where more can be seen. */
export class Scout implements Faculty {
  private readonly mostLinks = new Map<Sort, number>();
  private course?: { readonly aim: Aim; readonly actions: readonly Atom[] };
  /** What it has searched for in vain, since it last saw or learned something new. */
  private readonly hopeless = new Set<string>();

  begin(): void {
    this.course = undefined;
    this.hopeless.clear();
  }

  observe({ action }: Experience): void {
    const [planned, ...actions] = this.course?.actions ?? [];
    this.course = planned && atomHash(planned) === atomHash(action) ? { aim: this.course!.aim, actions } : undefined;
  }

  pursue(outlook: Outlook): Choice | undefined {
    return this.head(outlook, ['reward', 'edge']);
  }

  explore(outlook: Outlook): Choice | undefined {
    return this.head(outlook, ['pose']);
  }

  /** Keeps its course while that still leads where it should. The aims come in order of preference. */
  private head(outlook: Outlook, aims: readonly Aim[]): Choice | undefined {
    if (!outlook.signature.partial) return undefined;
    const poses = new Poses(outlook.simulator.model.laws, outlook.signature.perceived);
    if (poses.moving.length === 0) return undefined;
    const meets = this.testsFor(outlook, poses);
    if (this.course && !aims.includes(this.course.aim) && aims.includes('pose')) this.course = undefined;
    const kept = this.course && aims.includes(this.course.aim) && retraced(outlook, this.course.actions);
    if (!kept || !meets[this.course!.aim](kept)) {
      const wanted = aims.filter((aim) => aim !== 'reward' || mayPay(outlook, poses));
      const found = this.search(outlook, poses, wanted, meets);
      if (!found) return undefined;
      this.course = found;
    }
    const [action, ...plan] = this.course!.actions;
    return { action, plan, ...AIMS[this.course!.aim] };
  }

  private testsFor({ state, trail }: Outlook, poses: Poses): Record<Aim, (route: Route) => boolean> {
    const edge = poses.edgeOf(state, this.mostLinks);
    const taken = new Set(trail.states.map((each) => poses.of(each)));
    const isNew = (route: Route): boolean => !route.last!.stake.ends && !taken.has(poses.of(route.state));
    return {
      reward: (route) => route.last!.stake.attains,
      edge: (route) => isNew(route) && poses.entitiesIn(route.state).some((entity) => edge.has(entity)),
      pose: isNew,
    };
  }

  private search(
    outlook: Outlook,
    poses: Poses,
    aims: readonly Aim[],
    meets: Record<Aim, (route: Route) => boolean>,
  ): Scout['course'] {
    const actions = everyAction(outlook.choices, MOST_ACTIONS);
    const knowledge = knowledgeKey(outlook, poses, aims);
    if (!actions || this.hopeless.has(knowledge)) return undefined;
    const nearest = new Map<Aim, Route>();
    for (const route of routesFrom(outlook, actions, poses)) {
      for (const aim of aims) if (!nearest.has(aim) && meets[aim](route)) nearest.set(aim, route);
      if (nearest.has(aims[0])) break;
    }
    const aim = aims.find((each) => nearest.has(each));
    if (!aim) this.hopeless.add(knowledge);
    return aim && { aim, actions: actionsOn(nearest.get(aim)!) };
  }
}

/** False if no payoff can hold among the entities seen so far, whatever is done, which spares a search of everything. */
function mayPay({ goal, state, simulator: { model, language } }: Outlook, poses: Poses): boolean {
  const hasFixedPart = (body: readonly Literal[]): boolean => {
    const fixed = language
      .unfolded(body)
      .filter(
        (each) => !negatedIn(each) && language.stored.has(indicatorOf(each)) && !poses.changing.has(indicatorOf(each)),
      );
    return new Matcher(language, fixed).holds(state);
  };
  return goal.length > 0 || model.payoffs.some(({ reward, ends, body }) => (reward > 0 || ends) && hasFixedPart(body));
}

/** The same until a law changes or something comes into sight. */
function knowledgeKey({ state, simulator: { model } }: Outlook, poses: Poses, aims: readonly Aim[]): string {
  const counts = [...state.relations].flatMap(([predicate, { rows }]) =>
    poses.changing.has(predicate) ? [] : rows.length,
  );
  const laws = [...model.laws, ...model.payoffs].map(({ action, body }) => [action, body]);
  return JSON.stringify([aims, counts, laws]);
}
