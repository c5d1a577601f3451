// What one payoff pays for a step.
import { quantityOf } from '../logic/engine/arithmetic.js';
import { indicatorOf, variablesOf } from '../logic/term.js';
import { askedIn, hasContext, NEXT, withContext } from './context.js';
import type { Row } from './facts.js';
import { Language } from './language.js';
import { Matcher } from './matcher.js';
import { Memory } from './memory.js';
import { ANY_ACTION, PROCESS, type Payoff } from './model.js';
import { State, type Atom } from './state.js';

export class CompiledPayoff {
  private readonly action?: string;
  private readonly body: Matcher;
  private readonly awaited: readonly string[];
  private readonly known: Memory<number>;

  constructor(
    readonly payoff: Payoff,
    language: Language,
  ) {
    const { action, body } = payoff;
    this.action = action && indicatorOf(action);
    this.body = new Matcher(language, body, [...variablesOf(action ? [action] : [])]);
    this.awaited = askedIn([payoff], NEXT);
    this.known = new Memory([{ action: ANY_ACTION, body }], language);
  }

  /** NaN where it does not apply. */
  amount(before: State, action: Atom, next: State): number {
    if (!this.action) return this.amountIn(next);
    if (this.action !== PROCESS) return this.action === action.predicate ? this.amountIn(before, action.row) : NaN;
    if (hasContext(before, action)) return this.amountIn(before);
    return this.known.of(before, action, next, 0, () =>
      this.amountIn(withContext(before, action, next, this.awaited, this.body.symbols)),
    );
  }

  private amountIn(state: State, args: Row = []): number {
    const [{ amount, reward, each }, { body }] = [this.payoff, this];
    let total = NaN;
    body.some(state, args, (slots) => {
      total =
        (total || 0) + (amount ? Number(quantityOf(body.symbols.term(slots[body.slotOf(amount.variable)]))) : reward);
      return !each;
    });
    return total;
  }
}
