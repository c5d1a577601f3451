// A table does not describe itself, so the types of its arguments are worked out from their values.
import type { Action, ArgumentType, Description, Fact } from '../../agent/world.js';
import { addNew, distinctBy, grouped, increment, memo } from '../../logic/collections.js';
import { lookalikes, slips, type Doubt } from '../../logic/spellings.js';
import { quote } from '../../logic/text.js';
import { isAttribute, isQuantity } from '../../theory/laws/signature.js';
import { MOST } from '../protocol.js';
import type { ColumnType } from './table-options.js';

/** The steps that tell whether a predicate lists all things of a type. */
export const SAMPLE = 100;
const CHANGING_SHARE = 0.15;

type Step = { readonly action: Action; readonly facts: readonly Fact[] };
type Role = 'predicates' | 'actions';

/** One argument of one predicate or action. */
interface Slot {
  readonly name: string;
  /** What a fact is about, a column's value, another argument of a relation, or one of an action. */
  readonly place: 'subject' | 'value' | 'related' | 'action';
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
  /** How often an action took each name in a state that did not mention it. */
  private readonly unlisted = new Map<string, number>();
  private readonly sample: Step[] = [];

  /** `kinds` has the type of the last argument of each predicate that a column gives. */
  constructor(private readonly kinds: ReadonlyMap<string, ColumnType>) {}

  /** Says what is wrong, if anything. */
  notice(role: Role, [name, ...values]: Fact): string | undefined {
    increment(this.counts[role], name);
    let slots = this.slots[role].get(name);
    if (!slots) {
      if (values.length > MOST.arguments) return `${quote(name)} has more than ${MOST.arguments} arguments`;
      if (this.slots[role].size === MOST.declarations) return `the log has more than ${MOST.declarations} ${role}`;
      slots = values.map((_, i) => {
        const kind = role === 'predicates' && i === values.length - 1 ? this.kinds.get(name) : undefined;
        const isSubject = kind ? kind === 'object' : i === 0;
        return {
          name: i === 0 || kind ? name : `${name}_${i + 1}`,
          place: role === 'actions' ? 'action' : isSubject ? 'subject' : kind ? 'value' : 'related',
          names: new Map(),
          low: Infinity,
          high: -Infinity,
        };
      });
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

  noticeStep(action: Action, facts: readonly Fact[]): void {
    if (this.sample.length < SAMPLE) this.sample.push({ action, facts });
    for (const value of action.slice(1))
      if (typeof value === 'string' && !facts.some((fact) => fact.includes(value, 1))) increment(this.unlisted, value);
  }

  declarations(): Pick<Description, Role | 'lasting'> {
    const types = typesOf([...this.slots.predicates.values(), ...this.slots.actions.values()].flat(), this.sample);
    const typeOf = (slot: Slot, role: Role): ArgumentType => {
      if (slot.names.size === 0) return role === 'actions' ? { number: [slot.low, slot.high] } : 'number';
      return types.get(slot)!;
    };
    const declared = (role: Role): Description[Role] =>
      Object.fromEntries([...this.slots[role]].map(([name, slots]) => [name, slots.map((slot) => typeOf(slot, role))]));
    // No state lists all that an action may name, such as the stations of `goto`, or an empty peg.
    const chosen = [...types]
      .filter(([{ place }]) => place === 'action')
      .flatMap(([{ names }, type]) => [...names.keys()].map((name) => ({ name, type })))
      .filter(({ name, type }) => isAttribute(type) || this.unlisted.get(name)! > 1);
    const lasting = [...grouped(chosen, ({ type }) => type)].map(([type, own]) => [
      type,
      [...new Set(own.map(({ name }) => name))].slice(0, MOST.items),
    ]);
    return {
      predicates: declared('predicates'),
      actions: declared('actions'),
      ...(lasting.length > 0 && { lasting: Object.fromEntries(lasting) }),
    };
  }
}

/**
 * Arguments that share a name have one type. It is a kind of entity if facts are about its names, or if actions take
 * them from relations and no column has them as values. Otherwise it is an attribute, so that laws may name them.
 */
function typesOf(slots: readonly Slot[], sample: readonly Step[]): Map<Slot, string> {
  const holders = new Map<string, Slot[]>();
  for (const slot of slots) for (const name of slot.names.keys()) memo(holders, name, () => []).push(slot);
  const types = new Map<Slot, string>();
  const taken = new Set<string>();
  const places = ['subject', 'value', 'action', 'related'];
  for (const first of slots.toSorted((a, b) => places.indexOf(a.place) - places.indexOf(b.place))) {
    if (types.has(first)) continue;
    const joined = new Set([first]);
    for (const slot of joined) {
      for (const name of slot.names.keys()) {
        for (const other of holders.get(name) ?? []) joined.add(other);
        holders.delete(name);
      }
    }
    const isRelated = [...joined].some(({ place }) => place === 'related');
    const isKind = first.place === 'subject' || (first.place === 'action' && isRelated);
    let type = isKind ? nounFor([...joined], sample) : `#${first.name}`;
    // An action may be called as a column is, and a column as a type of the protocol.
    while (first.names.size > 0 && (isQuantity(type) || !addNew(taken, type))) type += '_';
    for (const slot of joined) types.set(slot, type);
  }
  return types;
}

/** A predicate that says what all the things are, as `block(a)` does and `clear(a)` does not. Else the `car` of `car1` and `car2`. */
function nounFor(slots: readonly Slot[], sample: readonly Step[]): string {
  const names = new Set<unknown>(slots.flatMap((slot) => [...slot.names.keys()]));
  const listsAll = ({ name, place }: Slot): boolean => {
    const rows = sample.map(({ facts }) => facts.filter((fact) => fact[0] === name));
    const isWhole = ({ action, facts }: Step, at: number): boolean => {
      const listed = new Set(rows[at].map(([, thing]) => thing));
      return [action, ...facts].every((tuple) => tuple.slice(1).every((arg) => !names.has(arg) || listed.has(arg)));
    };
    // What `block(a, red)` adds may differ between episodes, while `at(a, dock)` changes all the time.
    const details = rows.map((own) => String(own.filter(({ length }) => length > 2)));
    const changes = details.filter((each, at) => at > 0 && each !== details[at - 1]).length;
    return place === 'subject' && sample.every(isWhole) && changes <= CHANGING_SHARE * sample.length;
  };
  const stems = new Set([...names].map((name) => /^(\p{L}+)[_-]?\d+$/u.exec(String(name))?.[1]));
  return slots.find(listsAll)?.name ?? (stems.size === 1 ? [...stems][0] : undefined) ?? 'thing';
}
