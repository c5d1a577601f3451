// The true laws of a generated world. Each runs here, to simulate it, and prints as Prolog, to be read and checked.
import type { Action, Fact } from '../../src/index.js';

type Value = Fact[number];
export type Binding = Readonly<Record<string, Value>>;

/** A fact or an action in which words with a capital are variables, and `_` is anything. */
export type Pattern = readonly [string, ...(string | number)[]];

/** A moment of an episode as it really is, with all before it. */
export interface Moment {
  readonly facts: readonly Fact[];
  readonly previous?: Moment & { readonly action: Action };
}

export interface Goal {
  /** With `time`, it is about what was seen then. */
  text(time?: string): string;
  solve(moment: Moment, binding: Binding): Binding[];
}

export interface Law {
  /** Absent for a process, which runs at every step. */
  readonly action?: Pattern;
  readonly body: readonly Goal[];
  /** Drawn anew for each match of the body. */
  readonly chance?: number;
  readonly adds?: readonly Pattern[];
  readonly deletes?: readonly Pattern[];
  readonly reward?: number;
  readonly ends?: boolean;
}

const isVariable = (word: Value): word is string => typeof word === 'string' && /^[A-Z]/.test(word);

export function written([name, ...args]: Pattern): string {
  return args.length > 0 ? `${name}(${args.join(', ')})` : name;
}

export function matched(pattern: Pattern, tuple: Fact, binding: Binding): Binding[] {
  const bound: Record<string, Value> = { ...binding };
  const fits = (word: string | number, i: number): boolean =>
    word === '_' || (isVariable(word) ? (bound[word] ??= tuple[i]) : word) === tuple[i];
  return pattern[0] === tuple[0] && pattern.every(fits) ? [bound] : [];
}

export function filled([name, ...args]: Pattern, binding: Binding): Fact {
  return [name, ...args.map((word) => (isVariable(word) ? binding[word] : word))];
}

export function fact(...pattern: Pattern): Goal {
  return {
    text: (time) => (time ? `seen(${time}, ${written(pattern)})` : written(pattern)),
    solve: ({ facts }, binding) =>
      facts.flatMap((each) => (each[0] === pattern[0] ? matched(pattern, each, binding) : [])),
  };
}

export function all(...goals: readonly Goal[]): Goal {
  return {
    text: (time) => goals.map((goal) => goal.text(time)).join(', ') || 'true',
    solve: (moment, binding) =>
      goals.reduce((bindings, goal) => bindings.flatMap((each) => goal.solve(moment, each)), [binding]),
  };
}

export function holds(goal: Goal, moment: Moment, binding: Binding): boolean {
  return goal.solve(moment, binding).length > 0;
}

export function not(goal: Goal): Goal {
  return {
    text: (time) => `\\+ (${goal.text(time)})`,
    solve: (moment, binding) => (holds(goal, moment, binding) ? [] : [binding]),
  };
}

/** A goal that is given twice: as Prolog, and as a test that may bind more variables. */
export function computed(text: string, test: (binding: Binding, moment: Moment) => boolean | Binding): Goal {
  return {
    text: () => text,
    solve(moment, binding) {
      const result = test(binding, moment);
      return result === false ? [] : [result === true ? binding : { ...binding, ...result }];
    },
  };
}

/** The moments before this one, the latest first. */
export function pastOf({ previous }: Moment): NonNullable<Moment['previous']>[] {
  return previous ? [previous, ...pastOf(previous)] : [];
}

const RUNNING = `
now(Time) :- aggregate_all(max(Each), seen(Each, _), Time).
adds(Action, Fact) :- law(Action, Chance, Added, _), Chance > 0.5, member(Fact, Added).
deletes(Action, Fact) :- law(Action, Chance, _, Deleted), Chance > 0.5, member(Fact, Deleted).
reward(Action, Reward) :- ( pays(Action, First) -> Reward = First ; Reward = 0 ).
outcome(Action, Probability, Added, Deleted) :-
    findall(law(Chance, Adds, Deletes), law(Action, Chance, Adds, Deletes), Found), sort(Found, Laws),
    drawn(Laws, Probability, Added, Deleted).
drawn([], 1, [], []).
drawn([law(Chance, Adds, Deletes) | Laws], Probability, Added, Deleted) :-
    drawn(Laws, Rest, MoreAdds, MoreDeletes),
    (   Probability is Rest * Chance, append(Adds, MoreAdds, Added), append(Deletes, MoreDeletes, Deleted)
    ;   Chance < 1, Probability is Rest * (1 - Chance), Added = MoreAdds, Deleted = MoreDeletes
    ).
`;

/** The laws as a program that answers as a run's theory.pl does. */
export function theoryOf(predicates: Readonly<Record<string, readonly unknown[]>>, laws: readonly Law[]): string {
  const list = (patterns: readonly Pattern[] = []): string => `[${patterns.map(written).join(', ')}]`;
  const clause = ({ action = ['_'], body, chance = 1, adds, deletes, reward, ends }: Law): string => {
    const head = reward
      ? `pays(${written(action)}, ${reward})`
      : `law(${written(action)}, ${chance}, ${list(adds)}, ${list(deletes)})`;
    return `${head} :- ${all(...body).text()}.${ends ? ' % This ends the episode.' : ''}`;
  };
  const dynamic = Object.entries(predicates).map(([name, types]) => `${name}/${types.length}`);
  return [
    `:- dynamic([${dynamic.join(', ')}, seen/2, did/2, pays/2]).`,
    ':- discontiguous law/4, pays/2.',
    ':- style_check(-singleton).\n',
    '% law(Action, Chance, Added, Deleted). Each match of a body is drawn by itself.',
    ...laws.map(clause),
    RUNNING,
  ].join('\n');
}
