// Random worlds in which several traits meet: what one trait's laws bring about is a condition of the next one's.
import type { Action, Description, Fact, Observation } from '../../src/index.js';
import { Random } from '../../src/logic/random.js';
import type { Disclosure, Examination } from '../insight/judge.js';
import { freshNames, type SymbolicWorld } from '../insight/worlds/design.js';
import { applied } from '../judge/likeness.js';
import { all, fact, filled, matched, not, theoryOf, type Binding, type Goal, type Law, type Moment } from './laws.js';
import { KINDS, raised, ROOMS, TRAIT_NAMES, TRAITS, type Draft, type TraitName } from './traits.js';

export interface Mixture {
  readonly traits: readonly TraitName[];
  /** In force once the rules have changed, if they do. */
  readonly laws: readonly Law[];
  /** Those laws, as a theory.pl that is right. */
  readonly truth: string;
  readonly examination: Examination;
  /** For a judge it has more things, its rules have changed already, and it discloses how likely each step was. */
  open(purpose: 'learning' | 'judging'): SymbolicWorld;
}

const THINGS = { learning: 4, judging: 5 };
const EPISODE_STEPS = 30;
/** Before any run could have converged. */
const CHANGE_STEP = 60;
const [NOISE, TOLERANCE] = [0.02, 0.1];
const DISTRACTIONS = ['gauge', 'cat_on', 'flicker'];

/** With two to four traits, unless they are given. */
export function mixture(seed: number, wanted?: readonly TraitName[]): Mixture {
  const random = new Random(seed);
  const traits = wanted ?? random.shuffled(TRAIT_NAMES).slice(0, 2 + random.int(3));
  const draft = drafted(random, traits);
  const laws = [...draft.laws, ...draft.late].filter(({ adds, deletes, reward }) => adds ?? deletes ?? reward);
  return {
    traits,
    laws,
    truth: theoryOf(draft.predicates, laws),
    examination: {
      cases: 500,
      tolerance: TOLERANCE,
      chances: traits.includes('chance') ? [] : undefined,
      isIrrelevant: ([name]) => DISTRACTIONS.includes(name),
    },
    open: (purpose) => worldOf(`mixture_${seed}`, draft, purpose),
  };
}

function drafted(random: Random, traits: readonly TraitName[]): Draft {
  const predicates = { thing: ['thing', '#kind'] };
  const draft: Draft = { predicates, laws: [], early: [], late: [], starts: [], mysteries: [], traits };
  draft.starts.push((own, things) => things.map((thing) => ['thing', thing, own.pick(KINDS)]));
  const varied = (goal: Goal): Goal =>
    all(
      random.chance(0.3) ? not(goal) : goal,
      ...(random.chance(0.3) ? [not(fact('thing', 'T', random.pick(KINDS)))] : []),
    );
  const first = raised(draft, 'set', { action: ['ready', 'T'], body: [] });
  const last = traits.reduce((condition, name) => TRAITS[name](draft, varied(condition), random), first);
  raised(draft, 'done', { action: ['finish', 'T'], body: [varied(last)] });
  return draft;
}

function described(name: string, { predicates, laws, late, traits }: Draft): Description {
  const actions = [...laws, ...late].flatMap(({ action }) => (action ? [action] : []));
  return {
    protocol: 1,
    name,
    predicates,
    actions: Object.fromEntries(
      actions.map(([action, ...variables]) => [action, variables.map((each) => (each === 'Room' ? 'room' : 'thing'))]),
    ),
    ...(traits.includes('partial') && { partial: true }),
  };
}

export function worldOf(name: string, draft: Draft, purpose: keyof typeof THINGS): SymbolicWorld {
  let [age, steps] = [purpose === 'judging' ? CHANGE_STEP : 0, 0];
  let [moment, random, gauge] = [{ facts: [] } as Moment, new Random(0), 0];
  const observed = (): Fact[] => {
    const things = moment.facts.filter(([each]) => each === 'thing').map(([, thing]) => thing);
    const distractions: Fact[] = [
      ['gauge', Number((gauge += random.noise(1)).toFixed(3))],
      ['cat_on', `mat${random.int(4)}`],
      ...things.filter(() => random.chance(0.5)).map((thing): Fact => ['flicker', thing]),
    ];
    const read = (each: Fact): Fact =>
      each[0] === 'level'
        ? ['level', each[1], Number((Number(each[2]) + random.between(-NOISE, NOISE)).toFixed(3))]
        : each;
    const unseen = outOfSight(moment);
    return [...moment.facts.map(read), ...distractions]
      .filter((each) => each[0] in draft.predicates && !each.some((value) => unseen.has(value)))
      .sort((a, b) => (String(a) < String(b) ? -1 : 1));
  };
  return {
    describe: () => described(name, draft),
    reset(seed) {
      random = new Random(seed);
      const things = freshNames(random, 't', THINGS[purpose]);
      [moment, steps, gauge] = [{ facts: draft.starts.flatMap((start) => start(random, things)) }, 0, 0];
      return { facts: observed() };
    },
    step(action) {
      const laws = [...draft.laws, ...(age++ < CHANGE_STEP ? draft.early : draft.late)];
      const unforeseeable = draft.mysteries.some((mystery) => matches(mystery, moment, action).length > 0);
      const { next, chance, ...paid } = stepped(laws, moment, action, random);
      moment = next;
      const reply: Observation & Disclosure = { facts: observed(), ...paid, truncated: ++steps >= EPISODE_STEPS };
      return purpose === 'judging' ? { ...reply, chance, unforeseeable } : reply;
    },
  };
}

function outOfSight({ facts }: Moment): Set<Fact[number]> {
  const here = facts.find(([name]) => name === 'here')?.[1];
  const isElsewhere = ([name, , room]: Fact): boolean =>
    (name === 'in' && room !== here) || (name === 'sign' && here !== ROOMS[0]);
  return new Set(facts.filter(isElsewhere).map(([, thing]) => thing));
}

function matches({ action: pattern, body }: Pick<Law, 'action' | 'body'>, moment: Moment, action: Action): Binding[] {
  return (pattern ? matched(pattern, action, {}) : [{}]).flatMap((binding) => all(...body).solve(moment, binding));
}

/** Every law reads the moment before the step. The chance is that of the draws whose results are in sight. */
function stepped(
  laws: readonly Law[],
  moment: Moment,
  action: Action,
  random: Random,
): { next: Moment; chance: number; reward: number; terminated: boolean } {
  const draws = laws.flatMap((law) =>
    matches(law, moment, action).map((binding) => ({ law, binding, happens: random.chance(law.chance ?? 1) })),
  );
  const fired = draws.filter(({ happens }) => happens);
  const effects = (kind: 'adds' | 'deletes'): Fact[] =>
    fired.flatMap(({ law, binding }) => (law[kind] ?? []).map((pattern) => filled(pattern, binding)));
  const facts = applied(moment.facts, { probability: 1, added: effects('adds'), deleted: effects('deletes') });
  const next = { facts, previous: { ...moment, action } };
  const unseen = new Set([...outOfSight(moment), ...outOfSight(next)]);
  return {
    next,
    chance: draws
      .filter(({ binding }) => !unseen.has(binding.T))
      .reduce((product, { law: { chance = 1 }, happens }) => product * (happens ? chance : 1 - chance), 1),
    reward: fired.find(({ law }) => law.reward)?.law.reward ?? 0,
    terminated: fired.some(({ law }) => law.ends),
  };
}
