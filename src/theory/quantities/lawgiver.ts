// The laws of a world with numbers. Formulas explain what changed, thresholds and lookups say when, and the learner
// of symbolic laws puts the two together.
import type { Language } from '../../planning/language.js';
import { Simulator, type Prospect } from '../../planning/simulator.js';
import { atomHash, type Atom } from '../../planning/state.js';
import { Showing } from '../laws/changes.js';
import type { Experience } from '../laws/experience.js';
import type { Fit, Inquiry, Lawgiver } from '../laws/inquiry.js';
import { learnLaws } from '../laws/learn-laws.js';
import type { Signature } from '../laws/signature.js';
import type { Condition } from './condition.js';
import { criteriaFor } from './criteria.js';
import { Events } from './events.js';
import { featuresFor } from './features.js';
import { Formulary, VALUE_BITS } from './formulas.js';
import { lookupsFor } from './lookups.js';
import { Moment } from './moment.js';
import { EXACTLY, Noise } from './noise.js';
import { Operands } from './operands.js';
import { NUMBER, Operations } from './operations.js';
import { amountOf, quantitiesIn, readingsIn, type Quantity } from './quantity.js';
import { thresholdsFor } from './thresholds.js';
import { Translation } from './translation.js';

/** A tolerance spans six deviations, and a threshold is no surer than two. */
const BLUR = 1 / 3;
/** Among noisy readings, a law that holds this often is taken to hold always. */
const ALWAYS = 0.9;

/** What an action does to quantities, before it is asked when. */
export interface Analysis {
  readonly operands: Operands;
  readonly events: Events;
}

export class QuantityLawgiver implements Lawgiver {
  readonly noise: Noise;
  private readonly quantities: readonly Quantity[];
  /** The latest for each action. Concepts do not change it, so it serves all that are tried on the same evidence. */
  private readonly analyses = new Map<string, Analysis & { tolerances: string; formulary: Formulary }>();
  private readonly inUse = new Map<string, readonly Condition[]>();
  private operations?: { shapes: string; found: Operations };

  constructor(
    private readonly signature: Signature,
    private readonly language: Language,
  ) {
    this.quantities = quantitiesIn(signature.perceived);
    this.noise = new Noise(this.quantities, language.symbols);
  }

  get fallible(): boolean {
    return this.noise.widest > EXACTLY;
  }

  notice(experience: Experience): void {
    this.noise.notice(experience);
  }

  learn(inquiry: Inquiry): Fit {
    if (inquiry.evidence.length === 0) return { laws: [], errorBits: 0 };
    const { operands, events } = this.analysis(inquiry);
    const blur = this.fallible ? BLUR * this.noise.widest : 0;
    const joined = Translation.of({ ...inquiry, noisy: inquiry.noisy || blur > 0 }, operands, events).testing([
      ...lookupsFor(events.all, operands, this.noise),
      ...criteriaFor(inquiry, operands.moments),
    ]);
    const features = featuresFor(events.all, operands);
    const translation = joined.testing(thresholdsFor(joined.inquiry, operands.moments, features, blur));

    let fit = learnLaws(translation.inquiry);
    let missed = missedBy(fit, translation.inquiry, events);
    // Of several entities that would each explain a shift, none can be insisted on.
    const owed = missed.map((shifts) =>
      shifts.flatMap(([first, ...rest]) =>
        rest.some(({ predicate }) => predicate === first.predicate) ? [] : [first],
      ),
    );
    if (owed.some(({ length }) => length > 0)) {
      fit = learnLaws(translation.insisting(owed).inquiry);
      missed = missedBy(fit, translation.inquiry, events);
    }

    this.inUse.set(inquiry.action, translation.conditionsIn(fit.laws.flatMap(({ body }) => body)));
    const laws = fit.laws.map(({ chance, ...law }) =>
      translation.unfolded(chance && (blur === 0 || chance.probability < ALWAYS) ? { ...law, chance } : law),
    );
    return { laws, errorBits: fit.errorBits + VALUE_BITS * (events.unexplained + missed.flat().length) };
  }

  agrees(experience: Experience, { state }: Prospect): boolean {
    if (state.hash === experience.after.hash) return true;
    const isRight =
      new Showing(experience, this.signature).changes(state).length === 0 &&
      this.quantities.every((quantity) => this.foresees(quantity, experience, { state }));
    const isClose = (condition: Condition): boolean => condition.isCloseIn?.(this.momentOf(experience)) ?? false;
    return isRight || (this.inUse.get(experience.action.predicate) ?? []).some(isClose);
  }

  analysis(inquiry: Inquiry): Analysis {
    const moments = inquiry.evidence.map((step) => this.momentOf(step));
    const tolerances = this.quantities.map((quantity) => this.noise.tolerances(quantity)).join();
    const last = this.analyses.get(inquiry.action);
    const isSame = (others: readonly Moment[]): boolean =>
      others.length === moments.length && others.every((moment, i) => moment === moments[i]);
    if (last?.tolerances === tolerances && isSame(last.operands.moments)) return last;
    const operands = new Operands(inquiry, moments, this.operationsFor(moments[0]));
    const { noise, signature } = this;
    const watches = [...operands.functions, ...operands.relations]
      .filter(({ predicate }) => signature.perceived.has(predicate))
      .map((quantity) => ({
        quantity,
        isFunction: operands.functions.includes(quantity),
        noise,
        partial: signature.partial,
      }));
    const formulary = last?.tolerances === tolerances ? last.formulary : new Formulary();
    const analysis = { operands, events: new Events(watches, operands, formulary), tolerances, formulary };
    this.analyses.set(inquiry.action, analysis);
    return analysis;
  }

  /** A law that takes a fact away and gives none says only that it changes. */
  private foresees(quantity: Quantity, { before, after }: Experience, { state }: Pick<Prospect, 'state'>): boolean {
    const [olds, news, expected] = [before, after, state].map((each) =>
      readingsIn(each, quantity, this.language.symbols),
    );
    return [...new Set([...news.keys(), ...expected.keys()])].every((key) => {
      const [was = [], is = [], due = []] = [olds, news, expected].map((readings) => readings.get(key));
      const areAlike = (others: typeof is): boolean =>
        is.length === others.length &&
        is.every(({ values }) => others.some((other) => this.noise.isAlike(quantity, values, other.values)));
      if (this.signature.partial && (was.length === 0 || is.length === 0)) return true;
      return areAlike(due) || (due.length === 0 && was.length === 1 && !areAlike(was));
    });
  }

  private momentOf(experience: Experience): Moment {
    return Moment.of(experience, this.signature, this.language);
  }

  private operationsFor({ before, action }: Moment): Operations {
    const { symbols } = this.language;
    const lengths = [...action, ...before.atoms().flatMap(({ row }) => row)].flatMap((symbol) =>
      symbols.cell(symbol) ? (amountOf(symbols.term(symbol))?.length ?? []) : [],
    );
    const shapes = [...new Set([NUMBER, ...lengths])].sort((a, b) => a - b);
    if (this.operations?.shapes !== shapes.join())
      this.operations = { shapes: shapes.join(), found: new Operations(this.language, shapes) };
    return this.operations.found;
  }
}

/** For each step, the shifts that several events could explain and that the laws leave out. */
function missedBy({ laws }: Fit, { evidence, language }: Inquiry, { marks }: Events): (readonly Atom[])[][] {
  const simulator = new Simulator({ laws, payoffs: [], definitions: language.definitions }, language);
  return evidence.map(({ before, action }, i) => {
    const open = marks[i].shifts.filter(({ length }) => length > 1);
    if (open.length === 0) return [];
    const made = new Set(simulator.firings(before, action).flatMap(({ added }) => added.map(atomHash)));
    return open.filter((atoms) => !atoms.some((atom) => made.has(atomHash(atom))));
  });
}
