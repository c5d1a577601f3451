import { spread, takeCheapest } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import { PROCESS } from '../../planning/model.js';
import { atomHash } from '../../planning/state.js';
import { VALUE_BITS } from '../quantities/formula-search.js';
import { isExact } from '../quantities/noise.js';
import { isShift, shiftsIn, watchesFor, type Shift } from '../quantities/shifts.js';
import { chancesOf } from './chances.js';
import { kindOf, Showing, type Change } from './changes.js';
import { countOf } from './conditions.js';
import { changesMadeBy, cover, type Cover, type Draft, type Grouping } from './cover.js';
import type { Step } from './effect.js';
import type { Fit, Inquiry } from './inquiry.js';
import { BLURRED, pricesFor, type Prices } from './prices.js';
import { bitsOf, type Reference } from './reference.js';
import { NEAR, Scope } from './scope.js';
import { isEntity } from './signature.js';
import { lawOf, merged } from './statement.js';

/** Among noisy readings, a law that holds this often is taken to hold always. */
const ALWAYS = 0.9;
/** Where many things move at once, fewer steps are read, though at least so many. */
const [MOST_SHIFTS, LEAST_KEPT] = [900, 40];
/** The references followed when the laws found with the near ones are long or wrong. */
const FAR = 64;
/** A body longer than this may be a patchwork for a condition that lies further out. */
const LONG_BODY_BITS = 36;
const RANGES = 2;
/** Fewer steps cannot tell one far-fetched law from another. */
const LEAST_PUZZLING_STEPS = 4;
/** A scope that ranges over entities keeps the steps that fit in this many cases. */
const MOST_RANGING_CASES = 900;

/** The shortest laws that it can find for what one action does. */
export function learnLaws(whole: Inquiry): Fit {
  const { inquiry, steps, shifts } = stepsOf(whole);
  const { evidence, signature, language, action, noise } = inquiry;
  const changes = steps.flatMap((step) => [...step.changes.values()]);
  if (changes.length === 0) return { laws: [], errorBits: 0 };
  const outcomes = new Map(steps.map((step) => [step.showing.experience, sumBy(step.changes.keys(), (hash) => hash % 2 ** 32)]));
  // Noisy readings cast no doubt on an action that changes none of them, but for the thresholds that it may have.
  const noisy = inquiry.noisy || changes.some((change) => isShift(change) && !isExact(change.watch.tolerances));
  let prices = inquiry.prices ?? pricesFor({ ...inquiry, noisy }, (step) => outcomes.get(step));
  if (steps.filter((step) => step.changes.size > 0).length < prices.leastCases)
    return { laws: [], errorBits: prices.unexplained * changes.length };
  const layout = {
    cases: evidence.map(({ before, action: { row } }) => ({ state: before, roots: row })),
    rootSorts: signature.actions.get(action)!,
    signature,
    language,
    touched: steps.map((step) => new Set([...step.changes.values()].flatMap(({ atom }) => atom.row))),
    news: changes.map(({ atom }) => atom),
  };
  const plain = new Scope(steps, layout, inquiry, shifts);
  plain.grow(NEAR);
  let first = cover([plain], { prices, grouping: 'outcomes' });
  if (!noisy && noise.isPresent && first.drafts.some(({ condition }) => condition.tests.some(({ close }) => close)))
    first = cover([plain], { prices: (prices = BLURRED), grouping: 'outcomes' });
  const { best, scopes } = improved(first, plain, prices, noisy);

  const chances = chancesOf(best.drafts, prices.slack === 0 || inquiry.noisy ? prices.slack : 1 - ALWAYS);
  const laws = merged(best.drafts.map((draft) => lawOf(draft, inquiry, chances.get(draft))));
  const blurs = new Set(best.unexplained.filter((change) => isShift(change) && change.kind === 'changes'));
  if (blurs.size === 0) return { laws, errorBits: best.errorBits };
  const vague = cover(scopes, { prices: pricesFor({ ...inquiry, noisy: true }, () => 0), grouping: 'strands', blurs });
  const mostly = vague.drafts.filter(({ right, wrong }) => countOf(right) >= countOf(wrong));
  return {
    laws: [...laws, ...mostly.map((draft) => lawOf(draft, inquiry))],
    errorBits: best.errorBits + vague.errorBits + blurs.size * (VALUE_BITS - Math.min(prices.unexplained, VALUE_BITS)),
  };
}

/** What each step changed, and the shifts of all quantities, since what else an action brings may depend on where it takes things. */
function stepsOf(inquiry: Inquiry): { inquiry: Inquiry; steps: Step[]; shifts: Shift[][] } {
  const { evidence, signature, action } = inquiry;
  const watches = watchesFor(inquiry);
  const isAsked = (shift: Shift): boolean => !signature.given?.has(shift.atom.predicate) && !signature.given?.has(kindOf(shift));
  const all = evidence.map((experience) => {
    const showing = new Showing(experience, signature);
    const shifts = watches.flatMap((watch) => shiftsIn(experience, watch));
    const changes = [...showing.changes(), ...shifts.filter(isAsked)];
    return {
      step: { showing, changes: new Map(changes.map((change) => [atomHash(change.atom), change])) },
      shifts: shifts.filter((shift) => isAsked(shift) || (action !== PROCESS && shift.reading.key.length === 0)),
    };
  });
  const count = sumBy(all, ({ shifts }) => shifts.length);
  const kept = spread(all, Math.max(LEAST_KEPT, Math.ceil((all.length * MOST_SHIFTS) / (count || 1))));
  return {
    inquiry: { ...inquiry, evidence: kept.map(({ step }) => step.showing.experience) },
    steps: kept.map(({ step }) => step),
    shifts: kept.map(({ shifts }) => shifts),
  };
}

/** While the laws look patchy, it tries them for each thing in turn, and with references that lie further out. */
function improved(first: Cover, plain: Scope, prices: Prices, noisy: boolean): { best: Cover; scopes: Scope[] } {
  let best = first;
  const { length } = plain.steps;
  const ranging = (length >= LEAST_PUZZLING_STEPS ? rangesFor(plain, best) : []).map((range) => scopeOver(range, plain));
  const scopes = [plain, ...ranging];
  const consider = (groupings: readonly Grouping[]): void => {
    for (const grouping of groupings) {
      const rival = isPatchy(best, prices) ? cover(scopes, { prices, grouping, bound: best.bits }) : best;
      if (rival.bits < best.bits) best = rival;
    }
  };
  // A law that holds by chance must say all that then happens, or its parts would come apart.
  const groupings: Grouping[] =
    best.drafts.some(({ wrong }) => countOf(wrong) > 0) && (prices.isChancy || noisy) ? ['outcomes'] : ['strands', 'outcomes'];
  const isPuzzling = (): boolean => length >= LEAST_PUZZLING_STEPS * prices.leastCases ** 2 && isPatchy(best, prices);
  consider(ranging.length > 0 ? groupings : groupings.slice(0, -1));
  const affected = best.drafts.flatMap(({ effects }) => effects.flatMap(({ args }) => args));
  if (isPuzzling() && plain.grow(0, affected)) consider(groupings);
  if (isPuzzling() && plain.grow(FAR)) consider(groupings);
  return { best, scopes };
}

function isPatchy({ drafts, errorBits, unexplained }: Cover, { slack }: Prices): boolean {
  const isDoubtful = ({ right, wrong }: Draft): boolean => countOf(wrong) > slack * countOf(right);
  return (
    (slack === 0 && errorBits > 0) ||
    unexplained.filter(isShift).length > slack * sumBy(drafts, ({ right }) => countOf(right)) ||
    drafts.some(isDoubtful) ||
    drafts.some(({ condition }) => condition.bits > LONG_BODY_BITS) ||
    repeatedKinds(drafts).size > 0
  );
}

/** The kinds of change that take more than one effect. */
function repeatedKinds(drafts: readonly Draft[]): Set<string> {
  const kinds = drafts.flatMap(({ effects }) => effects.map(({ added, predicate }) => `${added}${predicate}`));
  return new Set(kinds.filter((kind, i) => kinds.indexOf(kind) < i));
}

/** References that name several things, among them those whose changes the laws explain badly. */
function rangesFor(plain: Scope, { drafts }: Cover): Reference[] {
  const repeated = repeatedKinds(drafts);
  const isSound = ({ wrong, effects }: Draft): boolean =>
    countOf(wrong) === 0 && effects.every(({ args }) => args.every(({ single }) => single));
  const settled = new Set(drafts.filter(isSound).flatMap(changesMadeBy));
  const isTroubling = (change: Change): boolean =>
    !settled.has(change) || repeated.has(`${change.added}${change.atom.predicate}`);
  const troubles = plain.steps.map(({ changes }) => [...changes.values()].filter(isTroubling));
  const comesInNumbers = troubles.some((changes) =>
    changes.some((a, i) =>
      changes.slice(0, i).some((b) => a.added === b.added && a.atom.predicate === b.atom.predicate),
    ),
  );
  const hasOwnNumbers = troubles.flat().some((change) => isShift(change) && change.reading.key.length > 0);
  if (!comesInNumbers && !hasOwnNumbers) return [];
  const scored = plain.table.references
    .filter(({ single, sort }) => !single && isEntity(sort))
    .map((range) => {
      const reached = troubles.flatMap((changes, i) =>
        changes.filter(({ atom }) => atom.row.some((symbol) => range.values[i].includes(symbol))),
      );
      const spread = sumBy(range.values, ({ length }) => length) / range.values.length;
      return { range, reached: new Set(reached), cost: bitsOf(range.needs) + spread };
    });
  const ranges: Reference[] = [];
  const left = new Set(troubles.flat());
  while (ranges.length < RANGES && scored.length > 0) {
    const merit = ({ reached, cost }: (typeof scored)[number]): number =>
      [...reached].filter((change) => left.has(change)).length + reached.size - cost / 100;
    const best = takeCheapest(scored, (each) => -merit(each));
    if (best.reached.size === 0) break;
    ranges.push(best.range);
    for (const change of best.reached) left.delete(change);
  }
  return ranges;
}

/** Steps that changed something are all kept, and the others while there is room. */
function scopeOver(range: Reference, plain: Scope): Scope {
  const indexes = plain.steps.map((_, i) => i);
  const isActive = (i: number): boolean => plain.steps[i].changes.size > 0;
  let room = MOST_RANGING_CASES;
  const idle = indexes.filter((i) => !isActive(i) && (room -= range.values[i].length) > 0);
  const scope = plain.over(range, [...indexes.filter(isActive), ...idle]);
  scope.grow(NEAR);
  return scope;
}
