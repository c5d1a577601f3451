// What a generated world may have. Each trait's laws take a condition on a thing `T`, and give one for the next trait.
import type { Fact } from '../../src/index.js';
import type { Random } from '../../src/logic/random.js';
import { all, computed, fact, holds, matched, not, pastOf, written } from './laws.js';
import type { Binding, Goal, Law, Moment, Pattern } from './laws.js';

/** A world in the making. */
export interface Draft {
  readonly predicates: Record<string, readonly string[]>;
  readonly laws: Law[];
  /** Those that are in force only early in the world's life, and only later. */
  readonly early: Law[];
  readonly late: Law[];
  /** Each gives facts for the start of an episode. Those of predicates that are not declared are never seen. */
  readonly starts: ((random: Random, things: readonly string[]) => Fact[])[];
  /** Where one holds, nothing seen so far tells what this step does. */
  readonly mysteries: Pick<Law, 'action' | 'body'>[];
  readonly traits: readonly string[];
}

type Trait = (draft: Draft, condition: Goal, random: Random) => Goal;

export const KINDS = ['oak', 'tin', 'wax'];
export const ROOMS = ['hall', 'yard'];
const DIRECTIONS = { north: [0, 1], east: [1, 0], south: [0, -1], west: [-1, 0] };
const CELLS = [0, 1, 2].flatMap((x) => [0, 1, 2].map((y) => [x, y]));
const THING = fact('thing', 'T', '_');

/** A property that some things have at the start. */
function flag(draft: Draft, name: string): Pattern {
  draft.predicates[name] = ['thing'];
  draft.starts.push((random, things) => things.filter(() => random.chance(0.4)).map((thing) => [name, thing]));
  return [name, 'T'];
}

/** A property that one action takes away, and that this law gives. */
export function raised(draft: Draft, name: string, law: Pick<Law, 'action' | 'body' | 'chance'>): Goal {
  const property = flag(draft, name);
  draft.laws.push(
    { ...law, body: [...law.body, not(fact(...property))], adds: [property] },
    { action: [`un${name}`, 'T'], body: [fact(...property)], deletes: [property] },
  );
  return fact(...property);
}

/** In Prolog and here: the action was done at `Then`, while the condition held. */
function attempt(action: Pattern, condition: Goal) {
  return {
    text: `did(Then, ${written(action)}), ${condition.text('Then')}`,
    isIn: (then: Moment['previous'], { T }: Binding): boolean =>
      !!then && matched(action, then.action, { T }).length > 0 && holds(condition, then, { T }),
  };
}

const process: Trait = (draft, condition, random) => {
  const phases = ['dawn', 'noon', 'dusk'].slice(0, 2 + random.int(2));
  draft.predicates.phase = ['#phase'];
  draft.starts.push((own) => [['phase', own.pick(phases)]]);
  phases.forEach((phase, i) => {
    const next = phases[(i + 1) % phases.length];
    draft.laws.push({ body: [fact('phase', phase)], deletes: [['phase', phase]], adds: [['phase', next]] });
  });
  return raised(draft, 'wet', { body: [THING, fact('phase', phases[0]), condition] });
};

const directions: Trait = (draft, condition) => {
  const cell = ['number', 'number'];
  Object.assign(draft.predicates, { place: ['thing', ...cell], floor: cell, mark: cell });
  draft.starts.push((random, things) => {
    const floor = random.shuffled(CELLS).slice(1);
    return [
      ...floor.map((at): Fact => ['floor', ...at]),
      ...floor.slice(0, 4).map((at): Fact => ['mark', ...at]),
      ...things.map((thing): Fact => ['place', thing, ...random.pick(floor)]),
    ];
  });
  for (const [name, [dx, dy]] of Object.entries(DIRECTIONS)) {
    const moved = computed(`X2 is X + ${dx}, Y2 is Y + ${dy}`, ({ X, Y }) => ({
      X2: Number(X) + dx,
      Y2: Number(Y) + dy,
    }));
    draft.laws.push({
      action: [name, 'T'],
      body: [condition, fact('place', 'T', 'X', 'Y'), moved, fact('floor', 'X2', 'Y2')],
      deletes: [['place', 'T', 'X', 'Y']],
      adds: [['place', 'T', 'X2', 'Y2']],
    });
  }
  return all(fact('place', 'T', 'Across', 'Up'), fact('mark', 'Across', 'Up'));
};

const making: Trait = (draft, condition) => {
  const newName = computed('New = new', ({ T }, moment) => ({ New: `k${pastOf(moment).length}${String(T)}` }));
  const token: Pattern = ['token', 'Token', 'T'];
  draft.predicates.token = ['token', 'thing'];
  draft.starts.push((random, things) =>
    things.filter(() => random.chance(0.4)).map((each) => ['token', `k${each}`, each]),
  );
  draft.laws.push(
    { action: ['mint', 'T'], body: [condition, not(fact('token', '_', 'T')), newName], adds: [['token', 'New', 'T']] },
    { action: ['spend', 'T'], body: [fact(...token)], deletes: [token] },
  );
  return raised(draft, 'paid', { action: ['spend', 'T'], body: [fact(...token)] });
};

const delay: Trait = (draft, condition, random) => {
  const [steps, winding] = [1 + random.int(3), attempt(['wind', 'T'], condition)];
  const wasWound = computed(`now(Now), Then is Now - ${steps}, ${winding.text}`, (binding, moment) =>
    winding.isIn(pastOf(moment)[steps - 1], binding),
  );
  draft.laws.push({ action: ['wind', 'T'], body: [] });
  return raised(draft, 'rung', { body: [THING, wasWound] });
};

const timer: Trait = (draft, condition, random) => {
  const [steps, lit] = [2 + random.int(3), flag(draft, 'lit')];
  const hasBurnt = computed(
    `now(Now), forall(between(1, ${steps}, Ago), (Then is Now - Ago, seen(Then, lit(T))))`,
    (binding, moment) =>
      pastOf(moment)
        .slice(0, steps)
        .filter((then) => holds(fact(...lit), then, binding)).length === steps,
  );
  const wasAway = computed('', (_, moment) =>
    pastOf(moment)
      .slice(0, steps)
      .some(({ action }) => action[0] === 'go'),
  );
  draft.laws.push(
    { action: ['light', 'T'], body: [condition, not(fact(...lit))], adds: [lit] },
    { body: [fact(...lit), hasBurnt], deletes: [lit] },
  );
  draft.mysteries.push({ body: [fact(...lit), wasAway] });
  return fact(...lit);
};

const counter: Trait = (draft, condition, random) => {
  const [every, action] = [2 + random.int(2), ['crank', 'T'] as const];
  const cranking = attempt(action, condition);
  const isDue = computed(
    `aggregate_all(count, (${cranking.text}), Count), Count mod ${every} =:= ${every - 1}`,
    (binding, moment) => pastOf(moment).filter((then) => cranking.isIn(then, binding)).length % every === every - 1,
  );
  // The condition comes last, so that it leaves no variable bound for the count.
  return raised(draft, 'cranked', { action, body: [isDue, condition] });
};

const hidden: Trait = (draft, condition) => {
  const [open, action] = [flag(draft, 'ajar'), ['pull', 'T'] as const];
  const isLoose = computed(
    'once((did(Then, pull(T)), Next is Then + 1, (seen(Then, ajar(T)) -> \\+ seen(Next, ajar(T)) ; seen(Next, ajar(T)))))',
    (binding, moment) => holds(fact('loose', 'T'), moment, binding),
  );
  const isUntried = computed('', (binding, moment) =>
    pastOf(moment).every((then) => !attempt(action, condition).isIn(then, binding)),
  );
  draft.starts.push((random, things) => things.filter(() => random.chance(0.6)).map((thing) => ['loose', thing]));
  draft.laws.push(
    { action, body: [condition, isLoose, not(fact(...open))], adds: [open] },
    { action, body: [condition, isLoose, fact(...open)], deletes: [open] },
  );
  draft.mysteries.push({ action, body: [condition, isUntried] });
  return fact(...open);
};

/** Levels stay within a fifth of a stroke of its multiples, and thresholds lie halfway, so that noise decides nothing. */
const numbers: Trait = (draft, condition, random) => {
  const stroke = (70 + random.int(200)) / 100;
  const above = (variable: string, strokes: number): Goal => {
    const threshold = Number((strokes * stroke).toFixed(3));
    return computed(`${variable} > ${threshold}`, (binding) => Number(binding[variable]) > threshold);
  };
  const shift = (by: number, limit: Goal): Pick<Law, 'body' | 'adds' | 'deletes'> => ({
    body: [fact('level', 'T', 'Old'), limit, computed(`New is Old + ${by}`, ({ Old }) => ({ New: Number(Old) + by }))],
    deletes: [['level', 'T', 'Old']],
    adds: [['level', 'T', 'New']],
  });
  draft.predicates.level = ['thing', 'number'];
  draft.starts.push((own, things) =>
    things.map((thing) => ['level', thing, (own.int(5) + own.between(-0.2, 0.2)) * stroke]),
  );
  draft.laws.push(
    {
      action: ['pump', 'T'],
      chance: draft.traits.includes('chance') ? 0.7 : undefined,
      ...shift(stroke, all(condition, not(above('Old', 3.5)))),
    },
    { action: ['drain', 'T'], ...shift(-stroke, above('Old', 0.5)) },
  );
  return all(fact('level', 'T', 'Level'), above('Level', 1.5));
};

const chance: Trait = (draft, condition, random) =>
  raised(
    draft,
    'struck',
    random.chance(0.5)
      ? { action: ['strike', 'T'], body: [condition], chance: random.pick([0.6, 0.75]) }
      : { body: [THING, condition], chance: random.pick([0.25, 0.4]) },
  );

const rewards: Trait = (draft, condition, random) => {
  const fatal = fact('thing', 'T', random.pick(KINDS));
  draft.laws.push(
    { action: ['sell', 'T'], body: [condition], reward: 1 + random.int(3) },
    { action: ['sell', 'T'], body: [not(condition), fatal], reward: -5, ends: true },
  );
  return condition;
};

const change: Trait = (draft, condition) => {
  const tuned = raised({ ...draft, laws: draft.late }, 'tuned', { action: ['tune', 'T'], body: [condition] });
  draft.early.push({ ...draft.late[0], body: [not(condition), not(tuned)] }, draft.late[1]);
  return tuned;
};

/** No law moves these. They are drawn as each observation is made. */
const irrelevant: Trait = (draft, condition, random) => {
  Object.assign(draft.predicates, random.pick([{ gauge: ['number'] }, { cat_on: ['#mat'] }, { flicker: ['thing'] }]));
  return condition;
};

/** Only what is in the agent's room is seen. A sign in the first room tells which kind of thing answers a knock. */
const partial: Trait = (draft, condition) => {
  const isSigned = computed('once(seen(_, sign(_, Kind))), thing(T, Kind)', (binding, moment) =>
    holds(all(fact('sign', '_', 'Kind'), fact('thing', 'T', 'Kind')), moment, binding),
  );
  Object.assign(draft.predicates, { room: ['room'], here: ['room'], in: ['thing', 'room'], sign: ['sign', '#kind'] });
  draft.starts.push((random, things) => [
    ...ROOMS.map((room): Fact => ['room', room]),
    ...things.map((thing, i): Fact => ['in', thing, ROOMS[i % 2]]),
    ['here', ROOMS[0]],
    ['sign', `s${things[0]}`, random.pick(KINDS)],
  ]);
  draft.laws.push({
    action: ['go', 'Room'],
    body: [fact('here', 'Left'), not(fact('here', 'Room'))],
    deletes: [['here', 'Left']],
    adds: [['here', 'Room']],
  });
  return raised(draft, 'answered', { action: ['knock', 'T'], body: [condition, isSigned] });
};

export const TRAITS = {
  process,
  directions,
  making,
  delay,
  timer,
  counter,
  hidden,
  numbers,
  chance,
  rewards,
  change,
  irrelevant,
  partial,
};
export type TraitName = keyof typeof TRAITS;
export const TRAIT_NAMES = Object.keys(TRAITS) as TraitName[];
