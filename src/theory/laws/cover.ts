// Explains an action's changes one law at a time: name a change, join the effects that always come with it, find a body.
import {
  bitsWhere,
  difference,
  holds,
  intersection,
  membersOf,
  within,
  type Bits,
  union,
} from '../../logic/bit-set.js';
import { literalBits, NEGATION_BITS } from '../../logic/bits.js';
import { Budget } from '../../logic/budget.js';
import { addNew, cheapest, distinctBy, grouped, memo, spread } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import { PROCESS } from '../../planning/model.js';
import { CHANGE_BITS, type Prices } from '../priors.js';
import { isShift } from '../quantities/shifts.js';
import { conditionFor } from './account.js';
import { type Change, kindOf } from './changes.js';
import { countOf } from './conditions.js';
import { changesMadeBy, doubtIn, type Draft, effectBits, madeIn } from './draft.js';
import { drawBits } from './draws.js';
import type { Effect, Step } from './effect.js';
import { apportioned, type Luck, luckIn, withoutRepeats } from './overlaps.js';
import { irregularBits } from './prices.js';
import { bitsOf, needsOf, type Probe } from './reference.js';
import type { Scope } from './scope.js';

const MOST_LAWS = 24;
/** Tests weighed for one cover, about a tenth of a second. What is left then stays unexplained. */
const MOST_WORK = 600_000;
/** A map has many tests and many laws, so there it gets that much for every so many steps. */
const STEPS_PER_WORK = 150;
/** The solutions of a body multiply with each set that its effects range over. */
const MOST_SETS = 2;
/** Changes that no law was worth, after which the rest are taken for noise too. */
const MOST_FAILURES = 12;
/** The names of a change that get a search for a body. */
const RIVAL_EFFECTS = 3;
/** The changes among which the one to begin a kind with is chosen. */
const RIVAL_SEEDS = 6;
/** A name that is never wrong in fewer cases may be so by luck. */
const LEAST_SURE = 4;

export interface Cover {
  readonly prices: Prices;
  readonly drafts: readonly Draft[];
  readonly unexplained: readonly Change[];
  readonly errorBits: number;
  readonly bits: number;
  /** Whether the limit on laws or on work ended the search. */
  readonly isCut: boolean;
}

/**
 * `outcomes` makes a law of each way that the action can turn out, as chance needs. `strands` makes one of each thing
 * that it does on its own, as a world needs in which much goes on at once.
 */
export type Grouping = 'outcomes' | 'strands';

export interface Task {
  readonly prices: Prices;
  readonly grouping: Grouping;
  /** It gives up past so many bits. */
  readonly bound?: number;
  /** Values that changed by no formula. With these, it only asks when they change. */
  readonly blurs?: ReadonlySet<Change>;
  /** Whether the values of new things are taken to be drawn. */
  readonly draws?: boolean;
}

/** A sure law may have been stretched to take in what a chance explains for a few bits. So it looks again, knowing the chances. */
export function cover(scopes: readonly Scope[], task: Task): Cover {
  const { lucky, ...first } = greedyCover(scopes, task, new Map());
  if (lucky.size === 0) return first;
  return cheapest([first, greedyCover(scopes, { ...task, bound: first.bits }, lucky)], ({ bits }) => bits);
}

function greedyCover(
  scopes: readonly Scope[],
  { prices, grouping, bound = Infinity, blurs, draws }: Task,
  lucky: Luck,
): Cover & { lucky: Luck } {
  const budget = new Budget(
    MOST_WORK * (scopes[0].table.hasMap ? Math.max(1, scopes[0].steps.length / STEPS_PER_WORK) : 1),
  );
  const stepOf = new Map(scopes[0].steps.flatMap((step) => [...step.changes.values()].map((change) => [change, step])));
  const open = new Set(commonestFirst(stepOf).filter((change) => blurs?.has(change) ?? true));
  const hopeless = new Set<Change>();
  const drafts: Draft[] = [];
  const [familiar, seeded] = [new Set<Probe>(), new Set<string>()];
  for (let failures = 0; drafts.length < MOST_LAWS && failures < MOST_FAILURES && !budget.exhausted;) {
    const left = [...open].filter((change) => !hopeless.has(change));
    // What goes may go because it moves, so a fact's going leads no law while its like have yet to be explained.
    const coming = new Set(left.flatMap(({ added, atom }) => (added && scopes[0].table.hasMap ? atom.predicate : [])));
    const mayLead = ({ added, atom }: Change): boolean => added || !coming.has(atom.predicate);
    const first = left.find(mayLead);
    const isNewKind = first && prices.isChancy && addNew(seeded, kindOf(first));
    const seed = isNewKind
      ? surest(
          left.filter((change) => kindOf(change) === kindOf(first)),
          stepOf,
          { scopes, open, budget, blurs, draws, lucky },
        )
      : first;
    if (!seed || sumBy(drafts, ({ bits }) => bits) > bound) break;
    const step = stepOf.get(seed)!;
    const changes = [...step.changes.values()].filter((change) => open.has(change) && !hopeless.has(change));
    const { draft, change, rare } = nextLaw(step, changes, {
      scopes,
      open,
      drafts,
      familiar,
      prices,
      grouping,
      budget,
      blurs,
      draws,
      lucky,
      mayLead,
    });
    for (const each of rare) hopeless.add(each);
    if (draft) {
      drafts.push(draft);
      for (const made of changesMadeBy(draft)) open.delete(made);
      for (const probe of draft.condition.tests.flatMap((test) => test.probe.needs)) familiar.add(probe);
    } else if (change) {
      hopeless.add(change);
      failures += 1 / changes.length;
    }
  }
  scopes[0].inquiry.effort?.spend(budget.spent);
  const kept = apportioned(withoutRepeats(drafts, prices), prices);
  const doubt = sumBy(kept, (draft) => doubtIn(draft, prices) + drawBits(draft));
  const errorBits = doubt + (doubt > 0 ? (prices.surcharge ?? 0) : 0) + unexplainedBits([...open], prices);
  return {
    prices,
    drafts: kept,
    unexplained: [...open],
    isCut: [...open].some((change) => !hopeless.has(change)) && (drafts.length >= MOST_LAWS || budget.exhausted),
    lucky: luckIn(drafts, prices),
    errorBits,
    bits: kept.reduce((sum, { bits }) => sum + bits, errorBits),
  };
}

/** A chance would take in the changes that a law could name for sure, so one of those goes first, if it meets one. */
function surest(changes: readonly Change[], stepOf: ReadonlyMap<Change, Step>, work: NamingWork): Change {
  const worths = new Map<Effect, Pick<Naming, 'served' | 'worth'>>();
  const sureCasesOf = (change: Change): number =>
    Math.max(
      0,
      ...namingsOf(stepOf.get(change)!, change, work, worths).map(({ effect, served }) =>
        countOf(effect.wrong) === 0 ? countOf(served) : 0,
      ),
    );
  return (
    [changes[0], ...spread(changes, RIVAL_SEEDS)].find((change) => sureCasesOf(change) >= LEAST_SURE) ?? changes[0]
  );
}

/** By how often a change of that predicate touches the same arguments of the action, so that noise comes last. */
function commonestFirst(stepOf: ReadonlyMap<Change, Step>): Change[] {
  const kinds = grouped(stepOf.keys(), (change) => {
    const { added, atom } = change;
    const { row } = stepOf.get(change)!.showing.experience.action;
    return `${added}${atom.predicate}${atom.row.map((symbol) => row.indexOf(symbol)).join()}`;
  });
  return [...kinds.values()].sort((a, b) => b.length - a.length).flat();
}

interface Work extends Task {
  readonly lucky: Luck;
  readonly scopes: readonly Scope[];
  readonly open: ReadonlySet<Change>;
  /** The laws so far. */
  readonly drafts: readonly Draft[];
  readonly familiar: ReadonlySet<Probe>;
  readonly mayLead: (change: Change) => boolean;
  readonly budget: Budget;
}

type NamingWork = Pick<Work, 'scopes' | 'open' | 'budget' | 'blurs' | 'draws' | 'lucky'>;

interface Naming {
  readonly scope: Scope;
  readonly index: number;
  readonly effect: Effect;
  readonly served: Bits;
  readonly worth: number;
}

/** In an outcome the rarest change leads, since the commoner ones come with it. In a strand, the one that is best named. */
function nextLaw(
  step: Step,
  changes: readonly Change[],
  work: Work,
): { draft?: Draft; change?: Change; rare: Change[] } {
  const reach = ([best]: readonly Naming[]): number =>
    best ? new Set(membersOf(best.served).map((i) => best.scope.steps[i])).size : 0;
  const worths = new Map<Effect, Pick<Naming, 'served' | 'worth'>>();
  const named = new Map(changes.map((change) => [change, namingsOf(step, change, work, worths)]));
  const rare = changes.filter((change) => reach(named.get(change)!) < work.prices.leastCases);
  for (const change of rare) named.delete(change);
  const leaders = [...named].filter(([change]) => work.mayLead(change));
  if (leaders.length === 0) return { rare };
  const lead = (namings: readonly Naming[]): number =>
    work.grouping === 'outcomes' ? -reach(namings) : (namings[0]?.worth ?? -Infinity);
  const [change, namings] = leaders.reduce((a, b) => (lead(b[1]) > lead(a[1]) ? b : a));
  const rivals = work.scopes.flatMap((scope) =>
    distinctBy(
      namings.filter((naming) => naming.scope === scope),
      ({ effect }) => effect,
    ).slice(0, RIVAL_EFFECTS),
  );
  const stake = unexplainedBits([...work.open], work.prices);
  const offers: Offer[] = [];
  for (const naming of rivals) {
    const effects = withCompanions(naming, [...named.values()], work);
    const gainIn = (cases: Bits): number => worthOf(madeIn(effects, cases), work);
    const hope = { gain: gainIn(naming.served), bits: effectBits(effects), doubt: 0 };
    if (offers.length > 0 && bestOf([...offers, hope]) !== hope) continue;
    const explained = new Set(madeIn(effects, naming.served));
    const left = [...work.open].filter((each) => !explained.has(each));
    const saving = stake - unexplainedBits(left, work.prices);
    const draft = draftFor(naming, effects, work, saving / countOf(naming.served));
    if (draft && gainIn(draft.right) > 0 && countOf(draft.right) >= work.prices.leastCases)
      offers.push({ draft, gain: gainIn(draft.right), bits: draft.bits, doubt: doubtIn(draft, work.prices) });
  }
  return { draft: offers.length > 0 ? bestOf(offers).draft : undefined, change, rare };
}

/** What a law explains, what it costs to state, and what it leaves to chance. */
interface Offer {
  readonly draft?: Draft;
  readonly gain: number;
  readonly bits: number;
  readonly doubt: number;
}

/** A chance takes in every change of its kind, so a narrower law goes first if it costs less than it spares the chance. */
function bestOf(offers: readonly Offer[]): Offer {
  const widest = cheapest(offers, ({ gain, bits, doubt }) => bits + doubt - gain);
  const saving = ({ gain, bits, doubt }: Offer): number => (widest.doubt * gain) / widest.gain - bits - doubt;
  const narrower = cheapest(offers, (offer) => -saving(offer));
  return saving(narrower) > 0 ? narrower : widest;
}

/** Of explaining those of the changes that are still open. */
function worthOf(changes: readonly Change[], { lucky, open }: Pick<Work, 'lucky'> & Partial<Work>): number {
  return sumBy(changes, (change) => (open?.has(change) === false ? 0 : (lucky.get(change) ?? CHANGE_BITS)));
}

/** Many changes of one step have the same names, whose `worths` are kept. */
function namingsOf(
  step: Step,
  change: Change,
  work: NamingWork,
  worths: Map<Effect, Pick<Naming, 'served' | 'worth'>>,
): Naming[] {
  const { scopes, open, budget, blurs, draws } = work;
  const measured = (effect: Effect, scope: Scope): Pick<Naming, 'served' | 'worth'> => {
    budget.spend(Math.min(scope.steps.length, scopes[0].steps.length));
    const served = scope.servedBy(effect, open);
    return { served, worth: worthOf(madeIn([effect], served), work) - effect.bits - bitsOf(scope.range?.needs ?? []) };
  };
  return scopes
    .flatMap((scope) =>
      scope.casesFor(step, change).flatMap((index) =>
        scope.effectsFor(change, index, blurs !== undefined, draws).flatMap((effect) => {
          const { served, worth } = memo(worths, effect, () => measured(effect, scope));
          return holds(served, index) ? [{ scope, index, effect, served, worth }] : [];
        }),
      ),
    )
    .sort((a, b) => b.worth - a.worth);
}

/** For each other change of the step, an effect that holds wherever the leading one does. */
function withCompanions(
  { scope, index, effect, served }: Naming,
  others: readonly Naming[][],
  { prices: { slack }, grouping, lucky }: Work,
): Effect[] {
  const effects = [effect];
  for (const namings of others) {
    const fitting = namings.filter(
      (other) =>
        other.scope === scope &&
        other.index === index &&
        (scope.numbers?.mayShareLaw(effect, other.effect) ?? true) &&
        countOf(served, other.served) >= slack * countOf(served) &&
        (grouping === 'outcomes' ||
          (within(served, other.served, 0, served.length) && within(other.served, served, 0, served.length))) &&
        new Set([...effects, other.effect].flatMap(({ args }) => args.filter(({ single }) => !single))).size <=
          MOST_SETS &&
        countOf(served, other.effect.defined) - countOf(served, other.effect.wrong) >= (1 - slack) * countOf(served),
    );
    const covered = new Set(effects.flatMap(({ made }) => made[index]));
    const merit = ({ effect: other }: Naming): number =>
      worthOf(madeIn([other], served), { lucky }) - effectBits([...effects, other]);
    const merits = fitting.map(merit);
    const best = fitting.at(merits.indexOf(Math.max(...merits)));
    if (best?.effect.made[index].some((change) => !covered.has(change))) effects.push(best.effect);
  }
  return effects;
}

/** `unexplained` is what each case would cost without the law. */
function draftFor(
  { scope, served }: Naming,
  effects: readonly Effect[],
  work: Work,
  unexplained: number,
): Draft | undefined {
  const wrong = scope.wrongIn(effects);
  const effective = difference(
    bitsWhere(scope.steps.length, (i) => effects.some(({ made }) => made[i].length > 0)),
    wrong,
  );
  const usedUp = effects.filter(
    ({ added, args, made, assignment }) =>
      !added &&
      !assignment &&
      effects.some((other) => other.added) &&
      args.every(({ single }) => single) &&
      membersOf(effective).every((i) => made[i].length > 0),
  );
  const stated = [
    ...effects.map((effect) => effect.defined),
    ...usedUp.map((effect) => scope.presentIn(effect)),
  ].reduce((a, b) => intersection(a, b));
  // A process that brings a fact about need not bring it back in the step in which something else takes it away.
  const [lead] = effects;
  const mayLack = scope.inquiry.action === PROCESS && effects.length === 1 && lead.added && !lead.assignment;
  const present = mayLack && lead.args.every(({ single }) => single) && scope.presentIn(lead);
  const defined = present && countOf(wrong, present) > 0 ? difference(stated, present) : stated;
  const bits = effectBits(effects) + bitsOf(scope.range?.needs ?? []);
  // Two rates for one effect in the same cases would each count the other's successes.
  const rated = work.drafts.filter((draft) => draft.effects.includes(effects[0]) && countOf(draft.wrong) > 0);
  const question = {
    tests: scope.table.tests,
    positives: intersection(difference(served, wrong), defined),
    negatives: intersection(
      rated.reduce((cases, { condition }) => union(cases, condition.holds), wrong),
      defined,
    ),
    given: { probes: needsOf(effects), holds: defined, bits },
    familiar: work.familiar,
    budget: work.budget,
    isHasty: scope.table.hasMap && scope.steps.length > STEPS_PER_WORK,
    chanceBits: work.prices.chance,
  };
  const prices = { ...work.prices, unexplained };
  const { first, isOneOf } = conditionFor(question, prices, scope);
  if (!first) return undefined;
  // What noise may have put on the wrong side of a threshold does not count against it.
  const clear = first.tests.reduce((cases, { close }) => (close ? difference(cases, close) : cases), first.holds);
  const [right, mistaken] = [intersection(first.holds, effective), intersection(clear, wrong)];
  const undone = first.tests.reduce((cases, test) => intersection(cases, test.holds), difference(stated, defined));
  const lacking = countOf(undone, wrong) > 0 ? lead : undefined;
  const more = first.bits + (lacking ? NEGATION_BITS + literalBits(lead.args.length) : 0);
  return { scope, effects, usedUp, lacking, isOneOf, condition: first, right, wrong: mistaken, bits: bits + more };
}

function unexplainedBits(changes: readonly Change[], prices: Prices): number {
  const kinds = grouped(changes, (change) => (isShift(change) ? change.kind + change.atom.predicate : kindOf(change)));
  return sumBy(kinds.values(), ({ length }) => irregularBits(length, prices));
}
