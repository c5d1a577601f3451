// What a theory expects of a step, in the world's own words.
import type { Knowledge } from '../../agent/insight/knowledge.js';
import type { Translator } from '../../agent/insight/translator.js';
import type { Perception } from '../../agent/perception.js';
import type { Action, Fact, Value } from '../../agent/world.js';
import { argsOf, nameOf } from '../../logic/term.js';
import { Simulator } from '../../planning/simulator.js';
import { atomOf, type Atom, type State } from '../../planning/state.js';
import { registersOf } from '../../theory/edition.js';
import { Predictor } from '../audit/predictor.js';
import { valueOf } from './given.js';
import type { Precedents } from './precedents.js';
import type { Standpoint } from './standpoint.js';

export interface Outcome {
  readonly probability: number;
  /** All that holds afterwards. */
  readonly facts: readonly Fact[];
  readonly reward: number;
  readonly terminated: boolean;
  /** Facts from before the step that no law foresees: readings that change, which `facts` lacks, and what varies at random. */
  readonly unknown?: readonly Fact[];
}

export class Forecast {
  readonly predictor: Predictor;
  /** Unlike the predictor's, it advances the timers itself. */
  readonly simulator: Simulator;
  private readonly ownNames: ReadonlyMap<string, string>;

  constructor(
    private readonly knowledge: Knowledge,
    perception: Perception,
    private readonly precedents: () => Precedents,
  ) {
    const { model, language } = (this.predictor = new Predictor(knowledge, perception)).simulator;
    const counting = registersOf(knowledge.theory.concepts).flatMap(({ laws }) => laws);
    this.simulator = new Simulator({ ...model, counting }, language);
    this.ownNames = new Map([...perception.vocabulary.predicates].map(([own, { name }]) => [name, own]));
  }

  stateAt({ observations: [start, ...later], actions, assumed }: Standpoint): State {
    const { predictor } = this;
    const steps = later.map((observation, i) => ({ action: actions[i], observation }));
    const state = predictor.presentOf(predictor.looksAt({ episode: 1, offset: 0, earlier: 0, start, steps }));
    return state.changed(assumed.map((fact) => atomOf(fact, predictor.translator.symbols)));
  }

  /** The likeliest first. */
  outcomes(state: State, given: Action, goal: readonly Fact[]): Outcome[] {
    const action = this.predictor.translator.actionAtom(given);
    const outcomes = this.simulator.prospects(state, action).flatMap(({ probability, state: next }) => {
      const outcome = { probability, ...this.outcome(state, action, next, goal) };
      const { payoff, bonus } = this.simulator.reward(state, action, next);
      const ways = this.isReached(next, goal) ? undefined : payoff?.ways;
      return (
        ways?.map(({ reward, ends, ...way }) => ({
          ...outcome,
          probability: probability * way.probability,
          reward: reward + bonus,
          terminated: ends,
        })) ?? outcome
      );
    });
    return outcomes.sort((a, b) => b.probability - a.probability);
  }

  outcome(state: State, action: Atom, next: State, goal: readonly Fact[]): Omit<Outcome, 'probability'> {
    const reached = this.isReached(next, goal);
    const [{ goalPayoff }, usual] = [this.knowledge.theory, this.simulator.reward(state, action, next)];
    const { reward, ends } = reached && goalPayoff ? { ...goalPayoff, reward: goalPayoff.reward + usual.bonus } : usual;
    const random = this.knowledge.theory.unpredictable ?? [];
    const unknown = [...this.lostReadings(state, next), ...state.only((each) => random.includes(each)).atoms()];
    return {
      facts: this.factsOf(next.atoms()),
      reward,
      terminated: ends || reached,
      ...(unknown.length > 0 && { unknown: this.factsOf(unknown) }),
    };
  }

  private isReached(state: State, goal: readonly Fact[]): boolean {
    const { translator, comparison } = this.predictor;
    return goal.length > 0 && goal.every((fact) => comparison.has(state, translator.factAtom(fact)));
  }

  /** A law that takes a reading away and gives none says only that it changes, unless what it was of has gone too. */
  lostReadings(state: State, next: State): Atom[] {
    const { comparison } = this.predictor;
    const lost = state.minus(next).filter(({ predicate }) => comparison.quantities.has(predicate));
    if (lost.length === 0) return [];
    const left = next.atoms();
    const [subjects, symbols] = [left.map((fact) => comparison.subjectOf(fact)), left.flatMap(({ row }) => row)];
    const isAboutSomething = ({ predicate, row }: Atom): boolean =>
      comparison.quantities.get(predicate)!.keyColumns.every((column) => symbols.includes(row[column]));
    return lost.filter((fact) => !subjects.includes(comparison.subjectOf(fact)) && isAboutSomething(fact));
  }

  /** Less those that only the theory or the background has. */
  factsOf(atoms: readonly Atom[]): Fact[] {
    const { signature, translator } = this.predictor;
    return atoms.flatMap((atom): Fact[] => {
      if (!signature.perceived.has(atom.predicate) || translator.lasting.has(atom)) return [];
      const [name, ...values] = tupleOf(atom, translator, this.precedents);
      return [[this.ownNames.get(name) ?? name, ...values]];
    });
  }
}

/** A fact or an action as JSON has it. A law may write a number as `2.0`, and bring a `true` that the request lacks. */
export function tupleOf(atom: Atom, translator: Translator, precedents: () => Precedents): Fact {
  const [term, [, ...values]] = [translator.literalOf(atom), translator.actionOf(atom)];
  const plain = (value: Value, i: number): Value => {
    if (value === 'true' || value === 'false') return precedents().hasBooleans ? value === 'true' : value;
    return typeof value === 'boolean' ? value : (valueOf(argsOf(term)[i]) as Value);
  };
  return [nameOf(term), ...values.map(plain)];
}
