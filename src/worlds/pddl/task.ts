import { objectsByType } from './domain.js';
import type { Chance, Domain, Operator, Outcome, Problem, Update } from './domain.js';
import { keyOf, State, type Binding, type Universe } from './state.js';

/** Gives the place of the way that a chance goes. Any other number means that nothing happens. */
export type Draw = (probabilities: readonly number[]) => number;

const UPDATED: Record<Update['operation'], (old: number, amount: number) => number> = {
  assign: (_, amount) => amount,
  increase: (old, amount) => old + amount,
  decrease: (old, amount) => old - amount,
  'scale-up': (old, amount) => old * amount,
  'scale-down': (old, amount) => old / amount,
};

/** One problem, played by the domain's true operators. */
export class Task implements Universe {
  readonly objects: Universe['objects'];
  readonly axioms: Universe['axioms'];
  readonly start: State;
  private readonly operators: ReadonlyMap<string, Operator>;

  constructor(
    readonly domain: Domain,
    readonly problem: Problem,
  ) {
    this.objects = new Map([...objectsByType(domain, problem.objects)].map(([type, names]) => [type, new Set(names)]));
    this.axioms = domain.axioms;
    this.operators = new Map(domain.operators.map((each) => [each.name, each]));
    this.start = new State(
      this,
      new Set(problem.init.map(({ predicate, args }) => keyOf(predicate, args))),
      new Map(problem.values.map(([{ name, args }, value]) => [keyOf(name, args), value])),
    );
  }

  isDeadEnd(state: State): boolean {
    return !this.domain.operators.some(({ parameters, preconditions }) =>
      state.allHold([{ kind: 'exists', variables: parameters, body: { kind: 'and', parts: preconditions } }]),
    );
  }

  /** Nothing, if the action cannot be done, or would leave a function without a value. */
  after(state: State, [name, ...args]: readonly string[], draw: Draw = () => 0): State | undefined {
    const operator = this.operators.get(name);
    if (operator?.parameters.length !== args.length) return undefined;
    const binding = new Map(operator.parameters.map((each, i) => [each.name, args[i]]));
    const isTyped = operator.parameters.every(({ type }, i) => this.objects.get(type)!.has(args[i]));
    if (!isTyped || !state.allHold(operator.preconditions, binding)) return undefined;

    const [facts, added] = [new Set(state.basic), new Set<string>()];
    let values: Map<string, number> | undefined;
    for (const [result, own] of resultsOf(operator.outcomes, state, binding, draw)) {
      if (result.kind === 'fact') {
        const fact = keyOf(result.predicate, result.args, own);
        if (result.positive) added.add(fact);
        else facts.delete(fact);
        continue;
      }
      const key = keyOf(result.fluent.name, result.fluent.args, own);
      values ??= new Map(state.values);
      const value = UPDATED[result.operation](values.get(key) ?? NaN, state.valueOf(result.amount, own));
      if (!Number.isFinite(value)) return undefined;
      // Without the sum, a product could be minus zero.
      values.set(key, value + 0);
    }
    for (const fact of added) facts.add(fact);
    return new State(this, facts, values ?? state.values);
  }
}

function* resultsOf(
  outcomes: readonly Outcome[],
  state: State,
  given: Binding,
  draw: Draw,
): Iterable<[Exclude<Outcome['results'][number], Chance>, Binding]> {
  for (const { variables, conditions, results } of outcomes) {
    for (const binding of state.solutions(conditions, variables, given)) {
      for (const result of results) {
        if (result.kind !== 'chance') yield [result, binding];
        else {
          const way = result.ways[draw(result.ways.map(({ probability }) => probability))];
          yield* resultsOf(way?.outcomes ?? [], state, binding, draw);
        }
      }
    }
  }
}
