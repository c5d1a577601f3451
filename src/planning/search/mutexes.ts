// Which facts can hold together, by reachability of pairs (Haslum and Geffner's h²). It only guides a search, so it
// may pass over the rare pair that two unrelated effects of one action bring about.
import { exclude, holds, include, membersOf } from '../../logic/bit-set.js';
import { affirmed, indexed, isDenial, subjectOf, type Axiom, type Condition, type Effect } from '../ground/task.js';
import { packed, type Packed, type PackedSpace } from './packed.js';

export class Mutexes {
  /** The task's effects, each with what other effects of its action surely do beside it. */
  readonly effects: readonly Effect[];
  /** For each fact, the facts that may hold with it. */
  private readonly together: readonly Packed[];
  private readonly axiomsOf: readonly Axiom[][];
  private readonly ruledOut = new Map<Condition, Packed>();

  constructor(private readonly space: PackedSpace) {
    const { size, effects, axioms, start } = space.task;
    this.axiomsOf = indexed(size, axioms, ({ head }) => [head]);
    this.effects = effects.map((effect) => this.completed(effect));
    this.together = Array.from({ length: size }, () => packed(size));
    const reached = packed(size, start);
    for (const fact of start) this.together[fact].set(reached);
    for (let grown = true; grown && space.budget.spend(effects.length * reached.length * 3);) {
      grown = false;
      for (const effect of this.effects) grown = this.apply(effect, reached) || grown;
    }
  }

  /** Whether the condition cannot hold while the fact does. */
  clash(condition: Condition, fact: number): boolean {
    if (this.isDerived(fact)) return false;
    if (isDenial(condition)) return holds(this.excluded(condition), fact);
    return !this.isDerived(subjectOf(condition)) && !holds(this.together[subjectOf(condition)], fact);
  }

  /** Whether the effect cannot occur and leave the fact true. */
  threatens({ when, deletes }: Effect, fact: number): boolean {
    return deletes.includes(fact) || when.some((condition) => this.clash(condition, fact));
  }

  private isDerived(proposition: number): boolean {
    return this.axiomsOf[proposition].length > 0;
  }

  private apply({ when, adds, deletes }: Effect, reached: Packed): boolean {
    const needs = when.filter((each) => !isDenial(each) && !this.isDerived(subjectOf(each))).map(subjectOf);
    if (!needs.every((a) => needs.every((b) => holds(this.together[a], b)))) return false;
    const beside = reached.slice();
    for (const need of needs) for (let i = 0; i < beside.length; i++) beside[i] &= this.together[need][i];
    for (const excluded of when.filter(isDenial).map((denial) => this.excluded(denial))) {
      for (let i = 0; i < beside.length; i++) beside[i] &= ~excluded[i];
    }
    for (const fact of deletes) exclude(beside, fact);
    for (const fact of adds) include(beside, fact);
    let grown = false;
    for (const fact of adds) {
      include(reached, fact);
      const own = this.together[fact];
      for (const other of membersOf(beside.map((word, i) => word & ~own[i]))) {
        include(own, other);
        include(this.together[other], fact);
        grown = true;
      }
    }
    return grown;
  }

  /** The facts that a denial rules out: its own, and each that alone would derive it. */
  private excluded(denial: Condition): Packed {
    let facts = this.ruledOut.get(denial);
    if (!facts) {
      const sufficient = new Set([subjectOf(denial)]);
      for (const each of sufficient) {
        for (const { when } of this.axiomsOf[each]) {
          if (when.length === 1 && !isDenial(when[0])) sufficient.add(subjectOf(when[0]));
        }
      }
      this.ruledOut.set(denial, (facts = packed(this.space.task.size, sufficient)));
    }
    return facts;
  }

  /** A sibling that deletes a fact only where the fact holds leaves it false all the same. */
  private completed(effect: Effect): Effect {
    const [adds, deletes, siblings] = [[...effect.adds], [...effect.deletes], this.space.effectsOf[effect.action]];
    this.space.budget.spend(siblings.length * 2);
    for (const other of siblings) {
      const further = other.when.filter((condition) => !effect.when.includes(condition));
      if (other === effect || further.length > 1) continue;
      if (further.length === 0) adds.push(...other.adds);
      deletes.push(...other.deletes.filter((fact) => further.length === 0 || further[0] === affirmed(fact)));
    }
    return { ...effect, adds, deletes: deletes.filter((fact) => !adds.includes(fact)) };
  }
}
