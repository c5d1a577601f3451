// The lawgiver of a world with numbers. It gauges the noise, and spares `learnQuantities` work that was done before.
import type { Language } from '../../planning/language.js';
import type { Prospect } from '../../planning/simulator.js';
import type { State } from '../../planning/state.js';
import { Showing } from '../laws/changes.js';
import type { Experience } from '../laws/experience.js';
import type { Fit, Inquiry, Lawgiver } from '../laws/inquiry.js';
import type { Signature } from '../laws/signature.js';
import { Analysis } from './analysis.js';
import { Formulary } from './formulary.js';
import { learnQuantities, type QuantityFit } from './learn-quantities.js';
import { Moment } from './moment.js';
import { Noise } from './noise.js';
import { NUMBER, Operations } from './operations.js';
import { amountOf, quantitiesIn, readingsIn, type Quantity, type Reading } from './quantity.js';

/** Laws that leave so much unexplained are often wrong, and are learned again only once this share of the steps is new. */
const [POOR_BITS, NEWS] = [30, 0.15];

export class QuantityLawgiver implements Lawgiver {
  readonly noise: Noise;
  private readonly quantities: readonly Quantity[];
  /** The latest for each action. */
  private readonly analyses = new Map<string, { analysis: Analysis; tolerances: string; formulary: Formulary }>();
  private readonly fits = new Map<string, { fit: QuantityFit; concepts: string; moments: ReadonlySet<Moment> }>();
  private operations?: { shapes: string; found: Operations };

  constructor(
    private readonly signature: Signature,
    private readonly language: Language,
  ) {
    this.quantities = quantitiesIn(signature.perceived);
    this.noise = new Noise(this.quantities, language.symbols);
  }

  get fallible(): boolean {
    return this.noise.isPresent;
  }

  notice(experience: Experience): void {
    this.noise.notice(experience);
  }

  learn(inquiry: Inquiry): Fit {
    const [{ evidence, language }, subject] = [inquiry, subjectOf(inquiry)];
    if (evidence.length === 0) return { laws: [], errorBits: 0 };
    const concepts = JSON.stringify([[...language.stored], language.definitions, scopeOf(inquiry)]);
    const [last, moments] = [this.fits.get(subject), evidence.map((step) => this.momentOf(step))];
    const isPoor = this.fallible && last?.concepts === concepts && last.fit.errorBits > POOR_BITS;
    if (isPoor && moments.filter((moment) => !last.moments.has(moment)).length < NEWS * moments.length) return last.fit;
    // What else an action brings may depend on where it takes things.
    const analysis = this.analysis(inquiry);
    const { recipes } = this.analyses.get(inquiry.action)?.analysis ?? analysis;
    const fit = learnQuantities(inquiry, analysis, recipes, this.noise);
    this.fits.set(subject, { fit, concepts, moments: new Set(moments) });
    return fit;
  }

  /** A step within noise of a threshold may go either way. */
  agrees(experience: Experience, { state }: Prospect): boolean {
    if (state.hash === experience.after.hash) return true;
    const isRight =
      new Showing(experience, this.signature).changes(state).length === 0 &&
      this.quantities.every((quantity) => this.foresees(quantity, experience, state));
    const { conditions = [] } = this.fits.get(experience.action.predicate)?.fit ?? {};
    return isRight || conditions.some(({ isCloseIn }) => isCloseIn?.(this.momentOf(experience)));
  }

  analysis(inquiry: Inquiry): Analysis {
    const moments = inquiry.evidence.map((step) => this.momentOf(step));
    const tolerances = [...this.quantities.map((quantity) => this.noise.tolerances(quantity)), scopeOf(inquiry)].join();
    const known = this.analyses.get(subjectOf(inquiry));
    const last = known?.tolerances === tolerances ? known : undefined;
    const earlier = last?.analysis.operands.moments;
    if (earlier?.length === moments.length && earlier.every((moment, i) => moment === moments[i]))
      return last!.analysis;
    const formulary = last?.formulary ?? new Formulary();
    const analysis = new Analysis(inquiry, moments, {
      operations: this.operationsFor(moments[0]),
      noise: this.noise,
      formulary,
    });
    this.analyses.set(subjectOf(inquiry), { analysis, tolerances, formulary });
    return analysis;
  }

  /** A law that takes a fact away and gives none says only that it changes. */
  private foresees(quantity: Quantity, { before, after }: Experience, expected: State): boolean {
    const [olds, news, dues] = [before, after, expected].map((each) =>
      readingsIn(each, quantity, this.language.symbols),
    );
    return [...new Set([...news.keys(), ...dues.keys()])].every((key) => {
      const [was = [], is = [], due = []] = [olds, news, dues].map((readings) => readings.get(key));
      const isLike = (others: readonly Reading[]): boolean =>
        is.length === others.length && this.noise.unmatched(quantity, is, others).length === 0;
      if (this.signature.partial && (was.length === 0 || is.length === 0)) return true;
      return isLike(due) || (due.length === 0 && was.length === 1 && !isLike(was));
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

/** What it may read, and what it need not explain. */
function scopeOf({ signature: { perceived, given = new Set() } }: Inquiry): string {
  return `${[...perceived.keys()].join()} ${[...given].join()}`;
}

function subjectOf({ action, topic }: Inquiry): string {
  return topic === undefined ? action : `${action} ${topic}`;
}
