// The few clauses of theory.pl that are the same for every world. Library predicates are called through their module,
// since a world may use their names.
import type { Edition } from './edition.js';

type Helpers = Edition['helpers'];

export const CERTAIN_OUTCOME = `% No law states a chance.
outcome(Action, 1, Added, Deleted) :-
    findall(Fact, adds(Action, Fact), Adds), sort(Adds, Added),
    findall(Fact, deletes(Action, Fact), Deletes), sort(Deletes, Deleted).`;

export function chanceClauses({ law, likeliest, drawn, change }: Helpers): string {
  return `adds(Action, Fact) :- ${likeliest}(Action, Added, _), lists:member(Fact, Added).
deletes(Action, Fact) :- ${likeliest}(Action, _, Deleted), lists:member(Fact, Deleted).

${likeliest}(Action, Added, Deleted) :- outcome(Action, _, A, D), !, Added-Deleted = A-D.

% Each change that may follow, the likeliest first, with the summed probability of all the ways to it.
outcome(Action, Probability, Added, Deleted) :-
    findall(Draw, ${law}(Action, chance(Draw, _, _), _, _), Found), sort(Found, Draws),
    findall(Sum-A-D, (
        bagof(P, Ways^(${drawn}(Action, Draws, Ways, P), ${change}(Action, Ways, A, D)), Ps),
        lists:sum_list(Ps, Sum)
    ), Outcomes),
    sort(0, @>=, Outcomes, Sorted),
    lists:member(Probability-Added-Deleted, Sorted).

% Each draw goes one of its ways, or none of them.
${drawn}(_, [], [always], 1).
${drawn}(Action, [Draw | Draws], [Way | Ways], Probability) :-
    setof(chance(Draw, N, Q), A^D^${law}(Action, chance(Draw, N, Q), A, D), Rivals),
    (   lists:member(Way, Rivals), Way = chance(_, _, P)
    ;   Way = none, findall(Q, lists:member(chance(_, _, Q), Rivals), Qs), lists:sum_list(Qs, Sum), P is 1 - Sum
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

export function rewardClause({ payoff }: Helpers): string {
  return `reward(Action, Reward) :- ( ${payoff}(Action, First) -> Reward = First ; Reward = 0 ).`;
}

export function rememberedClause({ remembered }: Helpers): string {
  return `% The fact is in sight, or was earlier in the episode.
${remembered}(Fact) :- ( Fact ; seen(_, Fact) ).`;
}

/** A law is run only if it is about the fact, since the others may ask this themselves. */
export function leavesClause({ leaves, law }: Helpers, isChancy: boolean): string {
  const sure = (added: string, deleted: string): string =>
    `clause(${law}(Action, always, ${added}, ${deleted}), Body), lists:member(Fact, Facts), Body`;
  const [adds, deletes] = isChancy
    ? [sure('Facts', '_'), sure('_', 'Facts')]
    : ['adds(Action, Fact)', 'deletes(Action, Fact)'];
  return `% The fact holds once the action's own sure laws have taken effect.
${leaves}(Action, Fact) :- ${adds}.
${leaves}(Action, Fact) :- Fact, \\+ (${deletes}).`;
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
