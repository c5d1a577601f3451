// The laws, for the things of one state, as a circuit. It imagines a step a hundred times as fast as the simulator.
// Each fact that can change has a slot: its margin, and its numbers. Facts that differ only in their numbers share one.
import { termKey } from '../../logic/canonical.js';
import { grouped, indices, memo } from '../../logic/collections.js';
import { quantityOf } from '../../logic/engine/arithmetic.js';
import { hashOf, textHash } from '../../logic/hash.js';
import {
  argsOf,
  indicatorOf,
  isList,
  list,
  literal,
  nameOf,
  substitute,
  variable,
  type Literal,
  type Term,
} from '../../logic/term.js';
import { askedIn, DONE, NAME_DONE, NEXT } from '../context.js';
import { ANY_ACTION, type Law, type Payoff } from '../model.js';
import { luckOf } from '../outcomes.js';
import { literalOf } from '../state.js';
import { SURE, type Wire } from './circuit.js';
import { widthOf, type Futures, type Setting } from './futures.js';
import { isNumber, resolved, termOf, TooIntricate, Tracer, type Fact, type Proof, type Scene } from './tracer.js';

/** A fact that the laws add may let them add another. */
const MOST_ROUNDS = 8;
/** Takes a share that lies on the border between two moves to the later one. */
const BORDER = 1e-13;

interface Slot {
  readonly predicate: string;
  /** With a wire for each number. */
  readonly args: readonly Term[];
  /** Its margin, and then its numbers. */
  readonly wires: readonly Wire[];
  readonly start: readonly number[];
}

/** Nothing, where the laws make things, search, or keep several facts for one slot. */
export function compiledFutures(setting: Setting): Futures | undefined {
  try {
    return setting.simulator.language.namings.length > 0 ? undefined : new Compiler(setting).futures();
  } catch (error) {
    if (error instanceof TooIntricate) return undefined;
    throw error;
  }
}

class Compiler {
  private readonly tracer: Tracer;
  private readonly laws: readonly Law[];
  private readonly changing: readonly string[];
  private readonly slots = new Map<string, Slot>();
  private readonly shares: readonly Wire[];
  /** By the draw that each decides. */
  private readonly lucks = new Map<string, Wire>();

  constructor(private readonly setting: Setting) {
    const { simulator, state, moves } = setting;
    const { model, language } = simulator;
    this.tracer = new Tracer(language, state);
    this.laws = [...model.laws, ...(model.counting ?? [])];
    this.changing = [...new Set(this.laws.flatMap(({ adds, deletes }) => [...adds, ...deletes].map(indicatorOf)))];
    this.shares = indices(widthOf(moves)).map(() => this.tracer.circuit.input());
    const facts = this.changing.flatMap((predicate) =>
      state.facts(predicate).rows.map((row) => literalOf({ predicate, row }, language.symbols)),
    );
    for (const fact of facts) this.makeSlot(fact, true);
    if (this.slots.size < facts.length) throw new TooIntricate();
  }

  futures(): Futures {
    const { before, next } = this.step();
    const payoffs = this.payoffs(before, this.sceneOf(next));
    const { columns, run, gates } = this.tracer.circuit.build(
      [...payoffs, ...[...next.values()].flat()],
      this.setting.count,
    );
    const [rewards, ends, nearness] = payoffs.map((wire) => columns[wire]);
    const registers = [...next].flatMap(([{ predicate, wires, start }, results]) =>
      wires.map((wire, i) => {
        const [input, output] = [columns[wire], columns[results[i]]];
        return { predicate, place: i - 1, start: start[i], input, output, values: output.slice() };
      }),
    );
    const lucks = [...this.lucks].map(([draw, wire]) => ({ draw: textHash(draw), column: columns[wire] }));
    return {
      work: gates + 2 * registers.length,
      rewards,
      ends,
      nearness,
      gauges: registers.filter(({ place }) => place >= 0),
      restart() {
        for (const { values, start } of registers) values.fill(start);
      },
      step: (shares, seed) => {
        for (const { input, values } of registers) input.set(values);
        this.shares.forEach((wire, i) => columns[wire].set(shares[i]));
        for (const { draw, column } of lucks) column.fill(luckOf(hashOf([seed, draw])));
        run();
        for (const { values, output } of registers) values.set(output);
      },
    };
  }

  /** The scene in which the laws run, and what they make of each slot. */
  private step(): { before: Scene; next: Map<Slot, Wire[]> } {
    const awaited = askedIn([...this.laws, ...this.setting.simulator.model.payoffs], NEXT);
    const foreseen = this.laws.filter((law) => askedIn([law], NEXT).length === 0);
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const known = this.slots.size;
      const before = new Map([...this.sceneOf(new Map()), ...this.done()]);
      const soon = awaited.length > 0 ? this.sceneOf(this.after(foreseen, before)) : before;
      for (const predicate of awaited)
        before.set(NEXT + predicate, soon.get(predicate) ?? this.tracer.factsOf(predicate));
      const next = this.after(this.laws, before);
      if (this.slots.size === known) return { before, next };
    }
    throw new TooIntricate();
  }

  private done(): Scene {
    const [{ tracer }, { moves }, [which, ...shares]] = [this, this.setting, this.shares.map(termOf)];
    const facts = moves.flatMap(({ call, ranges }, place): [string, Fact][] => {
      const bounds = [
        ...(place > 0 ? [literal('-', [which, place / moves.length - BORDER])] : []),
        ...(place + 1 < moves.length ? [literal('-', [(place + 1) / moves.length - BORDER, which])] : []),
      ];
      const margin = tracer.circuit.flatly(tracer.circuit.all(bounds.map((bound) => tracer.wireOf(bound))));
      const numbers = ranges.map(([low, high], i) =>
        termOf(tracer.wireOf(literal('+', [low, literal('*', [shares[i], high - low])]))),
      );
      const args = argsOf(substitute(call, (name) => numbers[Number(name)]));
      const own: [string, Fact] = [DONE + indicatorOf(call), { args, margin }];
      return args.length > 0 ? [own] : [own, [NAME_DONE, { args: [call], margin }]];
    });
    return new Map([...grouped(facts, ([key]) => key)].map(([key, own]) => [key, own.map(([, fact]) => fact)]));
  }

  /** Slots that are not among the changed ones are as they were. */
  private sceneOf(changed: ReadonlyMap<Slot, readonly Wire[]>): Scene {
    const scene = new Map(this.changing.map((predicate) => [predicate, [] as Fact[]]));
    for (const slot of this.slots.values()) {
      const [margin, ...numbers] = changed.get(slot) ?? slot.wires;
      scene.get(slot.predicate)!.push({ margin, args: withNumbers(slot.args, () => termOf(numbers.shift()!)) });
    }
    return scene;
  }

  private proofsOf({ action = ANY_ACTION, body }: Law | Payoff, scene: Scene): Proof[] {
    const done = action === ANY_ACTION ? [] : [literal(DONE + nameOf(action), argsOf(action))];
    return this.tracer.proofs([...done, ...body], scene);
  }

  private after(laws: readonly Law[], scene: Scene): Map<Slot, Wire[]> {
    const { tracer } = this;
    const { circuit } = tracer;
    const taken = new Map<string, Wire>();
    const effects = laws.flatMap((law) =>
      this.drawn(law, this.proofsOf(law, scene), taken).flatMap((proof) =>
        [...law.deletes, ...law.adds].map((fact, i) => ({
          fact: resolved(fact, proof),
          added: i >= law.deletes.length,
          margin: proof.margin,
        })),
      ),
    );
    for (const { fact, added } of effects) if (added) this.makeSlot(fact, false);
    const bySlot = grouped(effects, ({ fact }) => keyOf(fact));
    return new Map(
      [...this.slots].map(([key, slot]) => {
        const [[held, ...numbers], own] = [slot.wires, bySlot.get(key) ?? []];
        const adds = own.filter(({ added }) => added);
        const deletes = own.flatMap(({ fact, added, margin }) =>
          added ? [] : tracer.unified(argsOf(fact), slot.args, { ...tracer.start, margin }),
        );
        const stays = circuit.all([held, circuit.not(circuit.any(deletes.map(({ margin }) => margin)))]);
        const holds = circuit.any([stays, ...adds.map(({ margin }) => margin)]);
        const values = numbers.map((old, i) =>
          adds.reduce(
            (value, { fact, margin }) => circuit.gate('if', margin, tracer.wireOf(numbersIn(argsOf(fact))[i]), value),
            old,
          ),
        );
        // A reading that barely holds would hide the margins of all that is asked about it.
        return [slot, [numbers.length > 0 ? circuit.flatly(holds) : holds, ...values]];
      }),
    );
  }

  /** The proofs with which luck lets the law take effect. `taken` has, for each draw, the share that rivals have. */
  private drawn(law: Law, proofs: readonly Proof[], taken: Map<string, Wire>): readonly Proof[] {
    const [{ chance, action, adds, deletes }, { circuit }] = [law, this.tracer];
    if (!chance) return proofs;
    if (chance.one) throw new TooIntricate();
    const subjectOf = (proof: Proof): string => (chance.each ? keyOf(resolved([...deletes, ...adds][0], proof)) : '');
    return [...grouped(proofs, subjectOf)].flatMap(([subject, own]) => {
      const draw = `${chance.choice < 0 ? '' : indicatorOf(action)} ${chance.choice} ${subject}`;
      const [luck, low] = [memo(this.lucks, draw, () => circuit.input()), taken.get(draw) ?? circuit.constant(0)];
      const high = circuit.gate('+/2', low, circuit.constant(chance.probability));
      taken.set(draw, circuit.gate('if', circuit.any(own.map(({ margin }) => margin)), high, low));
      const isLucky = circuit.flatly(circuit.all([circuit.gate('-/2', luck, low), circuit.gate('-/2', high, luck)]));
      return own.map((proof) => ({ ...proof, margin: circuit.all([proof.margin, isLucky]) }));
    });
  }

  /** The reward, whether it ends, and the nearness to what is wanted. */
  private payoffs(before: Scene, after: Scene): Wire[] {
    const [{ circuit }, { simulator, wanted }] = [this.tracer, this.setting];
    let [reward, bonus, ends, nearness] = [circuit.constant(0), circuit.constant(0), circuit.no, circuit.no];
    for (const payoff of simulator.model.payoffs.toReversed()) {
      for (const proof of this.proofsOf(payoff, payoff.action ? before : after).toReversed()) {
        const amount = payoff.amount ? resolved<Term>(variable(payoff.amount.variable), proof) : payoff.reward;
        const paidOr = (other: Wire): Wire => circuit.gate('if', proof.margin, this.tracer.wireOf(amount), other);
        if (wanted.includes(payoff)) nearness = circuit.any([nearness, proof.margin]);
        if (payoff.each) bonus = circuit.gate('+/2', bonus, paidOr(circuit.constant(0)));
        else
          [reward, ends] = [
            paidOr(reward),
            circuit.gate('if', proof.margin, payoff.ends ? circuit.yes : circuit.no, ends),
          ];
      }
    }
    return [circuit.gate('+/2', reward, bonus), ends, nearness];
  }

  private makeSlot(fact: Literal, holds: boolean): void {
    memo(this.slots, keyOf(fact), () => {
      const numbers = numbersIn(argsOf(fact)).map((term) => (holds ? Number(quantityOf(term)) : 0));
      const wires = indices(1 + numbers.length).map(() => this.tracer.circuit.input());
      const left = wires.slice(1);
      const args = withNumbers(argsOf(fact), () => termOf(left.shift()!));
      return { predicate: indicatorOf(fact), args, wires, start: [holds ? SURE : -SURE, ...numbers] };
    });
  }
}

function keyOf(fact: Literal): string {
  return termKey(
    literal(
      nameOf(fact),
      withNumbers(argsOf(fact), () => 0),
    ),
  );
}

function numbersIn(args: readonly Term[]): Term[] {
  return args.flatMap((arg) => (isList(arg) ? numbersIn(arg.items) : isNumber(arg) ? [arg] : []));
}

function withNumbers(args: readonly Term[], next: () => Term): Term[] {
  return args.map((arg) => (isList(arg) ? list(withNumbers(arg.items, next)) : isNumber(arg) ? next() : arg));
}
