// The laws of one action in a world with numbers. Formulas explain what changed, lookups and thresholds say when, and
// the learner of symbolic laws puts the two together.
import { Simulator } from '../../planning/simulator.js';
import { atomHash, type Atom } from '../../planning/state.js';
import type { Fit, Inquiry } from '../laws/inquiry.js';
import { learnLaws } from '../laws/learn-laws.js';
import { BLURRED } from '../laws/prices.js';
import type { Analysis, Recipe } from './analysis.js';
import type { Condition } from './condition.js';
import { criteriaFor } from './criteria.js';
import { Events } from './events.js';
import { featuresFor } from './features.js';
import { VALUE_BITS } from './formula.js';
import { lookupsFor } from './lookups.js';
import type { Moment } from './moment.js';
import type { Noise } from './noise.js';
import { thresholdsFor } from './thresholds.js';
import { Translation } from './translation.js';

/** Among noisy readings, a law that holds this often is taken to hold always. */
const ALWAYS = 0.9;
/** A law that only says that a value changes is worth having if it holds this often. */
const MOSTLY = 0.5;

export interface QuantityFit extends Fit {
  /** Those that the laws test. */
  readonly conditions: readonly Condition[];
}

/** Conditions may speak of the values that the `recipes` give. */
export function learnQuantities(
  inquiry: Inquiry,
  analysis: Analysis,
  recipes: readonly Recipe[],
  noise: Noise,
): QuantityFit {
  const { operands, shifts } = analysis;
  // Noisy readings cast no doubt on an action that changes none of them, but for the thresholds that it may have.
  const noisy = inquiry.noisy || (noise.isPresent && shifts.size > 0);
  const criteria = criteriaFor(inquiry, operands.moments, noise.wobble);
  const joined = new Translation({ ...inquiry, noisy }, analysis).testing([
    ...lookupsFor(recipes, operands, noise),
    ...criteria,
  ]);
  const events = new Events(analysis, joined.table);
  const shown = joined.showing(events);
  const thresholds = thresholdsFor(shown, operands.moments, featuresFor(recipes, operands), noise.wobble);
  const translation = shown.testing(thresholds);

  // A step that noise may have put on the wrong side of the best threshold would only call for patches.
  const edges = [...criteria, ...thresholds.slice(0, 1)];
  const isClear = (moment: Moment): boolean => !edges.some(({ isCloseIn }) => isCloseIn?.(moment));
  const isBlurred = !noisy && noise.isPresent && edges.length > 0;
  const sharp = isBlurred
    ? learnLaws(translation.part(isClear, false), BLURRED)
    : sharpLaws(translation, events, isClear);
  const blurs = learnLaws({ ...translation.part(isClear, true), noisy: true });
  const laws = [
    ...sharp.laws.map((law) => (noisy || isBlurred ? settled(law, ALWAYS) : law)),
    ...blurs.laws.map((law) => settled(law, MOSTLY)).filter(({ chance }) => !chance),
  ];
  return {
    laws: laws.map((law) => translation.unfolded(law)),
    errorBits: sharp.errorBits + blurs.errorBits + VALUE_BITS * events.unexplained,
    conditions: translation.conditionsIn(laws.flatMap(({ body }) => body)),
  };
}

/** The laws of all but the blurs. A shift that several events could explain is left open, unless the laws then miss it. */
function sharpLaws(translation: Translation, events: Events, isKept: (moment: Moment) => boolean): Fit {
  const fit = learnLaws(translation.part(isKept, false));
  const missed = missedBy(fit, translation.inquiry, events);
  return missed.some(({ length }) => length > 0) ? learnLaws(translation.insisting(missed).part(isKept, false)) : fit;
}

/** For each step, the first event of each shift that several could explain and that the laws leave out. */
function missedBy({ laws }: Fit, { evidence, language }: Inquiry, { marks }: Events): Atom[][] {
  const simulator = new Simulator({ laws, payoffs: [], definitions: language.definitions }, language);
  return evidence.map(({ before, action }, i) => {
    const open = marks[i].shifts.filter(({ length }) => length > 1);
    if (open.length === 0) return [];
    const made = new Set(simulator.firings(before, action).flatMap(({ added }) => added.map(atomHash)));
    return open.filter((atoms) => !atoms.some((atom) => made.has(atomHash(atom)))).map(([first]) => first);
  });
}

/** Without its chance, if that is at least so high. */
function settled(law: Fit['laws'][number], least: number): Fit['laws'][number] {
  const { chance, ...certain } = law;
  return chance && chance.probability < least ? law : certain;
}
