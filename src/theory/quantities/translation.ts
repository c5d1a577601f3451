// An inquiry about numbers as one without them, and its laws as laws about numbers again.
import { literalBits } from '../../logic/bits.js';
import { negatedIn } from '../../logic/goals.js';
import { argsOf, indicatorOf, type Literal } from '../../logic/term.js';
import type { Law } from '../../planning/model.js';
import type { Atom } from '../../planning/state.js';
import type { Inquiry } from '../laws/inquiry.js';
import { named } from '../laws/phrasing.js';
import type { Condition } from './condition.js';
import type { Event, Events } from './events.js';
import type { Operands } from './operands.js';
import { Writer } from './writer.js';

export class Translation {
  private constructor(
    readonly inquiry: Inquiry,
    private readonly operands: Operands,
    private readonly events: ReadonlyMap<string, Event>,
    private readonly conditions: ReadonlyMap<string, Condition>,
  ) {}

  /** A shift that one event explains adds it. Where several do, or it would do no harm, it holds from the start. */
  static of(given: Inquiry, operands: Operands, { all, marks }: Events): Translation {
    const evidence = given.evidence.map((step, i) => {
      const sure = marks[i].shifts.filter(({ length }) => length === 1).flat();
      const before = step.before.changed(marks[i].harmless).changed([], sure);
      return { ...step, before, after: step.after.changed([...marks[i].harmless, ...sure]) };
    });
    const { signature, language } = given;
    const inquiry = {
      ...given,
      evidence,
      signature: {
        ...signature,
        perceived: new Map([...signature.perceived, ...all.map(({ predicate, sorts }) => [predicate, sorts] as const)]),
        premiums: new Map([
          ...(signature.premiums ?? []),
          ...all.map(({ predicate }) => [predicate, Infinity] as const),
        ]),
      },
      language: language.defining(
        language.definitions,
        all.map(({ predicate }) => predicate),
      ),
    };
    return new Translation(inquiry, operands, new Map(all.map((event) => [event.predicate, event])), new Map());
  }

  /** The same, with facts that say where these conditions hold. */
  testing(more: readonly Condition[]): Translation {
    if (more.length === 0) return this;
    const { evidence, signature, language } = this.inquiry;
    const added = more.map((each, i) => [`$test${this.conditions.size + i}/${each.sorts.length}`, each] as const);
    const inquiry = {
      ...this.inquiry,
      evidence: evidence.map((step, i) => {
        const facts = added.flatMap(([predicate, each]) =>
          each.rowsIn(this.operands.moments[i]).map((row) => ({ predicate, row })),
        );
        return { ...step, before: step.before.changed(facts) };
      }),
      signature: {
        ...signature,
        derived: new Map([...signature.derived, ...added.map(([predicate, { sorts }]) => [predicate, sorts] as const)]),
        premiums: new Map([
          ...signature.premiums!,
          ...added.map(
            ([predicate, { bits, sorts }]) => [predicate, Math.max(0, bits - literalBits(sorts.length))] as const,
          ),
        ]),
      },
      language: language.defining(
        language.definitions,
        added.map(([predicate]) => predicate),
      ),
    };
    return new Translation(inquiry, this.operands, this.events, new Map([...this.conditions, ...added]));
  }

  /** The same, where each step must add these of its events. */
  insisting(events: readonly (readonly Atom[])[]): Translation {
    const evidence = this.inquiry.evidence.map((step, i) => ({ ...step, before: step.before.changed([], events[i]) }));
    return new Translation({ ...this.inquiry, evidence }, this.operands, this.events, this.conditions);
  }

  conditionsIn(goals: readonly Literal[]): Condition[] {
    return goals.flatMap((goal) => {
      const denied = negatedIn(goal);
      return denied ? this.conditionsIn(denied) : (this.conditions.get(indicatorOf(goal)) ?? []);
    });
  }

  /** The formulas come last, so that nothing is computed for a law that does not apply. */
  unfolded<L extends Law>(law: L): L {
    const { symbols } = this.inquiry.language;
    const writer = new Writer({ symbols, operations: this.operands.operations, parameters: argsOf(law.action) });
    this.write(law.body, writer);
    const [adds, deletes] = [[] as Literal[], [...law.deletes]];
    for (const effect of law.adds) {
      const event = this.events.get(indicatorOf(effect));
      if (!event) {
        adds.push(effect);
        continue;
      }
      const [{ kind, formula, watch }, slots] = [event, argsOf(effect)];
      const { predicate, sorts, keyColumns, valueColumns } = watch.quantity;
      if (kind === 'changes' || !formula) deletes.push(writer.fact(watch.quantity, slots.slice(0, keyColumns.length)));
      if (!formula) continue;
      const values = formula.values.map((each) => writer.term(each, slots));
      const args = sorts.map((_, column) => values[valueColumns.indexOf(column)] ?? slots[keyColumns.indexOf(column)]);
      (kind === 'goes' ? deletes : adds).push(named(predicate, args));
    }
    return { ...law, body: writer.goals, adds, deletes };
  }

  private write(goals: readonly Literal[], writer: Writer): void {
    for (const goal of goals) {
      const [denied, condition] = [negatedIn(goal), this.conditions.get(indicatorOf(goal))];
      if (denied) writer.deny((inner) => this.write(denied, inner));
      else if (condition) condition.write(writer, argsOf(goal));
      else writer.state(goal);
    }
  }
}
