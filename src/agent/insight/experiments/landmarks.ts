import { canonicalClause } from '../../../logic/canonical.js';
import { negatedIn } from '../../../logic/goals.js';
import { argsOf, indicatorOf, isVariable, literal, variable, variablesOf, type Literal } from '../../../logic/term.js';
import type { Row } from '../../../planning/facts.js';
import { Matcher } from '../../../planning/matcher.js';
import type { Simulator } from '../../../planning/simulator.js';
import type { State } from '../../../planning/state.js';
import { callOf, parametersFor } from '../../../theory/laws/phrasing.js';
import { callable, isQuantity, type Signature, type Sort } from '../../../theory/laws/signature.js';

const MOST_LANDMARKS = 14;

/** Something that can be picked out from where an action stands. */
export interface Landmark {
  readonly key: string;
  readonly sort: Sort;
  readonly isArgument: boolean;
  /** Whether this action's laws refer to it or it is one of a kind, as opposed to other actions' laws alone. To an action without laws, all are. */
  readonly isOwn: boolean;
  valuesIn(state: State, args: Row): Row;
}

/** The action's arguments, what the `sole` predicates speak of, and what any law refers to that this action can too. */
export function landmarksOf(
  action: string,
  signature: Signature,
  { model, language }: Simulator,
  sole: readonly string[],
): Landmark[] {
  const predicates = callable(signature);
  const hasLaws = model.laws.some((law) => indicatorOf(law.action) === action);
  const found = new Map<string, Landmark>();
  signature.actions.get(action)!.forEach((sort, i) => {
    if (!isQuantity(sort))
      found.set(`${i}`, { key: `${i}`, sort, isArgument: true, isOwn: true, valuesIn: (_, args) => [args[i]] });
  });

  const addFrom = (
    body: readonly Literal[],
    parameters: readonly string[],
    needed: ReadonlySet<string>,
    isOwn: boolean,
  ): void => {
    const paths = new Map<string, Literal[]>(parameters.map((name) => [name, []]));
    for (const goal of body.filter((each) => predicates.has(indicatorOf(each)))) {
      const path = [...new Set([...variablesOf([goal])].flatMap((name) => paths.get(name) ?? [])), goal];
      argsOf(goal).forEach((arg, position) => {
        if (!isVariable(arg) || paths.has(arg.name)) return;
        paths.set(arg.name, path);
        const inputs = parameters.some((name) => variablesOf(path).has(name)) ? parameters : [];
        const sort = predicates.get(indicatorOf(goal))![position];
        const { key } = canonicalClause({ head: literal('landmark', [...inputs, arg.name].map(variable)), body: path });
        if (found.has(key) || isQuantity(sort) || !needed.has(arg.name) || (inputs.length > 0 && !isOwn)) return;
        const matcher = new Matcher(language, path, inputs);
        const slot = matcher.slotOf(arg.name);
        const valuesIn = (state: State, args: Row): Row => {
          const values: number[] = [];
          matcher.each(
            state,
            args.slice(0, inputs.length),
            (slots) => values.includes(slots[slot]) || values.push(slots[slot]),
          );
          return values;
        };
        found.set(key, { key, sort, isArgument: false, isOwn: isOwn || !hasLaws, valuesIn });
      });
    }
  };

  for (const predicate of sole) {
    const goal = callOf(predicate, parametersFor(predicates.get(predicate)!.length));
    addFrom([goal], [], variablesOf([goal]), true);
  }
  for (const isOwn of [true, false]) {
    for (const { action: head, body, adds, deletes } of model.laws) {
      if ((indicatorOf(head) === action) !== isOwn) continue;
      const needed = new Set(
        body.flatMap((goal, i) =>
          [...variablesOf([goal])].filter((name) =>
            variablesOf([...body.toSpliced(i, 1), ...adds, ...deletes]).has(name),
          ),
        ),
      );
      const parameters = [...variablesOf([head])];
      addFrom(body, parameters, needed, isOwn);
      // What stands in a law's way may be what another law is about.
      for (const denied of body.map((goal) => negatedIn(goal) ?? [])) {
        const names = variablesOf(denied);
        if (denied.length === 1 && parameters.some((name) => names.has(name)))
          addFrom(denied, parameters, names, isOwn);
      }
    }
  }
  return [...found.values()].slice(0, MOST_LANDMARKS);
}
