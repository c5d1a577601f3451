// An inquiry about numbers as one without them, and its laws as laws about numbers again.
import { goalsBits, literalBits } from '../../logic/bits.js';
import { negatedIn } from '../../logic/goals.js';
import { argsOf, indicatorOf, substitute, variablesOf, type Literal, type Term } from '../../logic/term.js';
import type { Law } from '../../planning/model.js';
import type { Atom } from '../../planning/state.js';
import type { Experience } from '../laws/experience.js';
import type { Inquiry } from '../laws/inquiry.js';
import { callOf, parametersFor, Phrasing } from '../laws/phrasing.js';
import type { Reference } from '../laws/reference.js';
import type { Sort } from '../laws/signature.js';
import { Table } from '../laws/table.js';
import type { Analysis } from './analysis.js';
import { fillings, type Condition } from './condition.js';
import type { Event, Events } from './events.js';
import type { Moment } from './moment.js';
import { Writer } from './writer.js';

/** The references that are followed to name a formula's other entity, and to group entities for thresholds. */
const REFERENCES = 8;

export class Translation {
  private madeTable?: Table;

  constructor(
    readonly inquiry: Inquiry,
    private readonly analysis: Analysis,
    private readonly events: ReadonlyMap<string, Event> = new Map(),
    private readonly conditions: ReadonlyMap<string, Condition> = new Map(),
  ) {}

  /** What the law learner could name and ask without looking far. */
  get table(): Table {
    if (!this.madeTable) {
      const { evidence, signature, language, action } = this.inquiry;
      const cases = evidence.map(({ before, action: { row } }) => ({ state: before, roots: row }));
      this.madeTable = new Table({ cases, rootSorts: signature.actions.get(action)!, signature, language });
      this.madeTable.grow(REFERENCES);
    }
    return this.madeTable;
  }

  /** The same, with facts that say where these conditions hold. */
  testing(more: readonly Condition[]): Translation {
    const added = new Map(more.map((each, i) => [`$test${this.conditions.size + i}/${each.sorts.length}`, each]));
    const factsIn = (moment: Moment): Atom[] =>
      [...added].flatMap(([predicate, each]) => each.rowsIn(moment).map((row) => ({ predicate, row })));
    const inquiry = this.extended(
      'derived',
      added,
      (each) => this.premiumOf(each),
      (step, i) => ({ ...step, before: step.before.changed(factsIn(this.analysis.operands.moments[i])) }),
    );
    return more.length === 0
      ? this
      : new Translation(inquiry, this.analysis, this.events, new Map([...this.conditions, ...added]));
  }

  /** A shift that one event explains adds it. Where several do, or it would do no harm, it holds from the start. */
  showing({ all, marks }: Events): Translation {
    const events = new Map(all.map((event) => [event.predicate, event]));
    const inquiry = this.extended(
      'perceived',
      events,
      () => Infinity,
      (step, i) => {
        const { shifts, harmless } = marks[i];
        const sure = shifts.filter(({ length }) => length === 1).flat();
        return {
          ...step,
          before: step.before.changed(harmless).changed([], sure),
          after: step.after.changed([...harmless, ...sure]),
        };
      },
    );
    const translation = new Translation(inquiry, this.analysis, events, this.conditions);
    translation.madeTable = this.madeTable;
    return translation;
  }

  /** The same, where each step must add these of its events. */
  insisting(events: readonly (readonly Atom[])[]): Translation {
    const evidence = this.inquiry.evidence.map((step, i) => ({ ...step, before: step.before.changed([], events[i]) }));
    return new Translation({ ...this.inquiry, evidence }, this.analysis, this.events, this.conditions);
  }

  /** An inquiry into these steps alone, and into the blurs or into all else. */
  part(isKept: (moment: Moment) => boolean, ofBlurs: boolean): Inquiry {
    const { evidence, signature } = this.inquiry;
    const isBlur = (event?: Event): boolean => event?.kind === 'changes' && !event.formula;
    const [asked, others] = [ofBlurs, !ofBlurs].map((wanted) =>
      [...signature.perceived].filter(([predicate]) => isBlur(this.events.get(predicate)) === wanted),
    );
    return {
      ...this.inquiry,
      evidence: evidence.filter((_, i) => isKept(this.analysis.operands.moments[i])),
      signature: { ...signature, perceived: new Map(asked), derived: new Map([...others, ...signature.derived]) },
    };
  }

  conditionsIn(goals: readonly Literal[]): Condition[] {
    return goals.flatMap((goal) => {
      const denied = negatedIn(goal);
      return denied ? this.conditionsIn(denied) : (this.conditions.get(indicatorOf(goal)) ?? []);
    });
  }

  /** The formulas come last, so that nothing is computed for a law that does not apply. */
  unfolded<L extends Law>(law: L): L {
    const writer = this.writerFor(argsOf(law.action));
    this.write(law.body, writer);
    const [adds, deletes] = [law.adds.filter((effect) => !this.events.has(indicatorOf(effect))), [...law.deletes]];
    const witnesses = new Map<Reference, Term>();
    for (const effect of law.adds.filter((each) => !adds.includes(each))) {
      const [{ kind, formula, watch, witness }, key] = [this.events.get(indicatorOf(effect))!, argsOf(effect)];
      const { predicate, sorts, keyColumns, valueColumns } = watch.quantity;
      if (witness && !witnesses.has(witness)) witnesses.set(witness, this.naming(witness, writer));
      if (kind === 'changes' || !formula) deletes.push(writer.fact(watch.quantity, key));
      if (!formula) continue;
      const values = formula.values.map((each) => writer.term(each, witness ? [...key, witnesses.get(witness)!] : key));
      const args = sorts.map((_, column) => values[valueColumns.indexOf(column)] ?? key[keyColumns.indexOf(column)]);
      (kind === 'goes' ? deletes : adds).push(callOf(predicate, args));
    }
    return { ...law, body: writer.goals, adds, deletes };
  }

  private extended<T extends { readonly sorts: readonly Sort[] }>(
    among: 'perceived' | 'derived',
    predicates: ReadonlyMap<string, T>,
    premiumOf: (each: T) => number,
    rewritten: (step: Experience, index: number) => Experience,
  ): Inquiry {
    const { evidence, signature, language } = this.inquiry;
    const [sorts, premiums] = [new Map(signature[among]), new Map(signature.premiums)];
    for (const [predicate, each] of predicates) {
      sorts.set(predicate, each.sorts);
      premiums.set(predicate, premiumOf(each));
    }
    return {
      ...this.inquiry,
      evidence: evidence.map(rewritten),
      signature: { ...signature, [among]: sorts, premiums },
      language: language.defining(language.definitions, [...predicates.keys()]),
    };
  }

  /** What its goals take beyond one literal. Those that a formula needs anyway are free. */
  private premiumOf(condition: Condition): number {
    const { action, signature } = this.inquiry;
    const writer = this.writerFor(parametersFor(signature.actions.get(action)!.length));
    const slots = condition.sorts.map(() => writer.fresh());
    for (const { sorts, formula } of this.analysis.recipes)
      if (sorts.every((sort, i) => sort === condition.sorts[i]))
        formula.values.forEach((each) => writer.term(each, slots));
    const free = writer.goals.length;
    condition.write(writer, slots);
    return Math.max(0, goalsBits(writer.goals.slice(free)) - literalBits(slots.length));
  }

  private naming(reference: Reference, writer: Writer): Term {
    const phrasing = new Phrasing(this.inquiry.language.symbols, [...writer.parameters]);
    const [term, given] = [phrasing.termOf(reference), variablesOf(writer.parameters)];
    const own = new Map(
      [...variablesOf(phrasing.goals)].flatMap((name) => (given.has(name) ? [] : [[name, writer.fresh()]])),
    );
    this.write(
      phrasing.goals.map((goal) => substitute(goal, (name) => own.get(name))),
      writer,
    );
    return substitute(term, (name) => own.get(name));
  }

  private writerFor(parameters: readonly Term[]): Writer {
    return new Writer({
      symbols: this.inquiry.language.symbols,
      operations: this.analysis.operands.operations,
      parameters,
    });
  }

  /** To deny one side of a threshold for a named thing is to state the other, if the reading was never missing. */
  private oppositeOf([goal, other]: readonly Literal[], writer: Writer): Condition | undefined {
    const condition = this.conditions.get(indicatorOf(goal));
    const named = variablesOf([...writer.parameters, ...writer.goals.filter((each) => !negatedIn(each))]);
    if (other || !condition?.opposite || [...variablesOf([goal])].some((name) => !named.has(name))) return undefined;
    const { sorts, opposite } = condition;
    const isWhole = (moment: Moment): boolean =>
      condition.rowsIn(moment).length + opposite.rowsIn(moment).length === fillings(sorts, moment).length;
    return this.analysis.operands.moments.every(isWhole) ? opposite : undefined;
  }

  private write(goals: readonly Literal[], writer: Writer): void {
    for (const goal of goals) {
      const [denied, condition] = [negatedIn(goal), this.conditions.get(indicatorOf(goal))];
      const opposite = denied && this.oppositeOf(denied, writer);
      if (opposite) opposite.write(writer, argsOf(denied[0]));
      else if (denied) writer.deny((inner) => this.write(denied, inner));
      else if (condition) condition.write(writer, argsOf(goal));
      else writer.state(goal);
    }
  }
}
