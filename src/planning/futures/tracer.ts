// Runs bodies on facts whose numbers, and whose truth, are wires. What does not change is looked up on the way, so that
// only arithmetic is left.
import { FUNCTIONS, quantityOf } from '../../logic/engine/arithmetic.js';
import { callsIn, negatedIn, totalIn } from '../../logic/goals.js';
import {
  argsOf,
  indicatorOf,
  isCompound,
  isList,
  isVariable,
  substitute,
  variable,
  variablesOf,
  type Literal,
  type Term,
} from '../../logic/term.js';
import { COMPARISONS } from '../arithmetic.js';
import { isContext } from '../context.js';
import type { Language } from '../language.js';
import { Matcher } from '../matcher.js';
import { bearingOn } from '../problem.js';
import type { State } from '../state.js';
import { Circuit, type Wire } from './circuit.js';

/** Past these, a circuit would be no faster than the simulator. */
const MOST = { gates: 4000, goals: 20_000, depth: 6 };
/** The margin of a comparison that only just holds. */
const HAIR = 1e-12;
const WIRE = '#';

export class TooIntricate extends Error {}

export interface Fact {
  readonly args: readonly Term[];
  readonly margin: Wire;
}

/** The facts of the predicates that change, and of those that tell what is done. */
export type Scene = ReadonlyMap<string, readonly Fact[]>;

/** One way in which goals may hold. */
export interface Proof {
  readonly bound: ReadonlyMap<string, Term>;
  readonly margin: Wire;
}

export class Tracer {
  readonly circuit = new Circuit();
  readonly start: Proof = { bound: new Map(), margin: this.circuit.yes };
  private goals = 0;

  /** The state has the facts that stay. */
  constructor(
    private readonly language: Language,
    private readonly state: State,
  ) {}

  proofs(goals: readonly Literal[], scene: Scene, from = this.start, depth = 0): Proof[] {
    return goals.reduce(
      (proofs, goal) =>
        proofs
          .flatMap((proof) => this.proofsOf(resolved(goal, proof), scene, proof, depth))
          .filter(({ margin }) => margin !== this.circuit.no),
      [from],
    );
  }

  wireOf(term: Term): Wire {
    if (isWire(term)) return Number(term.name.slice(WIRE.length));
    const value = quantityOf(term);
    if (value !== undefined) return this.circuit.constant(Number(value));
    if (!isCompound(term) || !FUNCTIONS.has(indicatorOf(term))) throw new TooIntricate();
    return this.circuit.gate(indicatorOf(term), ...term.args.map((arg) => this.wireOf(arg)));
  }

  /** Where a side is a wire, they are the same only with a margin. */
  unified(these: readonly Term[], those: readonly Term[], from: Proof): Proof[] {
    let proofs = these.length === those.length ? [from] : [];
    for (let i = 0; i < these.length; i++) proofs = proofs.flatMap((proof) => this.matched(these[i], those[i], proof));
    return proofs;
  }

  /** Of a predicate that does not change. */
  factsOf(predicate: string): Fact[] {
    const { symbols } = this.language;
    return this.state
      .facts(predicate)
      .rows.map((row) => ({ args: row.map((symbol) => symbols.term(symbol)), margin: this.circuit.yes }));
  }

  private matched(one: Term, other: Term, proof: Proof): Proof[] {
    const [a, b] = [resolved(one, proof), resolved(other, proof)];
    if (a === b || (isVariable(a) && isVariable(b) && a.name === b.name)) return [proof];
    if (isVariable(a) && !a.name.startsWith(WIRE)) return [{ ...proof, bound: new Map(proof.bound).set(a.name, b) }];
    if (isVariable(b) && !b.name.startsWith(WIRE)) return this.matched(b, a, proof);
    if (isList(a) && isList(b)) return this.unified(a.items, b.items, proof);
    if (isCompound(a) && isCompound(b)) return a.name === b.name ? this.unified(a.args, b.args, proof) : [];
    return isNumber(a) && isNumber(b) ? [this.given(this.comparison('=:=/2', a, b), proof)] : [];
  }

  private proofsOf(goal: Literal, scene: Scene, proof: Proof, depth: number): Proof[] {
    const { circuit, language } = this;
    if (++this.goals > MOST.goals || circuit.size > MOST.gates || depth > MOST.depth) throw new TooIntricate();
    const [predicate, args] = [indicatorOf(goal), argsOf(goal)];
    const [left, right] = args;
    const unless = (proofs: readonly Proof[]): Proof[] => [
      this.given(circuit.not(circuit.any(proofs.map(({ margin }) => margin))), proof),
    ];
    const [denied, total] = [negatedIn(goal), totalIn(goal)];
    if (denied) return unless(this.proofs(denied, scene, this.start, depth));
    if (total) {
      const amounts = this.proofs(total.goals, scene, this.start, depth).map((each) =>
        circuit.gate('if', each.margin, this.wireOf(resolved(total.amount, each)), circuit.constant(0)),
      );
      const sum = amounts.reduce((a, b) => circuit.gate('+/2', a, b), circuit.constant(0));
      return this.matched(variable(total.result), termOf(sum), proof);
    }
    if (predicate === 'is/2') return this.matched(left, termOf(this.wireOf(right)), proof);
    if (predicate === '=/2' || predicate === '==/2') return this.matched(left, right, proof);
    if (predicate === '\\=/2' || predicate === '\\==/2') return unless(this.matched(left, right, this.start));
    if (COMPARISONS.has(predicate)) return [this.given(this.comparison(predicate, left, right), proof)];
    if (language.stored.has(predicate) || isContext(predicate)) {
      const facts = scene.get(predicate) ?? this.factsOf(predicate);
      return facts.flatMap((fact) => this.unified(args, fact.args, proof).map((each) => this.given(fact.margin, each)));
    }
    const names = [...variablesOf([goal])];
    const isFixed = ![...bearingOn(callsIn(goal), [], language)].some((each) => scene.has(each));
    if (isFixed && !names.some((name) => name.startsWith(WIRE))) return this.answers(goal, names, proof);
    if (language.definitionOf(predicate).length === 0) throw new TooIntricate();
    return language.definitionOf(predicate).flatMap(({ head, body }) => {
      const suffix = ` ${++this.goals}`;
      const [own, ...rest] = [head, ...body].map((each) => substitute(each, (name) => variable(name + suffix)));
      return this.unified(args, argsOf(own), proof).flatMap((each) => this.proofs(rest, scene, each, depth + 1));
    });
  }

  private comparison(predicate: string, left: Term, right: Term): Wire {
    const { circuit } = this;
    const [low, high] = (predicate.startsWith('>') ? [right, left] : [left, right]).map((side) => this.wireOf(side));
    const [excess, hair] = [circuit.gate('-/2', high, low), circuit.constant(HAIR)];
    // No margin may be 0, where a condition and its denial would both fail.
    if (predicate === '</2' || predicate === '>/2') return circuit.gate('-/2', excess, hair);
    if (predicate === '=</2' || predicate === '>=/2') return circuit.gate('+/2', excess, hair);
    const equal = circuit.gate('-/2', hair, circuit.gate('abs/1', excess));
    return predicate === '=:=/2' ? equal : circuit.not(equal);
  }

  private given(margin: Wire, proof: Proof): Proof {
    return { ...proof, margin: this.circuit.all([proof.margin, margin]) };
  }

  private answers(goal: Literal, names: readonly string[], { bound, margin }: Proof): Proof[] {
    const [matcher, proofs] = [new Matcher(this.language, [goal]), [] as Proof[]];
    matcher.each(this.state, [], (slots) => {
      const values = names.map((name) => [name, matcher.symbols.term(slots[matcher.slotOf(name)])] as const);
      proofs.push({ bound: new Map([...bound, ...values]), margin });
    });
    return proofs;
  }
}

export function termOf(wire: Wire): Term {
  return variable(WIRE + wire);
}

export function isNumber(term: Term): boolean {
  return isWire(term) || quantityOf(term) !== undefined;
}

export function resolved<T extends Term>(term: T, proof: Proof): T {
  return substitute(term, (name) => {
    const value = proof.bound.get(name);
    return value === undefined ? undefined : resolved(value, proof);
  }) as T;
}

function isWire(term: Term): term is Term & { name: string } {
  return isVariable(term) && term.name.startsWith(WIRE);
}
