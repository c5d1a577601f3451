import { Symbols } from '../../logic/symbols.js';
import { indicatorOf, isGround, isList, type Literal, parseIndicator } from '../../logic/term.js';
import type { Situation } from '../../planning/situation.js';
import { atomOf, literalOf, State, type Atom } from '../../planning/state.js';
import type { Signature } from '../../theory/laws/signature.js';
import { valuesOf } from '../available-actions.js';
import type { Percept } from '../perception.js';
import type { PriorKnowledge } from '../prior-knowledge.js';
import { termOf, type Vocabulary } from '../vocabulary.js';
import type { Action, ArgumentType, Fact, Observation, Value } from '../world.js';

/** Between a world's facts and actions, and the symbols that laws run on. */
export class Translator {
  readonly symbols = new Symbols();
  /** By the world's own names. */
  private readonly predicates: ReadonlyMap<string, string>;
  private readonly actions: ReadonlyMap<string, string>;
  /** The perceived predicates that the background knowledge makes of readings. */
  private readonly sensed: ReadonlySet<string>;
  private readonly vocabulary: Vocabulary;
  /** The facts of the world's own predicates that its background states once and for all, such as a map. */
  readonly lasting: State;
  private readonly types: readonly ArgumentType[];
  private last?: { key: string; choices: Situation['choices'] };
  private readonly booleans = new Map<number, boolean>();

  constructor(
    { vocabulary, background }: PriorKnowledge,
    private readonly signature: Signature,
  ) {
    this.vocabulary = vocabulary;
    this.types = [...new Set(Object.values(vocabulary.description.actions).flat())];
    this.predicates = new Map(
      [...vocabulary.predicates].map(([own, { name, types }]) => [own, `${name}/${types.length}`]),
    );
    this.actions = new Map(
      Object.entries(vocabulary.description.actions).map(([name, types]) => [name, `${name}/${types.length}`]),
    );
    const reported = new Set(this.predicates.values());
    this.sensed = new Set([...signature.perceived.keys()].filter((predicate) => !reported.has(predicate)));
    const stated = background.clauses.filter(
      ({ head, body }) => body.length === 0 && isGround(head) && reported.has(indicatorOf(head)),
    );
    this.lasting = State.of(stated.map(({ head }) => atomOf(head, this.symbols)));
  }

  /** Where a predicate's facts are as in `like`, the state shares them. */
  stateOf(percept: Pick<Percept, 'observation' | 'facts'>, like?: State): State {
    const atoms = percept.observation.facts.map((fact) => this.factAtom(fact));
    if (this.sensed.size === 0) return State.of(atoms, like).joined(this.lasting);
    const sensed = percept.facts
      .filter((fact) => this.sensed.has(indicatorOf(fact)))
      .map((fact) => atomOf(fact, this.symbols));
    return State.of(
      [...atoms.filter(({ predicate }) => this.signature.perceived.has(predicate)), ...sensed],
      like,
    ).joined(this.lasting);
  }

  choicesIn(observation: Observation): Situation['choices'] {
    const { description } = this.vocabulary;
    const byType = new Map<unknown, number[]>();
    const symbolsOf = (type: Parameters<typeof valuesOf>[0]): number[] =>
      byType.get(type) ??
      byType
        .set(
          type,
          valuesOf(type, description, observation).map((value) => this.symbolOf(value)),
        )
        .get(type)!;
    // Actions may be many, and their things are mostly those of a step ago.
    const key = this.types.map((type) => symbolsOf(type).join()).join(' ');
    if (this.last?.key !== key)
      this.last = {
        key,
        choices: new Map([...this.actions].map(([name, own]) => [own, description.actions[name].map(symbolsOf)])),
      };
    return this.last.choices;
  }

  factAtom(fact: Fact): Atom {
    return { predicate: this.predicates.get(fact[0])!, row: this.rowOf(fact) };
  }

  actionAtom(action: Action): Atom {
    return { predicate: this.actions.get(action[0])!, row: this.rowOf(action) };
  }

  actionOf({ predicate, row }: Atom): Action {
    const valueOf = (symbol: number): Value => {
      const term = this.symbols.term(symbol);
      return this.booleans.get(symbol) ?? (isList(term) ? (term.items as number[]) : (term as Value));
    };
    return [parseIndicator(predicate).name, ...row.map(valueOf)];
  }

  literalOf(atom: Atom): Literal {
    return literalOf(atom, this.symbols);
  }

  private rowOf(tuple: Fact): number[] {
    const row: number[] = [];
    for (let i = 1; i < tuple.length; i++) row.push(this.symbolOf(tuple[i] as Value));
    return row;
  }

  private symbolOf(value: Value): number {
    const symbol = this.symbols.intern(termOf(value));
    if (typeof value === 'boolean') this.booleans.set(symbol, value);
    return symbol;
  }
}
