// Scores a theory's laws in SWI-Prolog, on random steps in a fresh world.
import type { Action, Description, Fact, Observation, World } from '../../src/index.js';
import { Random } from '../../src/logic/random.js';
import { mean, sumBy } from '../../src/logic/sums.js';
import { isNear, likeness, NOTHING, type Leeway, type Step } from '../judge/likeness.js';
import { forecaster, type Forecast, type Moment } from '../judge/prolog.js';

/** The shares of next states that were predicted, for steps that changed something and for those that did not. */
export interface Shares {
  readonly changed: number;
  readonly unchanged: number;
}

export interface Marks extends Shares {
  /** The share of rewards that were predicted, among the steps that paid or those that did not, whichever is less. */
  readonly rewards: number;
  /** The first step whose next state was not predicted. */
  readonly mistake?: Step & Forecast;
}

export interface Examination extends Leeway {
  /** Of each share. Default 300. */
  readonly cases?: number;
  /** Actions that begin each episode and are not judged, since they show what nothing else could have told. */
  readonly probes?: (start: Observation) => Action[];
  /** Steps at the very start that are not judged, since the rules change after them. */
  readonly warmUp?: number;
  /** Whether its objects are the same in every episode. The theory must then know them, and is told no history. */
  readonly lasting?: boolean;
  /**
   * The probabilities below 1 with which a change comes. A step is then right if `outcome/4` gives it about one of
   * these or, where nothing changed, about the rest of one.
   */
  readonly chances?: readonly number[];
}

/** A world that knows its own laws may say how likely a step was, and that nothing seen so far could have told it. */
export interface Disclosure {
  readonly chance?: number;
  readonly unforeseeable?: boolean;
}

interface Case extends Step, Disclosure {
  readonly kind: keyof Shares;
  readonly paid: number;
}

const STEPS_PER_CASE = 20;
const LONGEST_EPISODE = 200;
const SEED = 900_001;
/** Two standard errors of a rate that was estimated from 25 tries. */
const CHANCE_TOLERANCE = 0.2;

export async function judge(theory: string, world: World, examination: Examination = {}): Promise<Shares> {
  const { changed, unchanged } = await examine(theory, world, examination);
  return { changed, unchanged };
}

export async function examine(theory: string, world: World, examination: Examination = {}): Promise<Marks> {
  const { chances, lasting, tolerance } = examination;
  const forecast = await forecaster(theory, { everyOutcome: chances !== undefined, forgetful: lasting });
  const description = await world.describe();
  const marked: (Case & Forecast & { isRight: boolean })[] = [];
  for await (const { moments, cases } of freshPlay(world, description, examination)) {
    for (const [i, said] of forecast(moments).entries()) {
      const step = cases[i];
      const stated = sumBy(said.outcomes.filter(likeness(description, examination, step)), (each) => each.probability);
      const possible = [1, ...(chances ?? []).map((chance) => (step.kind === 'changed' ? chance : 1 - chance))];
      const truths = step.chance === undefined ? possible : [step.chance];
      const isRight = stated > 0 && truths.some((chance) => isNear(stated, chance, CHANCE_TOLERANCE));
      marked.push({ ...step, ...said, isRight });
    }
  }
  const share = (all: readonly boolean[]): number => (all.length > 0 ? mean(all.map(Number)) : 1);
  const lawsOn = (wanted: keyof Shares): number =>
    share(marked.filter(({ kind }) => kind === wanted).map(({ isRight }) => isRight));
  // Where chance decides a step, it may decide its reward too, unless the world discloses its chances.
  const certain = marked.filter(({ outcomes, chance }) => outcomes.length <= 1 || chance !== undefined);
  const rewardsOn = (paying: boolean): number =>
    share(certain.filter(({ paid }) => !!paid === paying).map(({ paid, reward }) => isNear(paid, reward, tolerance)));
  return {
    changed: lawsOn('changed'),
    unchanged: lawsOn('unchanged'),
    rewards: Math.min(rewardsOn(true), rewardsOn(false)),
    mistake: marked.find(({ isRight }) => !isRight),
  };
}

/** Episodes of random play, until there are enough cases of both kinds or they prove rare. */
async function* freshPlay(
  world: World,
  description: Description,
  examination: Examination,
): AsyncGenerator<{ moments: Moment[]; cases: Case[] }> {
  const { cases: wanted = 300, probes, warmUp = 0 } = examination;
  const [random, found] = [new Random(SEED), { changed: 0, unchanged: 0 }];
  for (let steps = 0; steps < STEPS_PER_CASE * wanted && Math.min(found.changed, found.unchanged) < wanted;) {
    let seen: Observation & Disclosure = await world.reset(random.int(2 ** 30));
    const [moments, cases, probing] = [[] as Moment[], [] as Case[], probes?.(seen) ?? []];
    for (let { goal } = seen; !seen.terminated && !seen.truncated && moments.length < LONGEST_EPISODE; steps++) {
      const [action, before] = [probing[moments.length] ?? anyAction(description, seen, random), seen.facts];
      seen = await world.step(action);
      const step = { before, action, after: seen.facts };
      const kind = likeness(description, examination, step)(NOTHING) ? 'unchanged' : 'changed';
      const isFair = moments.length >= probing.length && steps >= warmUp && !seen.unforeseeable;
      const isAsked = isFair && found[kind]++ < wanted;
      moments.push({ facts: before, goal, action, isAsked });
      if (isAsked) cases.push({ ...step, kind, paid: seen.reward ?? 0, chance: seen.chance });
      goal = seen.goal ?? goal;
    }
    yield { moments, cases };
  }
}

export function anyAction({ actions, predicates }: Description, seen: Observation, random: Random): Action {
  if (seen.actions) return random.pick(seen.actions);
  const namesOf = (type: string): readonly Fact[number][] =>
    seen.objects?.[type] ?? [
      ...new Set(seen.facts.flatMap(([name, ...args]) => args.filter((_, i) => predicates[name][i] === type))),
    ];
  const isPossible = (name: string): boolean =>
    actions[name].every((type) => typeof type !== 'string' || namesOf(type).length > 0);
  const name = random.pick(Object.keys(actions).filter(isPossible));
  const args = actions[name].map((type) => {
    if (typeof type === 'string') return random.pick(namesOf(type));
    return 'number' in type ? random.between(...type.number) : type.vector.map((range) => random.between(...range));
  });
  return [name, ...args];
}
