/**
 * The Prolog half of the bridge. A request is the text of a goal of this module, which gains one more argument.
 * The reply is the text of that argument's value for each solution, and then of `fault(Kind, Message)` if it threw.
 */
export const DRIVER = String.raw`
:- module(wundt, []).
:- set_module(base(system)).
:- dynamic problem/2, given/1.

% Inferences for one call, for one directive, and characters in the answers of one call.
limit(call, 2 000 000).
limit(directive, 50 000 000).
limit(characters, 4 000 000).

serve(Request, Reply) :-
    term_string(Goal, Request, [module(wundt)]),
    findall(Line, line(Goal, Line), Lines),
    atomics_to_string(Lines, Reply).

line(Goal, Line) :-
    catch(call(Goal, Value), Error, fault(Error, Value)),
    format(string(Line), '~k .~n', [Value]).

fault(limit(Message), fault(limit, Message)) :- !.
fault(error(resource_error(_), _), fault(limit, "it ran out of memory")) :- !.
fault(Error, fault(error, Message)) :- describe(Error, Message).

describe(error(existence_error(procedure, Name), _), Message) :- !, format(string(Message), '~q is not defined', [Name]).
describe(Error, Message) :- Error = error(_, _), !, message_to_string(Error, Message).
describe(limit(Message), Message) :- !.
describe(Ball, Message) :- format(string(Message), 'it threw ~W', [Ball, [quoted(true), max_depth(8)]]).

% The built-in limit holds for each solution, and this one for all together.
limited(Kind, Goal) :-
    limit(Kind, Most),
    statistics(inferences, Start),
    call_with_inference_limit(user:Goal, Most, Result),
    statistics(inferences, Now),
    (   Result \== inference_limit_exceeded, Now - Start =< Most
    ->  true
    ;   format(string(Message), 'it did not end within ~D inferences', [Most]), throw(limit(Message))
    ).

answer(Goal, Args) :-
    Written = count(0),
    limited(call, Goal),
    Goal =.. [_|Args],
    (   term_attvars(Args, []), acyclic_term(Args)
    ->  true
    ;   throw(error(instantiation_error, context(_, 'an answer is cyclic or holds a constraint')))
    ),
    limit(characters, Most),
    arg(1, Written, Before),
    Left is Most - Before,
    (   write_length(Args, Length, [max_length(Left)])
    ->  After is Before + Length, nb_setarg(1, Written, After)
    ;   throw(limit("it has too many answers"))
    ).

all(Goal, Args) :- limited(directive, Goal), Goal =.. [_|Args].

exists(Name/Arity, []) :- functor(Head, Name, Arity), predicate_property(user:Head, visible).

% Asserting is many times faster than consulting.
add_facts(Predicates, File, []) :-
    dynamic(user:Predicates),
    setup_call_cleanup(open(File, read, In, [encoding(utf8)]), add_facts(In), close(In)).

add_facts(In) :-
    repeat,
    read_term(In, Fact, [module(wundt)]),
    (Fact == end_of_file -> ! ; assertz(user:Fact), fail).

load(File, [Line, Message]) :-
    style_check(-discontiguous),
    style_check(-singleton),
    setup_call_cleanup(
        asserta((user:message_hook(Term, Kind, _) :- wundt:note(Kind, Term)), Hook),
        load_files(user:File, [encoding(utf8)]),
        erase(Hook)),
    retract(problem(Line, Message)).

note(error, Error) :- source_location(_, Line), describe(Error, Message), assertz(problem(Line, Message)).

directive(Line, Goal) :-
    (   catch(limited(directive, Goal), Error, (describe(Error, Message), assertz(problem(Line, Message))))
    ->  true
    ;   assertz(problem(Line, "it failed"))
    ).

replace_given(Facts, []) :-
    forall(retract(given(Reference)), ignore(erase(Reference))),
    forall(lists:member(Fact, Facts), (assertz(user:Fact, Reference), assertz(given(Reference)))),
    abolish_all_tables.

% What the user's module holds after loading. What is no plain clause gets a body that only this Prolog can answer.
held([Kind, Value]) :-
    current_predicate(user:Name/Arity),
    \+ sub_atom(Name, 0, _, _, $),
    functor(Head, Name, Arity),
    \+ predicate_property(user:Head, imported_from(_)),
    \+ predicate_property(user:Head, foreign),
    \+ own(Name/Arity),
    held(Head, Name/Arity, Kind, Value).

held(Head, Predicate, open, Predicate) :- predicate_property(user:Head, dynamic).
held(Head, _, clause, Clause) :-
    (   (predicate_property(user:Head, ssu) ; predicate_property(user:Head, tabled))
    ->  Clause = (Head :- '$foreign')
    ;   clause(user:Head, Body), (Body == true -> Clause = Head ; Clause = (Head :- Body))
    ).

% Files are in memory and there are no processes or sockets, so the only ways out are the two calls of JavaScript.
% Once they are abolished, nothing in Prolog can reach their code. Left alone, shell/2 would feign success,
% and sleep/1 would outlast any limit on inferences.
seal :-
    set_prolog_flag(access_level, system),
    forall(lists:member(Head, [js_run_script(_), '$js_call'(_, _), halt(_), shell(_, _), sleep(_)]), forbid(Head)),
    set_prolog_flag(access_level, user).

forbid(Head) :-
    functor(Head, Name, Arity),
    abolish(system:Name/Arity),
    assertz(system:(Head :- throw(error(permission_error(call, procedure, Name/Arity), _)))).

:- dynamic own/1.
:- forall(current_predicate(user:Predicate), assertz(own(Predicate))).
`;
