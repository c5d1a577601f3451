// Sets a predicted state beside what was seen. Readings count as the same within their noise.
import type { Symbols } from '../logic/symbols.js';
import { drawnIn, type DrawnNumber } from '../planning/model.js';
import { atomHash, type Atom, type State } from '../planning/state.js';
import { namesStranger, Showing, type Change } from './laws/changes.js';
import type { Experience } from './laws/experience.js';
import type { Signature } from './laws/signature.js';
import { areAlike, Noise, unmatched } from './quantities/noise.js';
import { quantitiesIn, readingOf, readingsIn, type Quantity } from './quantities/quantity.js';
import type { Theory } from './theory.js';

export class Comparison {
  readonly noise: Noise;
  readonly quantities: ReadonlyMap<string, Quantity>;
  /** The predicates in which states are not held to differ. */
  readonly leftOut = new Set<string>();
  /** The numbers in which new things are not held to differ. */
  drawn: readonly DrawnNumber[];

  constructor(
    readonly signature: Signature,
    readonly symbols: Symbols,
    stated: Partial<Theory> = {},
  ) {
    const quantities = quantitiesIn(signature.perceived);
    this.quantities = new Map(quantities.map((quantity) => [quantity.predicate, quantity]));
    this.noise = new Noise(quantities, symbols, stated);
    this.drawn = drawnIn(stated.laws ?? []);
  }

  /** Gauges the noise by the readings that the step shows. One that is only remembered repeats to the last digit. */
  notice(step: Experience): void {
    const showing = new Showing(step, this.signature);
    this.noise.notice(step, (reading) => showing.isInSight(reading));
  }

  /** What `to` has that `from` lacks, and the other way round, as far as the step shows it. */
  differences(step: Experience, from: State, to: State = step.after): Change[] {
    if (from.hash === to.hash) return [];
    const showing = new Showing(step, this.signature);
    const lacking = (some: State, others: State, added: boolean): Change[] =>
      [...this.signature.perceived.keys()]
        .flatMap((predicate) =>
          this.leftOut.has(predicate) ? [] : this.unmatched(predicate, some, others, step.before),
        )
        .filter((atom) => showing.isInSight(atom))
        .map((atom) => ({ added, atom }));
    return [...lacking(to, from, true), ...lacking(from, to, false)];
  }

  /** Whether the step led to this state. */
  agrees(step: Experience, state: State): boolean {
    return this.contradictions(step, state).length === 0;
  }

  /** The differences that refute the state. A law that takes a reading away and gives none says only that it changes. */
  contradictions(step: Experience, state: State): Change[] {
    const isVague = ({ added, atom }: Change): boolean => {
      const quantity = this.quantities.get(atom.predicate);
      if (!added || !quantity) return false;
      const key = readingOf(quantity, atom.row, this.symbols).key.join();
      const [was, due] = [step.before, state].map((each) => readingsIn(each, quantity, this.symbols).has(key));
      return was && !due && !this.has(step.before, atom);
    };
    return this.differences(step, state).filter((change) => !isVague(change));
  }

  /** Whether the state has the fact, or a reading like it. What was not there `before` may differ in the numbers that are drawn. */
  has(state: State, atom: Atom, before?: State): boolean {
    if (state.has(atom)) return true;
    return (
      this.quantities.has(atom.predicate) &&
      state.facts(atom.predicate).rows.some((row) => this.areAlike(atom, { predicate: atom.predicate, row }, before))
    );
  }

  areAlike(a: Atom, b: Atom, before?: State): boolean {
    if (a.predicate !== b.predicate) return false;
    const quantity = this.quantities.get(a.predicate);
    if (!(quantity?.keyColumns ?? [...a.row.keys()]).every((column) => a.row[column] === b.row[column])) return false;
    const [these, those] = [a, b].map(({ row }) => quantity && readingOf(quantity, row, this.symbols).values);
    return !quantity || areAlike(these!, those!, this.tolerancesOf(a, before));
  }

  /** The same for facts that differ in nothing but their numbers. */
  subjectOf({ predicate, row }: Atom): number {
    return atomHash({ predicate, row: this.quantities.get(predicate)?.keyColumns.map((column) => row[column]) ?? row });
  }

  private tolerancesOf(atom: Atom, before?: State): readonly number[] {
    const quantity = this.quantities.get(atom.predicate)!;
    const tolerances = this.noise.tolerances(quantity);
    const drawn = this.drawn.filter(({ predicate }) => predicate === atom.predicate);
    if (drawn.length === 0 || !before || !namesStranger(atom, before, this.signature)) return tolerances;
    return quantity.valueColumns.map((column, i) =>
      drawn.some((each) => each.column === column) ? Infinity : tolerances[i],
    );
  }

  private unmatched(predicate: string, state: State, other: State, before: State): Atom[] {
    const [own, others] = [state.facts(predicate), other.facts(predicate)];
    if (own.hash === others.hash) return [];
    const quantity = this.quantities.get(predicate);
    if (!quantity) return own.minus(others).map((row) => ({ predicate, row }));
    const rivals = readingsIn(other, quantity, this.symbols);
    return [...readingsIn(state, quantity, this.symbols)]
      .flatMap(([key, readings]) =>
        unmatched(readings, rivals.get(key) ?? [], this.tolerancesOf({ predicate, row: readings[0].row }, before)),
      )
      .map(({ row }) => ({ predicate, row }));
  }
}
