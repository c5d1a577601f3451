// A goal that a user sets: facts and concepts, which may hold variables, be negated, or be compared with numbers.
import type { InsightAgent } from '../../agent/insight/agent.js';
import type { Fact } from '../../agent/world.js';
import type { Budget } from '../../logic/budget.js';
import { conjunctsOf, negatedIn, negationOf } from '../../logic/goals.js';
import { InputError } from '../../logic/input-error.js';
import { printTerm } from '../../logic/syntax/printer.js';
import { argsOf, indicatorOf, isGround, isLiteral, isVariable, literal, nameOf } from '../../logic/term.js';
import { variable, variablesOf, type Literal, type Term } from '../../logic/term.js';
import { Matcher } from '../../planning/matcher.js';
import { planToGoal, planToTarget, type Plan } from '../../planning/planner.js';
import type { Situation } from '../../planning/situation.js';
import { atomOf, type Atom, type State } from '../../planning/state.js';
import { isStored } from '../../theory/edition.js';
import { entitiesIn } from '../../theory/laws/changes.js';
import { isEntity, isQuantity, type Sorts } from '../../theory/laws/signature.js';
import { amountOf } from '../../theory/quantities/quantity.js';
import type { Renaming } from '../../views/statement.js';
import { listed } from '../../views/words.js';
import { stateIn, type Facts } from './given.js';
import { nameShown } from './standpoint.js';
import { asFact, JSON_START, termsIn, withValue } from './typed.js';

const PLACE = { file: 'the goal' };
const COMPARISONS = new Set(['<', '>', '=<', '>=', '=:=', '=\\=']);
const IDENTITIES = new Set(['=', '==', '\\=', '\\==']);
const OPERATORS = new Set(['+', '-', '*', '/', 'abs', 'min', 'max']);

export class Goal {
  /** Under the agent's own names. They speak only of what laws may, so they can call nothing else. */
  readonly conditions: readonly Literal[];
  private readonly sorts: Sorts;
  /** The agent's name for each that the user may type. */
  private readonly keys: ReadonlyMap<string, string>;
  private readings = 0;

  constructor(
    given: Facts,
    private readonly agent: InsightAgent,
    names: Renaming,
  ) {
    const { signature, theory, perception } = agent;
    const { vocabulary } = perception;
    const concepts = theory.concepts.map(({ name, sorts }) => [`${name}/${sorts.length}`, sorts] as const);
    this.sorts = new Map([...signature.perceived, ...signature.derived, ...concepts]);
    this.keys = new Map([
      ...[...vocabulary.predicates].map(([own, { name }]) => [own, name] as const),
      ...theory.concepts.map((concept) => [nameShown(concept, names), concept.name] as const),
    ]);
    const terms =
      typeof given === 'string' && !JSON_START.test(given)
        ? termsIn(given, PLACE.file).map(({ term }) => term)
        : stateIn(given, vocabulary, [], PLACE.file).observation.facts.map((fact) => vocabulary.factTerm(fact));
    this.conditions = this.checked(terms, new Set());
  }

  /** If it is no more than facts, as a world's goal is. */
  get facts(): Atom[] | undefined {
    const { stored, symbols } = this.agent.simulator.language;
    const isFact = (goal: Literal): boolean => stored.has(indicatorOf(goal)) && isGround(goal);
    return this.conditions.every(isFact) ? this.conditions.map((fact) => atomOf(fact, symbols)) : undefined;
  }

  /** Those of its facts that a world could state. */
  get stated(): Fact[] {
    const { translator, perception } = this.agent;
    const own = new Map([...perception.vocabulary.predicates].map(([key, { name }]) => [name, key]));
    return this.conditions
      .filter((goal) => own.has(nameOf(goal)) && isGround(goal))
      .map((goal) => translator.actionOf(atomOf(goal, translator.symbols)))
      .map(([name, ...values]) => [own.get(name)!, ...values]);
  }

  planFrom(situation: Situation, budget: Budget): Plan | undefined {
    const [{ simulator }, { facts }] = [this.agent, this];
    const plan = facts && planToGoal(simulator, { ...situation, goal: facts }, budget);
    const isSettled = facts && this.conditions.every((goal) => this.byValue(goal).length === 1);
    return plan ?? (isSettled ? undefined : planToTarget(simulator, situation, [{ body: this.unfolded() }], budget));
  }

  holdsIn(state: State): boolean {
    return new Matcher(this.agent.simulator.language, this.unfolded()).holds(state);
  }

  /** Refuses a name that nothing in the situation has, and a variable that looks like a name. */
  refuseStrangers({ state, choices }: Situation): void {
    const { signature, translator } = this.agent;
    const present = [...entitiesIn(state, signature), ...[...choices.values()].flat(2)].map((symbol) =>
      printTerm(translator.symbols.term(symbol)),
    );
    const visit = (goal: Literal): void => {
      negatedIn(goal)?.forEach(visit);
      argsOf(goal).forEach((arg, i) => {
        if (!isEntity(this.sorts.get(indicatorOf(goal))?.[i] ?? 'number')) return;
        const text = isVariable(arg) ? arg.name : printTerm(arg);
        const meant = present.find((name) => [text.toLowerCase(), `'${text}'`].includes(name));
        if (isVariable(arg) && meant)
          throw new InputError(`${text} is a variable. For the thing, write ${meant}`, PLACE);
        if (!isVariable(arg) && !present.includes(text) && !signature.partial)
          throw new InputError(`there is no ${text} in the scene`, PLACE);
      });
    };
    this.conditions.forEach(visit);
  }

  /** The simulator runs the laws unfolded, so it may not know a concept that only shortens them. */
  private unfolded(): Literal[] {
    const { theory, simulator } = this.agent;
    const folded = theory.concepts.flatMap((concept) => (isStored(concept) ? [] : concept.clauses));
    return simulator.language.defining(folded).unfolded(this.conditions.flatMap((goal) => this.byValue(goal)));
  }

  /** A law makes 21.0 of 20.5, which is not the term 21. */
  private byValue(goal: Literal): Literal[] {
    const tests: Literal[] = [];
    const args = argsOf(goal).map((arg, i) => {
      if (typeof arg !== 'number' || this.sorts.get(indicatorOf(goal))?.[i] !== 'number') return arg;
      const value = variable(`Reading ${++this.readings}`);
      tests.push(literal('=:=', [value, arg]));
      return value;
    });
    return [literal(nameOf(goal), args), ...tests];
  }

  /** What gives variables their values comes first. `bound` holds those that have one already. */
  private checked(terms: readonly Term[], bound: ReadonlySet<string>): Literal[] {
    const [facts, tests, denials]: Literal[][] = [[], [], []];
    for (const term of terms) {
      if (!isLiteral(term)) throw new InputError(`${printTerm(term)} is no fact`, PLACE);
      const goal = asFact(term);
      const [name, args] = [nameOf(goal), argsOf(goal)];
      if (args.length === 1 && ['\\+', 'not'].includes(name)) denials.push(goal);
      else if (args.length !== 2 || !(COMPARISONS.has(name) || IDENTITIES.has(name))) facts.push(this.fact(goal));
      else {
        const amount = (arg: Term): Term =>
          IDENTITIES.has(name) && !this.isReading(arg) ? arg : this.amount(arg, facts);
        tests.push(literal(name, args.map(amount)));
      }
    }
    const known = variablesOf(facts, new Set(bound));
    const open = [...variablesOf(tests)].find((name) => !known.has(name));
    if (open) throw new InputError(`no fact gives ${open} a value`, PLACE);
    return [
      ...facts,
      ...tests,
      ...denials.map((goal) => negationOf(this.checked(conjunctsOf(argsOf(goal)[0]), known))),
    ];
  }

  private fact(goal: Literal): Literal {
    const own = this.own(goal);
    const sorts = this.sorts.get(indicatorOf(own));
    if (indicatorOf(goal) === ';/2') throw new InputError('all of it must hold, so join its parts with commas', PLACE);
    if (!sorts) {
      const perceived = listed([...this.agent.signature.perceived.keys()]);
      throw new InputError(`the agent knows no ${indicatorOf(goal)}. It perceives ${perceived}`, PLACE);
    }
    const args = argsOf(own).map((arg, i) => {
      if (isVariable(arg)) return arg;
      const amount = amountOf(arg);
      const fits = isQuantity(sorts[i])
        ? amount && (sorts[i] === 'vector') === (typeof arg === 'object' && arg.kind === 'list')
        : typeof arg !== 'object' || 'value' in arg;
      if (!fits)
        throw new InputError(`in ${printTerm(goal)}, ${printTerm(arg)} is no ${sorts[i].replace('#', '')}`, PLACE);
      // A world's 2 and 2.0 are the same, as are a name and its text.
      return typeof arg === 'object' && 'value' in arg ? arg.value : arg;
    });
    return literal(nameOf(own), args);
  }

  /** In `level(a) > 3`, `level(a)` stands for its value. The fact that gives it joins the others. */
  private amount(term: Term, facts: Literal[]): Term {
    if (!isLiteral(term)) return term;
    if (OPERATORS.has(nameOf(term)) && argsOf(term).length > 0)
      return literal(
        nameOf(term),
        argsOf(term).map((arg) => this.amount(arg, facts)),
      );
    const value = variable(`Reading ${++this.readings}`);
    facts.push(this.fact(withValue(term, value)));
    return value;
  }

  private isReading(term: Term): boolean {
    return isLiteral(term) && this.sorts.has(indicatorOf(this.own(withValue(term, 0))));
  }

  private own(goal: Literal): Literal {
    return literal(this.keys.get(nameOf(goal)) ?? nameOf(goal), argsOf(goal));
  }
}
