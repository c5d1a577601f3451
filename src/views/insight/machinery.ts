// The few clauses of theory.pl that are the same for every world. Library predicates are called through their module,
// since a world may use their names.
import type { Edition } from './edition.js';

type Helpers = Edition['helpers'];

export const CERTAIN_OUTCOME = `% No law states a chance.
outcome(Action, 1, Added, Deleted) :-
    findall(Fact, adds(Action, Fact), Adds), sort(Adds, Added),
    findall(Fact, deletes(Action, Fact), Deletes), sort(Deletes, Deleted).`;

/** Where laws ask what others make of a fact, those others are drawn first. */
function waysClause({ law, leaves, drawn, ways }: Helpers, awaits: boolean): string {
  if (!awaits)
    return `${ways}(Action, Ways, Probability) :-
    findall(Draw, ${law}(Action, chance(Draw, _, _), _, _), Found),
    sort(Found, Draws),
    ${drawn}(Action, Draws, Ways, Probability).`;
  return `% The laws that ask what the action leaves are drawn last.
${ways}(Action, Ways, Probability) :-
    b_setval(${ways}, [always]),
    findall(Draw,
            ( clause(${law}(Action, chance(Draw, _, _), _, _), Body),
              \\+ (occurs:sub_term(Goal, Body), subsumes_term(${leaves}(_, _), Goal)),
              Body
            ),
            Found),
    sort(Found, First),
    ${drawn}(Action, First, Early, P),
    b_setval(${ways}, Early),
    findall(Draw, (${law}(Action, chance(Draw, _, _), _, _), \\+ memberchk(Draw, First)), Rest),
    sort(Rest, Last),
    ${drawn}(Action, Last, Late, Q),
    lists:union(Early, Late, Ways),
    Probability is P * Q.`;
}

export function chanceClauses(helpers: Helpers, awaits: boolean): string {
  const { law, likeliest, ways, drawn, change } = helpers;
  return `adds(Action, Fact) :- ${likeliest}(Action, Added, _), lists:member(Fact, Added).
deletes(Action, Fact) :- ${likeliest}(Action, _, Deleted), lists:member(Fact, Deleted).

${likeliest}(Action, Added, Deleted) :- outcome(Action, _, A, D), !, Added-Deleted = A-D.

% Each change that may follow, the likeliest first, with the summed probability of all the ways to it.
outcome(Action, Probability, Added, Deleted) :-
    findall(Sum-A-D, (
        bagof(P, Ways^(${ways}(Action, Ways, P), ${change}(Action, Ways, A, D)), Ps),
        lists:sum_list(Ps, Sum)
    ), Outcomes),
    sort(0, @>=, Outcomes, Sorted),
    lists:member(Probability-Added-Deleted, Sorted).

${waysClause(helpers, awaits)}

% Each draw goes one of its ways, or none of them. Ways that add up to over 1 share in proportion.
${drawn}(_, [], [always], 1).
${drawn}(Action, [Draw | Draws], [Way | Ways], Probability) :-
    setof(chance(Draw, N, Q), A^D^${law}(Action, chance(Draw, N, Q), A, D), Rivals),
    findall(Q, lists:member(chance(_, _, Q), Rivals), Qs),
    lists:sum_list(Qs, Sum),
    (   lists:member(Way, Rivals), Way = chance(_, _, Stated), P is Stated / max(1, Sum)
    ;   Way = none, P is 1 - Sum
    ),
    P > 1.0e-9,
    ${drawn}(Action, Draws, Ways, Rest),
    Probability is P * Rest.

% What really changes when the draws go these ways.
${change}(Action, Ways, Added, Deleted) :-
    findall(F, (lists:member(Way, Ways), ${law}(Action, Way, Fs, _), lists:member(F, Fs)), Adds),
    findall(F, (lists:member(Way, Ways), ${law}(Action, Way, _, Fs), lists:member(F, Fs)), Deletes),
    findall(F, (lists:member(F, Adds), \\+ F), New), sort(New, Added),
    findall(F, (lists:member(F, Deletes), F, \\+ lists:member(F, Adds)), Gone), sort(Gone, Deleted).`;
}

export function rewardClause({ payoff, bonus }: Helpers, hasBonus: boolean): string {
  if (!hasBonus) return `reward(Action, Reward) :- ( ${payoff}(Action, First) -> Reward = First ; Reward = 0 ).`;
  return `reward(Action, Reward) :-
    ( ${payoff}(Action, First) -> true ; First = 0 ),
    aggregate_all(sum(Each), ${bonus}(Action, Each), Bonus),
    Reward is First + Bonus.`;
}

export function rememberedClause({ remembered }: Helpers): string {
  return `% The fact is in sight, or was earlier in the episode.
${remembered}(Fact) :- ( Fact ; seen(_, Fact) ).`;
}

/** While an outcome is being drawn, a law is run only if it is about the fact, since the others may ask this themselves. */
export function leavesClause({ leaves, law, ways }: Helpers, isChancy: boolean): string {
  const plain = `adds(Action, Fact) ; Fact, \\+ deletes(Action, Fact)`;
  const opening = `% The fact holds after the action.\n${leaves}(Action, Fact) :-`;
  if (!isChancy) return `${opening} ( ${plain} ).`;
  const taken = (added: string, deleted: string): string =>
    `clause(${law}(Action, Way, ${added}, ${deleted}), Body), lists:member(Fact, Facts), Body, memberchk(Way, Ways)`;
  return `${opening}
    (   nb_current(${ways}, Ways), Ways \\== []
    ->  (   ${taken('Facts', '_')}
        ;   Fact, \\+ (${taken('_', 'Facts')})
        )
    ;   ( ${plain} )
    ).`;
}

/** `untable` is for background knowledge with tables of its own, which do not follow the facts. */
export function afterClause({ after }: Helpers, untable: boolean, counts: boolean): string {
  const step = counts
    ? '\n        findall(Time, did(Time, _), Times), lists:max_list([-1 | Times], Last), Now is Last + 1, assertz(did(Now, Action)),'
    : '';
  const test = untable ? 'setup_call_cleanup(abolish_all_tables, once(Goal), abolish_all_tables)' : 'Goal';
  return `% The goal would hold after the action. snapshot/1 puts the present facts back.
${after}(Action, Goal) :-
    findall(Fact, adds(Action, Fact), Added),
    findall(Fact, deletes(Action, Fact), Deleted),
    snapshot((${step}
        forall(lists:member(Fact, Deleted), retractall(Fact)),
        forall(lists:member(Fact, Added), assertz(Fact)),
        ${test}
    )).`;
}
