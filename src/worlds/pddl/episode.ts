import { objectsByType, type Domain, type Formula, type Parameter, type Problem } from './domain.js';

type Binding = ReadonlyMap<string, string>;

/** One problem, played by the domain's true operators. A fact is its words, joined by spaces. */
export class Episode {
  readonly facts: Set<string>;
  readonly objects: ReadonlyMap<string, readonly string[]>;

  constructor(
    private readonly domain: Domain,
    readonly problem: Problem,
  ) {
    this.facts = new Set(problem.init.map((fact) => factOf(fact)));
    this.objects = objectsByType(domain, problem.objects);
  }

  get solved(): boolean {
    return this.allHold(this.problem.goal, new Map());
  }

  /** Does the action, and says whether it could be done. */
  act(name: string, args: readonly string[]): boolean {
    const operator = this.domain.operators.find((each) => each.name === name);
    if (operator?.parameters.length !== args.length) return false;
    const binding = new Map(operator.parameters.map(({ name }, i) => [name, args[i]]));
    const typed = operator.parameters.every(({ type }, i) => this.objects.get(type)!.includes(args[i]));
    if (!typed || !this.allHold(operator.preconditions, binding)) return false;
    const changes = operator.outcomes.flatMap(({ variables, conditions, result }) =>
      this.extended(binding, variables)
        .filter((each) => this.allHold(conditions, each))
        .map((each) => ({ fact: factOf(result, each), added: result.positive })),
    );
    for (const { fact, added } of changes) if (!added) this.facts.delete(fact);
    for (const { fact, added } of changes) if (added) this.facts.add(fact);
    return true;
  }

  private allHold(formulas: readonly Formula[], binding: Binding): boolean {
    return formulas.every((formula) => {
      const fact = factOf(formula, binding);
      const holds = formula.predicate === '=' ? new Set(fact.split(' ').slice(1)).size === 1 : this.facts.has(fact);
      return holds === formula.positive;
    });
  }

  private extended(binding: Binding, variables: readonly Parameter[]): Binding[] {
    return variables.reduce(
      (all, { name, type }) => all.flatMap((each) => this.objects.get(type)!.map((it) => new Map(each).set(name, it))),
      [binding],
    );
  }
}

function factOf({ predicate, args }: Formula, binding?: Binding): string {
  return [predicate, ...args.map((arg) => binding?.get(arg) ?? arg)].join(' ');
}
