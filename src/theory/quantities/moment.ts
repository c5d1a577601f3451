// One step, as far as numbers go. It lasts from one revision of the laws to the next, and keeps what was dear to compute.
import { memo } from '../../logic/collections.js';
import type { Language } from '../../planning/language.js';
import type { Facts, Row, State } from '../../planning/state.js';
import { entitiesOfSort } from '../insights/vocabulary.js';
import type { Experience, Trail } from '../laws/experience.js';
import type { Signature, Sort } from '../laws/signature.js';
import type { Expression, Form, Operator } from './expression.js';
import { amountOf, distanceOf, readingsIn, type Amount, type Quantity, type Reading } from './quantity.js';

const APPLY: Record<Exclude<Operator, 'distance'>, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  min: Math.min,
  max: Math.max,
  abs: Math.abs,
};

/** Two slots make an exact key, and more a hash. */
const [SLOT_BASE, HASH_RANGE] = [2 ** 26 - 5, 2 ** 53];

const MOMENTS = new WeakMap<Trail, WeakMap<object, Moment[]>>();

export class Moment {
  private readonly tables = new Map<string, Facts>();
  private readonly amounts = new Map<number, Amount | undefined>();
  /** By the expression, and then by the slots that it reads. */
  private readonly results = new Map<string, Map<number, Amount | undefined>>();
  private readonly members = new Map<Sort, number[]>();
  private readonly pairs = new Map<string, Map<string, Reading[]>[]>();

  constructor(
    readonly before: State,
    readonly action: Row,
    readonly after: State,
    private readonly signature: Signature,
    private readonly language: Language,
  ) {}

  static of({ trail, time, before, action, after }: Experience, signature: Signature, language: Language): Moment {
    // Several refused actions may share a time.
    const byAction = memo(MOMENTS, trail, () => new WeakMap());
    const byTime = memo(byAction, action, () => []);
    // The trail's own states, which hold every reading, whatever is ignored or recalled just now.
    const [was, is] = [time, before === after ? time : time + 1].map((each) => trail.states[each] ?? before);
    return (byTime[time] ??= new Moment(was, action.row, is, signature, language));
  }

  /** Before the step and after it. */
  readings(quantity: Quantity): readonly Map<string, Reading[]>[] {
    return memo(this.pairs, quantity.predicate, () =>
      [this.before, this.after].map((state) => readingsIn(state, quantity, this.language.symbols)),
    );
  }

  facts(predicate: string): Facts {
    return memo(this.tables, predicate, () => this.language.facts(this.before, predicate));
  }

  /** All of the sort that the facts before the step mention. */
  all(sort: Sort): readonly number[] {
    return memo(this.members, sort, () => entitiesOfSort(this.before, this.signature, sort));
  }

  amount(symbol: number): Amount | undefined {
    if (!this.amounts.has(symbol)) this.amounts.set(symbol, amountOf(this.language.symbols.term(symbol)));
    return this.amounts.get(symbol);
  }

  /** Nothing, where a reading is missing or is not the only one. */
  value(expression: Expression, slots: Row): Amount | undefined {
    const { form, id } = expression;
    if (form.kind !== 'reading' && form.kind !== 'call') return this.computed(expression, slots);
    let key = 0;
    for (let i = 0; i < slots.length; i++)
      if ((expression.slots >> i) & 1) key = (key * SLOT_BASE + slots[i]) % HASH_RANGE;
    const known = memo(this.results, id, () => new Map());
    return known.get(key) ?? known.set(key, this.computed(expression, slots)).get(key);
  }

  private computed({ form, args, shape }: Expression, slots: Row): Amount | undefined {
    if (form.kind === 'constant') return form.value;
    if (form.kind === 'argument' || form.kind === 'reading') {
      const amount = form.kind === 'argument' ? this.amount(this.action[form.index]) : this.read(form, slots);
      return amount?.length === (shape || 1) ? amount : undefined;
    }
    const values: Amount[] = [];
    for (const arg of args) {
      const value = this.value(arg, slots);
      if (!value) return undefined;
      values.push(value);
    }
    const [a, b = a] = values;
    if (form.kind === 'part') return [a[form.index]];
    if (form.kind === 'vector') return values.flat();
    if (form.kind === 'arithmetic') {
      const { operator } = form;
      return operator === 'distance' ? [distanceOf(a, b)] : a.map((part, i) => APPLY[operator](part, b[i]));
    }
    return form.operation.apply(values);
  }

  private read({ quantity, key, place }: Form & { kind: 'reading' }, slots: Row): Amount | undefined {
    const wanted: number[] = [];
    let mask = 0;
    key.forEach((name, i) => {
      if (name.kind === 'any') return;
      const column = quantity.keyColumns[i];
      mask |= 1 << column;
      wanted[column] =
        name.kind === 'constant' ? name.symbol : (name.kind === 'slot' ? slots : this.action)[name.index];
    });
    let found: Row | undefined;
    const isAmbiguous = this.facts(quantity.predicate).some(mask, wanted, (row) => {
      const isSecond = found !== undefined;
      found = row;
      return isSecond;
    });
    return found && !isAmbiguous ? this.amount(found[quantity.valueColumns[place]]) : undefined;
  }
}
