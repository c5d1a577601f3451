// Learned values as clauses: the states, the best action in each, and the routes that these make.
import { negationOf } from '../../../logic/goals.js';
import { subsumes } from '../../../logic/subsumption.js';
import { argsOf, indicatorOf, isVariable, literal, nameOf, substitute, variable } from '../../../logic/term.js';
import { printTerm } from '../../../logic/syntax/printer.js';
import type { Literal, Term } from '../../../logic/term.js';
import type { Signature } from '../../../theory/laws/signature.js';
import type { Concept } from '../../../theory/theory.js';
import type { Names } from '../../vocabulary.js';
import { SUBJECT } from './features.js';
import type { Record, SavedRecord } from './record.js';
import { featuresOf } from './trials.js';
import type { Valuation } from './valuation.js';

const MOST_ROUTES = 8;

export interface ValuedState {
  readonly body: readonly Literal[];
  /** The discounted reward to be expected from here. */
  readonly value: number;
  /** The steps that were taken in it. */
  readonly visits: number;
  /** The conditions pick out the action's entities. */
  readonly best?: { readonly action: Literal; readonly conditions: readonly Literal[] };
}

export interface Values {
  readonly states: readonly ValuedState[];
  /** From each start, the states in which the best actions lead to a win, if all goes well. They are counted from 0. */
  readonly routes: readonly (readonly number[])[];
  /** All that the values are learned from. */
  readonly record: SavedRecord;
}

export function digestOf(
  valuation: Valuation,
  record: Record,
  signature: Signature,
  names: Names,
): { values: Values; concepts: Concept[] } {
  const { relevant } = valuation.abstraction;
  const apart = separator();
  const bodyOf = (id: number, subject?: Term): Literal[] => apart(record.features.all[id].body, subject);
  const concepts = new Map(
    relevant.flatMap((id) =>
      bodyOf(id).length > 1 ? [[id, conceptOf(bodyOf(id, SUBJECT), signature, names)] as const] : [],
    ),
  );
  const goalOf = (id: number): Literal => {
    const concept = concepts.get(id);
    return concept ? apart([concept.clauses[0].head])[0] : bodyOf(id)[0];
  };
  const implies = (specific: number, general: number): boolean =>
    specific !== general && subsumes(bodyOf(general), bodyOf(specific));

  const states = valuation.states.map((sights, state): ValuedState => {
    const [present, absent] = [true, false].map((holds) =>
      relevant.filter((id) => featuresOf(sights[0]).has(id) === holds),
    );
    const move = valuation.policy(state)?.move;
    const action = move && apart([move.action])[0];
    const conditions = (move ? valuation.abstraction.traitsTested(move.kind) : []).flatMap((id) => {
      const goals = bodyOf(id, argsOf(action!)[record.features.all[id].argument!]);
      return move!.traits.includes(id) ? [goals] : [[negationOf(goals)]];
    });
    return {
      body: [
        ...present.filter((id) => !present.some((other) => implies(other, id))).map(goalOf),
        ...absent.filter((id) => !absent.some((other) => implies(id, other))).map((id) => negationOf([goalOf(id)])),
      ],
      value: valuation.valueOf(state),
      visits: sights.flatMap((sight) => record.from(sight)).reduce((sum, { steps }) => sum + steps, 0),
      best:
        action === undefined
          ? undefined
          : {
              action,
              conditions: conditions
                .sort((a, b) => Number(nameOf(a[0]) === '\\+') - Number(nameOf(b[0]) === '\\+'))
                .flat(),
            },
    };
  });
  const starts = new Set([...record.starts].flatMap((sight) => valuation.stateOf(sight) ?? []));
  const routes = [...starts].map((start) => routeFrom(start, valuation)).filter(({ length }) => length > 0);
  return {
    values: {
      states,
      routes: routes.sort((a, b) => a.length - b.length).slice(0, MOST_ROUTES),
      record: record.saved(),
    },
    concepts: [...concepts.values()],
  };
}

/** Empty if it leads to no reward. */
function routeFrom(start: number, valuation: Valuation): number[] {
  const route = [start];
  for (;;) {
    const policy = valuation.policy(route.at(-1)!);
    if (!policy) return [];
    const onward = policy.next.map(({ state }) => state).filter((state) => !route.includes(state));
    const [next] = onward.sort((a, b) => valuation.valueOf(b) - valuation.valueOf(a));
    if (next === undefined || valuation.valueOf(next) <= valuation.valueOf(route.at(-1)!))
      return policy.reward > 0 ? route : [];
    route.push(next);
  }
}

/** Named by its values, and where a goal has none by its predicate: `facing_square`. */
function conceptOf(body: readonly Literal[], { perceived, derived }: Signature, names: Names): Concept {
  const words = body.flatMap((goal) => {
    const values = argsOf(goal).filter((arg) => !isVariable(arg));
    return nameOf(goal) === '\\==' ? ['match'] : values.length > 0 ? values.map(printTerm) : [nameOf(goal)];
  });
  const sorts = body
    .flatMap((goal) => {
      const all = perceived.get(indicatorOf(goal)) ?? derived.get(indicatorOf(goal)) ?? [];
      return all.filter((_, i) => argsOf(goal)[i] === SUBJECT);
    })
    .slice(0, 1);
  const name = names.fresh(
    words
      .join(' ')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('_') ?? 'pattern',
    sorts.length,
  );
  return {
    name,
    sorts,
    clauses: [
      {
        head: literal(
          name,
          sorts.map(() => SUBJECT),
        ),
        body,
      },
    ],
    origin: 'graph',
  };
}

/** Gives a function that makes each blank a variable of its own, and keeps other variables shared among the goals alone. */
function separator(): (goals: readonly Literal[], subject?: Term) => Literal[] {
  let marks = 0;
  return (goals, subject) => {
    const mark = marks++;
    const valueOf = (name: string): Term =>
      name === SUBJECT.name && subject ? subject : variable(name === '_' ? `_${marks++}` : `${name}${mark}`);
    return goals.map((goal) => substitute(goal, valueOf));
  };
}
