import { cheapest, grouped } from '../../logic/collections.js';
import { mean, sumBy } from '../../logic/sums.js';
import { PROCESS } from '../../planning/model.js';
import { BLURRED, type Prices } from '../priors.js';
import { isBeyondRounding } from '../quantities/noise.js';
import { parameterising } from '../quantities/parameters.js';
import { isShift, type Shift, type Watch } from '../quantities/shifts.js';
import { chancesOf, withEachValue, withPreconditions, withRatesApart } from './chances.js';
import { closenessOf } from './closeness.js';
import { countOf } from './conditions.js';
import { cover, type Cover, type Task } from './cover.js';
import type { Draft } from './draft.js';
import { isOfNewThing } from './draws.js';
import type { Step } from './effect.js';
import type { Fit, Inquiry, Search } from './inquiry.js';
import { STEP_WORK } from './likelihood.js';
import { withOtherwise } from './otherwise.js';
import { lenient, pricesFor } from './prices.js';
import { moversIn, rangingFor, repeatedKinds, scopeOver } from './ranges.js';
import { BESIDE, NEAR, Scope } from './scope.js';
import { lawOf, merged } from './statement.js';
import { stepsOf } from './steps.js';

/** Among noisy readings, a law that holds this often is taken to hold always. */
const ALWAYS = 0.9;
/** The references followed when the laws found with the near ones are long or wrong. */
const FAR = 64;
/** Where they did not serve, so many searches go without them. */
const FAR_RESTS = 4;
/** A body longer than this may be a patchwork for a condition that lies further out. */
const LONG_BODY_BITS = 36;
/** A wide search is made again once the evidence has grown by this factor, or the laws by more than these bits. */
const [WIDE_SEARCH_GROWTH, REWORDING_BITS] = [2, 6];
/** The things that shift in a step, in the mean, from which they are a crowd. */
const CROWD = 1.5;
/** Fewer steps cannot tell one far-fetched law from another. */
const LEAST_PUZZLING_STEPS = 4;
/** The shortest laws that it can find for what one action does. */
export function learnLaws(whole: Inquiry): Fit {
  if (whole.evidence.length === 0) return { laws: [], errorBits: 0 };
  whole.effort?.spend(whole.evidence.length * STEP_WORK);
  const { inquiry, steps, shifts } = stepsOf(whole);
  const { evidence, signature, language, action, noise } = inquiry;
  const changes = steps.flatMap((step) => [...step.changes.values()]);
  if (changes.length === 0) return { laws: [], errorBits: 0 };
  const layout = {
    cases: evidence.map(({ before, action: { row } }) => ({ state: before, roots: row })),
    rootSorts: signature.actions.get(action)!,
    signature,
    language,
    touched: steps.map((step) => new Set([...step.changes.values()].flatMap(({ atom }) => atom.row))),
    news: changes.map(({ atom }) => atom),
  };
  // Where many things shift alike, formulas are sought for each thing in turn, and not from where the action stands.
  const crowded = crowdedIn(steps);
  const own = shifts.map((some) => some.filter((shift) => shift.kind !== 'changes' || !crowded.has(shift.watch)));
  const plain = new Scope(steps, layout, inquiry, shifts, own);
  const movers = crowded.size > 0 ? [] : moversIn(plain);
  plain.grow(movers.length > 0 && !plain.numbers ? 2 * BESIDE : NEAR);
  const scopes = [
    plain,
    ...(crowded.size > 0 ? rangingFor(plain, []) : movers.map((range) => scopeOver(range, plain))),
  ];
  const outcomes = new Map(
    steps.map((step) => [step.showing.experience, sumBy(step.changes.keys(), (hash) => hash % 2 ** 32)]),
  );
  // Noisy readings cast no doubt on an action that changes none of them, but for the thresholds that it may have.
  const isBlurred = ({ watch }: Shift): boolean =>
    !noise.isSharp(watch.quantity) &&
    (noise.isNoisy(watch.quantity) || isBeyondRounding(watch.tolerances, watch.gauged));
  const noisy = inquiry.noisy || changes.filter(isShift).some(isBlurred);
  let prices = inquiry.prices ?? pricesFor({ ...inquiry, noisy }, (step) => outcomes.get(step));
  if (steps.filter((step) => step.changes.size > 0).length < prices.leastCases)
    return { laws: [], errorBits: prices.unexplained * changes.length };
  const { earlier } = inquiry;
  const isRecent = earlier !== undefined && whole.evidence.length < WIDE_SEARCH_GROWTH * earlier.steps;
  plain.width.isNarrow = isRecent && !earlier.isWide;
  const isLenient = earlier?.isChancy && !prices.isChancy && prices.slack === 0;
  let first = cover(scopes, { prices: isLenient ? lenient(prices) : prices, grouping: 'outcomes' });
  if (!noisy && noise.wobble() > 0 && first.drafts.some(({ condition }) => condition.tests.some(({ close }) => close)))
    first = cover(scopes, { prices: (prices = BLURRED), grouping: 'outcomes' });
  const mayDraw = steps.some((step) => [...step.changes.values()].some((each) => isOfNewThing(each, step, signature)));
  const drawing =
    mayDraw && isPatchy(first, prices) && cover(scopes, { prices: first.prices, grouping: 'outcomes', draws: true });
  const draws = drawing && drawing.bits < first.bits;
  if (draws) first = drawing;
  const known = scopes.length;
  const skipsRanges = known > 1 && (crowded.size > 0 || (isRecent && !earlier.hasRanged));
  if (!skipsRanges && steps.length >= LEAST_PUZZLING_STEPS && isPatchy(first, prices))
    scopes.push(...rangingFor(plain, first.drafts, scopes));
  if (scopes.length > known)
    first = cheapest(
      [first, cover(scopes, { prices: first.prices, grouping: 'outcomes', bound: first.bits, draws })],
      ({ bits }) => bits,
    );
  const searchOf = (
    { bits, errorBits, unexplained, drafts, isCut }: Cover,
    searched = whole.evidence.length,
  ): Search => ({
    hasRanged: drafts.some(({ scope }) => scopes.indexOf(scope) >= known),
    isCut,
    steps: searched,
    isWide: plain.width.hasPaid,
    bits: bits - errorBits,
    unexplained: unexplained.length / steps.length,
    isChancy: drafts.some(({ wrong }) => countOf(wrong) > 0),
  });
  const isSettled =
    inquiry.hasRival ||
    (inquiry.effort?.isDear && plain.table.hasMap) ||
    (isRecent && ((inquiry.effort?.isDear && !earlier.hasImproved) || isAsGood(searchOf(first), earlier)));
  if (!isSettled && plain.width.isNarrow && plain.numbers) {
    plain.width.isNarrow = false;
    first = cover(scopes, { prices: first.prices, grouping: 'outcomes', draws });
  }
  const skipsFar = isRecent && (earlier.sinceFar ?? Infinity) < FAR_RESTS;
  const { best, hasFarFailed } = isSettled
    ? { best: first }
    : improved(first, scopes, { prices, noisy, draws, skipsFar });
  const search = {
    ...searchOf(best, isSettled || skipsFar ? earlier?.steps : undefined),
    hasImproved: isSettled ? earlier?.hasImproved : best.bits + REWORDING_BITS < first.bits,
    sinceFar: isSettled ? earlier?.sinceFar : skipsFar ? earlier.sinceFar! + 1 : hasFarFailed ? 0 : undefined,
  };

  const short = withOtherwise(best.drafts);
  const drafts = (action === PROCESS ? short : withPreconditions(short))
    .flatMap((draft) => (prices.slack === 0 ? withRatesApart(draft) : draft))
    .flatMap(withEachValue);
  const chances = chancesOf(drafts, prices.slack === 0 || inquiry.noisy ? prices.slack : 1 - ALWAYS);
  const laws = merged(drafts.map((draft) => lawOf(draft, inquiry, chances.get(draft)))).map(parameterising(inquiry));
  const blurs = new Set(best.unexplained.filter((change) => isShift(change) && change.kind === 'changes'));
  // The steps that were not read would have left as much to chance.
  const scale = whole.evidence.length / steps.length;
  const { closeness, scatterBits } = closenessOf(best.drafts);
  const found = { laws, errorBits: scale * best.errorBits, closeness, scatterBits: scale * scatterBits, search };
  if (blurs.size === 0) return found;
  const vague = cover(scopes, { prices: pricesFor({ ...inquiry, noisy: true }, () => 0), grouping: 'strands', blurs });
  const mostly = vague.drafts.filter(({ right, wrong }) => countOf(right) >= countOf(wrong));
  return {
    ...found,
    laws: [...laws, ...mostly.map((draft) => lawOf(draft, inquiry))],
    errorBits: found.errorBits + scale * vague.errorBits,
  };
}

/** The quantities of which a step often shifts several things that the action does not name. */
function crowdedIn(steps: readonly Step[]): Set<Watch> {
  const groups = steps.flatMap(({ changes, showing }) => {
    const isBystander = ({ kind, reading: { key } }: Shift): boolean =>
      kind === 'changes' && key.length > 0 && !key.some((symbol) => showing.experience.action.row.includes(symbol));
    return [...grouped([...changes.values()].filter(isShift).filter(isBystander), ({ watch }) => watch)];
  });
  const sizes = [...grouped(groups, ([watch]) => watch)];
  return new Set(sizes.flatMap(([watch, own]) => (mean(own.map(([, some]) => some.length)) > CROWD ? watch : [])));
}

function isAsGood(now: Search, earlier: Search): boolean {
  return now.bits <= earlier.bits + REWORDING_BITS && now.unexplained <= WIDE_SEARCH_GROWTH * earlier.unexplained;
}

/** While the laws look patchy, it tries other ways to group effects, and references that lie further out. */
function improved(
  first: Cover,
  scopes: readonly Scope[],
  { prices, noisy, draws, skipsFar }: Pick<Task, 'prices' | 'draws'> & { noisy: boolean; skipsFar: boolean },
): { best: Cover; hasFarFailed?: boolean } {
  let best = first;
  const [plain] = scopes;
  const attempt = (task: Task): void => {
    const rival = isPatchy(best, prices) ? cover(scopes, { ...task, bound: best.bits, draws }) : best;
    if (rival.bits < best.bits) best = rival;
  };
  const consider = (done?: Prices): void => {
    // A law that holds by chance must say all that then happens, or its parts would come apart.
    const isChancy = best.drafts.some(({ wrong }) => countOf(wrong) > 0) && (best.prices.isChancy || noisy);
    if (!isChancy) attempt({ prices, grouping: 'strands' });
    if (done !== prices) attempt({ prices, grouping: 'outcomes' });
    if (!prices.isChancy && prices.slack === 0 && best.bits > prices.chance && !done?.isChancy)
      attempt({ prices: lenient(prices), grouping: 'outcomes' });
  };
  const isPuzzling = (): boolean =>
    plain.steps.length >= LEAST_PUZZLING_STEPS * prices.leastCases ** 2 && isPatchy(best, prices);
  consider(first.prices);
  const affected = best.drafts.flatMap(({ effects }) => effects.flatMap(({ args }) => args));
  if (isPuzzling() && plain.grow(0, affected)) consider();
  if (skipsFar || !isPuzzling() || !plain.grow(FAR)) return { best };
  const near = best;
  consider();
  return { best, hasFarFailed: isPatchy(best, prices) && best.bits + REWORDING_BITS > near.bits };
}

function isPatchy({ drafts, unexplained }: Cover, { slack }: Prices): boolean {
  const isDoubtful = ({ right, wrong }: Draft): boolean => countOf(wrong) > slack * countOf(right);
  return (
    (slack === 0 && unexplained.length > 0) ||
    unexplained.filter(isShift).length > slack * sumBy(drafts, ({ right }) => countOf(right)) ||
    drafts.some(isDoubtful) ||
    drafts.some(({ condition }) => condition.bits > LONG_BODY_BITS) ||
    repeatedKinds(drafts).size > 0
  );
}
