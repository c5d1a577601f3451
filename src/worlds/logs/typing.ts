// A table does not describe itself, so the types of its arguments are worked out from their values.
import type { ArgumentType, Description, Fact, Value } from '../../agent/world.js';

type Role = 'predicates' | 'actions';

/** One argument of one predicate or action. */
interface Slot {
  readonly name: string;
  /** Whether it is what a fact is about or an action is done to, as opposed to a value that something has. */
  readonly subject: boolean;
  readonly names: Set<Value>;
  low: number;
  high: number;
}

export class Typing {
  private readonly slots = { predicates: new Map<string, Slot[]>(), actions: new Map<string, Slot[]>() };

  /** Says what is wrong, if the name had another number of arguments before. `isValue` marks a cell of a column. */
  notice(role: Role, [name, ...values]: Fact, isValue = false): string | undefined {
    let slots = this.slots[role].get(name);
    if (!slots) {
      slots = values.map((_, i) => ({
        name: i === 0 ? name : `${name}_${i + 1}`,
        subject: role === 'actions' || (i === 0 && !isValue),
        names: new Set(),
        low: Infinity,
        high: -Infinity,
      }));
      this.slots[role].set(name, slots);
    }
    if (slots.length !== values.length) return `"${name}" has ${values.length} arguments here, but had ${slots.length}`;
    for (const [i, value] of values.entries()) {
      const slot = slots[i];
      if (typeof value !== 'number') slot.names.add(value);
      else [slot.low, slot.high] = [Math.min(slot.low, value), Math.max(slot.high, value)];
    }
    return undefined;
  }

  /** Arguments that share a name have one type. It is a kind of entity if one of them is a subject, and else an attribute. */
  declarations(): Pick<Description, Role> {
    const kinds = kindsAmong([...this.slots.predicates.values(), ...this.slots.actions.values()].flat());
    const typeOf = (slot: Slot, role: Role): ArgumentType => {
      if (slot.names.size === 0) return role === 'actions' ? { number: [slot.low, slot.high] } : 'number';
      const kind = kinds.get(slot)!;
      return kind.find(({ subject }) => subject)?.name ?? `#${kind[0].name}`;
    };
    const declared = (role: Role): Description[Role] =>
      Object.fromEntries([...this.slots[role]].map(([name, slots]) => [name, slots.map((slot) => typeOf(slot, role))]));
    return { predicates: declared('predicates'), actions: declared('actions') };
  }
}

/** For each slot, all that are joined to it by shared names, in the order given. */
function kindsAmong(slots: readonly Slot[]): Map<Slot, Slot[]> {
  const kinds = new Map(slots.map((slot) => [slot, [slot]]));
  const firstWith = new Map<Value, Slot>();
  for (const slot of slots) {
    for (const name of slot.names) {
      if (!firstWith.has(name)) firstWith.set(name, slot);
      const [own, other] = [kinds.get(slot)!, kinds.get(firstWith.get(name)!)!];
      if (own === other) continue;
      const joined = slots.filter((each) => own.includes(each) || other.includes(each));
      for (const each of joined) kinds.set(each, joined);
    }
  }
  return kinds;
}
