// What theory.pl says of recorded steps, asked of SWI-Prolog through the predicates that docs/theory.md promises.
import type { Action, Fact } from '../../src/index.js';
import { consult, term } from '../../test/consult.js';

export interface Outcome {
  readonly probability: number;
  readonly added: readonly Fact[];
  readonly deleted: readonly Fact[];
}

export interface Forecast {
  /** None where the theory raised an error or ran out of inferences. */
  readonly outcomes: readonly Outcome[];
  readonly reward: number | null;
}

/** A moment of an episode, and what was done in it. */
export interface Moment {
  readonly facts: readonly Fact[];
  readonly goal?: readonly Fact[];
  readonly action: Action;
  /** The others are only history. */
  readonly isAsked: boolean;
}

export interface Questioning {
  /** Asks `outcome/4`, in place of `adds/2` and `deletes/2`. */
  readonly everyOutcome?: boolean;
  /** Withholds `seen/2` and `did/2`. */
  readonly forgetful?: boolean;
}

const MOST_INFERENCES = 5_000_000;

// Terms leave as nested lists of strings and numbers, which Prolog writes as JSON does.
const ASKING = `
bench_episode(_, _, [], []).
bench_episode(How, Remembers, [moment(Time, Facts, Goal, Action, Asked) | Moments], Forecasts) :-
    forall((Remembers == true, lists:member(Fact, Facts)), assertz(seen(Time, Fact))),
    (   Asked == true
    ->  Forecasts = [Forecast | Rest], lists:append(Facts, Goal, Now), bench_forecast(How, Now, Action, Forecast)
    ;   Forecasts = Rest
    ),
    ( Remembers == true -> assertz(did(Time, Action)) ; true ),
    bench_episode(How, Remembers, Moments, Rest).

bench_forecast(How, Facts, Action, [Outcomes, Reward]) :-
    abolish_all_tables,
    findall(Ref, (lists:member(Fact, Facts), assertz(Fact, Ref)), Refs),
    ( bench_safely(findall(Outcome, bench_outcome(How, Action, Outcome), Outcomes)) -> true ; Outcomes = [] ),
    ( bench_safely(reward(Action, Paid)), number(Paid) -> bench_value(Paid, Reward) ; Reward = null ),
    forall(lists:member(Ref, Refs), erase(Ref)).

bench_safely(Goal) :-
    catch(call_with_inference_limit(Goal, ${MOST_INFERENCES}, Result), _, fail), Result \\== inference_limit_exceeded.

bench_outcome(How, Action, [Probability, Plus, Minus]) :-
    (   How == every
    ->  outcome(Action, P, Added, Deleted)
    ;   P = 1, findall(F, adds(Action, F), Added), findall(F, deletes(Action, F), Deleted)
    ),
    bench_value(P, Probability), apply:maplist(user:bench_fact, Added, Plus), apply:maplist(user:bench_fact, Deleted, Minus).

bench_fact(Fact, Words) :- Fact =.. Parts, bench_value(Parts, Words).
bench_value(Value, Out) :-
    (   is_list(Value) -> apply:maplist(user:bench_value, Value, Out)
    ;   integer(Value) -> Out = Value
    ;   number(Value), abs(Value) < inf -> Out is float(Value)
    ;   format(string(Out), '~w', [Value])
    ).
`;

/** Loads a theory, and gives a forecast for each moment of an episode that is asked about. */
export async function forecaster(
  theory: string,
  { everyOutcome, forgetful }: Questioning = {},
): Promise<(episode: readonly Moment[]) => Forecast[]> {
  const { answers } = await consult(theory + ASKING);
  const code = theory.replaceAll(/^\s*%.*\n/gm, '');
  const prefixed = new Set([...code.matchAll(/\bworld_(\w+)\/\d/g)].map(([, name]) => name));
  const factOf = ([name, ...args]: Fact): string => term([prefixed.has(name) ? `world_${name}` : name, ...args]);
  const named = ([name, ...args]: Fact): Fact => [prefixed.has(name.slice(6)) ? name.slice(6) : name, ...args];
  // Asserting a history that no clause reads would take most of the time.
  const remembers = !forgetful && /\b(seen|did)\(/.test(code);
  const hasGoals = /\bwanted\(/.test(code);
  return (episode) => {
    const needed = episode.slice(0, episode.findLastIndex(({ isAsked }) => isAsked) + 1);
    const moments = needed.flatMap(({ facts, goal = [], action, isAsked }, time) => {
      if (!isAsked && !remembers) return [];
      const wanted = hasGoals ? goal.map((fact) => `wanted(${factOf(fact)})`) : [];
      return `moment(${time}, [${facts.map(factOf).join()}], [${wanted.join()}], ${term(action)}, ${isAsked})`;
    });
    if (moments.length === 0) return [];
    const [text] = answers(
      `once(bench_episode(${everyOutcome ? 'every' : 'likeliest'}, ${remembers}, [${moments.join()}], X))`,
    );
    return (JSON.parse(text) as [[number, Fact[], Fact[]][], number | null][]).map(([outcomes, reward]) => ({
      outcomes: outcomes.map(([probability, added, deleted]) => ({
        probability,
        added: added.map(named),
        deleted: deleted.map(named),
      })),
      reward,
    }));
  };
}
