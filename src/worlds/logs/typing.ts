// A table does not describe itself, so the types of its arguments are worked out from their values.
import type { ArgumentType, Description, Fact } from '../../agent/world.js';
import { distinctBy, increment, memo } from '../../logic/collections.js';
import { lookalikes, slips, type Doubt } from '../../logic/spellings.js';
import { quote } from '../../logic/text.js';
import { MOST } from '../protocol.js';

type Role = 'predicates' | 'actions';

/** One argument of one predicate or action. */
interface Slot {
  readonly name: string;
  /** Whether it is what a fact is about or an action is done to, as opposed to a value that something has. */
  readonly subject: boolean;
  /** How often each name stands there. */
  readonly names: Map<string, number>;
  low: number;
  high: number;
}

/** A name that may be a misspelling of another. */
export interface Misspelling extends Doubt {
  readonly role: Role;
  /** Whether it occurs only once, beside many of the other. */
  readonly isSlip: boolean;
  readonly isIn: (tuple: Fact) => boolean;
}

export class Typing {
  private readonly counts = { predicates: new Map<string, number>(), actions: new Map<string, number>() };
  private readonly slots = { predicates: new Map<string, Slot[]>(), actions: new Map<string, Slot[]>() };

  /** Says what is wrong, if anything. `isValue` marks a cell of a column. */
  notice(role: Role, [name, ...values]: Fact, isValue = false): string | undefined {
    increment(this.counts[role], name);
    let slots = this.slots[role].get(name);
    if (!slots) {
      if (values.length > MOST.arguments) return `${quote(name)} has more than ${MOST.arguments} arguments`;
      if (this.slots[role].size === MOST.declarations) return `the log has more than ${MOST.declarations} ${role}`;
      slots = values.map((_, i) => ({
        name: i === 0 ? name : `${name}_${i + 1}`,
        subject: role === 'actions' || (i === 0 && !isValue),
        names: new Map(),
        low: Infinity,
        high: -Infinity,
      }));
      this.slots[role].set(name, slots);
    }
    if (slots.length !== values.length)
      return `${quote(name)} has ${values.length} arguments here, but had ${slots.length}`;
    for (const [i, value] of values.entries()) {
      const slot = slots[i];
      if (typeof value !== 'number') increment(slot.names, String(value));
      else [slot.low, slot.high] = [Math.min(slot.low, value), Math.max(slot.high, value)];
    }
    return undefined;
  }

  misspellings(): Misspelling[] {
    const among = (role: Role, counts: Map<string, number>, at: number, name?: string): Misspelling[] => {
      const slipped = slips(counts);
      return distinctBy([...slipped, ...lookalikes(counts)], ({ rare }) => rare).map((doubt) => ({
        ...doubt,
        role,
        isSlip: slipped.includes(doubt),
        isIn: (tuple) => tuple[at] === doubt.rare && (name ?? tuple[0]) === tuple[0],
      }));
    };
    return (['predicates', 'actions'] as const).flatMap((role) => [
      ...among(role, this.counts[role], 0),
      ...[...this.slots[role]].flatMap(([name, slots]) =>
        slots.flatMap(({ names }, i) => among(role, names, i + 1, name)),
      ),
    ]);
  }

  declarations(): Pick<Description, Role> {
    const types = typesOf([...this.slots.predicates.values(), ...this.slots.actions.values()].flat());
    const typeOf = (slot: Slot, role: Role): ArgumentType => {
      if (slot.names.size === 0) return role === 'actions' ? { number: [slot.low, slot.high] } : 'number';
      return types.get(slot)!;
    };
    const declared = (role: Role): Description[Role] =>
      Object.fromEntries([...this.slots[role]].map(([name, slots]) => [name, slots.map((slot) => typeOf(slot, role))]));
    return { predicates: declared('predicates'), actions: declared('actions') };
  }
}

/** Arguments that share a name have one type. It is a kind of entity if one of them is a subject, and else an attribute. */
function typesOf(slots: readonly Slot[]): Map<Slot, string> {
  const holders = new Map<string, Slot[]>();
  for (const slot of slots) for (const name of slot.names.keys()) memo(holders, name, () => []).push(slot);
  const types = new Map<Slot, string>();
  for (const first of [...slots.filter(({ subject }) => subject), ...slots]) {
    const joined = new Set(types.has(first) ? [] : [first]);
    for (const slot of joined) {
      types.set(slot, first.subject ? first.name : `#${first.name}`);
      for (const name of slot.names.keys()) {
        for (const other of holders.get(name) ?? []) joined.add(other);
        holders.delete(name);
      }
    }
  }
  return types;
}
