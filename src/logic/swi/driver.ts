/**
 * The Prolog half of the bridge. A request is the text of a goal of this module, which gains one more argument.
 * The reply is the text of that argument's value for each solution, then of `fault(Kind, Message)` if it threw, and
 * then of the inferences that it took.
 */
export const DRIVER = String.raw`
:- module(wundt, []).
:- set_module(base(system)).
:- dynamic problem/2, given/1.
:- multifile prolog:prolog_exception_hook/5.

% Inferences and seconds, for one call and for one directive. The clock is for steps that each take long.
limit(call, 2 000 000, 0.7).
limit(directive, 50 000 000, 25).
most_characters(4 000 000).

serve(Request, Reply) :-
    statistics(inferences, Start),
    term_string(Goal, Request, [module(wundt)]),
    findall(Line, line(Goal, Line), Lines),
    nb_setval(wundt_limit, none),
    statistics(inferences, End),
    Work is End - Start,
    lists:append(Lines, [Work, ' .'], Parts),
    atomics_to_string(Parts, Reply).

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

% The built-in limit holds for each solution, and this one for all together. A goal that passed it has no answer,
% even if it caught the exception.
limited(Kind, Goal) :-
    limit(Kind, Most, Seconds),
    statistics(inferences, Start),
    get_time(Now),
    Last is Start + Most,
    Due is Now + Seconds,
    nb_setval(wundt_limit, limit(Start, Last, Due)),
    (   catch(call_with_inference_limit(running(Goal), Most, _), Error, true)
    ;   Error = '$failed'
    ),
    (   is_overrun(_)
    ->  nb_getval(wundt_limit, Limit), nb_setval(wundt_limit, none), overrun(Limit, Most, Message), throw(limit(Message))
    ;   var(Error)
    ->  true
    ;   Error \== '$failed', throw(Error)
    ).

running(Goal) :- b_setval(wundt_running, true), call(user:Goal), b_setval(wundt_running, false).

is_overrun(By) :- nb_current(wundt_limit, limit(_, Last, _)), statistics(inferences, Now), By is Now - Last, By >= 0.

overrun(limit(_, _, late), _, "its steps take too long") :- !.
overrun(_, Most, Message) :- format(string(Message), 'it did not end within ~D inferences', [Most]).

% SWI-Prolog lifts the limit as it throws, so a goal that catches everything would run free. This sets it again: at
% first with room to tidy up, and then so that every call throws, also the one that would recover. Very many nested
% handlers would still each get their turn, and then the sandbox is given up.
prolog:prolog_exception_hook(inference_limit_exceeded, _, _, _, _) :-
    is_overrun(By),
    (   By < 20 000
    ->  '$inference_limit'(10 000, _), fail
    ;   By < 32 000
    ->  '$inference_limit_false'(0)
    ;   open('/stop', write, Stop), nl(Stop), close(Stop)
    ).

% Ordinary inferences earn time, several times what they take, so that a busy machine changes no answer.
beat :-
    (   nb_current(wundt_running, true), nb_current(wundt_limit, limit(Start, _, Due)), Due \== late,
        statistics(inferences, Now), get_time(Time), Time > Due + (Now - Start) / 1 000 000
    ->  nb_setval(wundt_limit, limit(Start, Now, late)), ignore('$inference_limit_false'(0))
    ;   true
    ).

% No limit holds while an exception is under way, so past the limit the user's cleanup handlers are left out.
:- meta_predicate user:setup_call_cleanup(0, 0, 0), user:call_cleanup(0, 0).
user:setup_call_cleanup(Setup, Goal, Cleanup) :- setup_call_cleanup(Setup, Goal, unless_overrun(Cleanup)).
user:call_cleanup(Goal, Cleanup) :- call_cleanup(Goal, unless_overrun(Cleanup)).

unless_overrun(Goal) :- (is_overrun(_) -> true ; call(Goal)).

answer(Goal, Args) :-
    Written = count(0),
    limited(call, Goal),
    Goal =.. [_|Args],
    (   term_attvars(Args, []), acyclic_term(Args)
    ->  true
    ;   throw(error(instantiation_error, context(_, 'an answer is cyclic or holds a constraint')))
    ),
    most_characters(Most),
    arg(1, Written, Before),
    Left is Most - Before,
    (   write_length(Args, Length, [max_length(Left)])
    ->  After is Before + Length, nb_setarg(1, Written, After)
    ;   throw(limit("it has too many answers"))
    ).

first(Goal, []) :- limited(call, Goal), !.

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

note(error, Error) :- source_location(_, Line), describe(Error, Cause), cannot_run(Line, Cause).
note(warning, redefined_procedure(_, Predicate)) :-
    source_location(_, Line),
    strip_module(Predicate, _, Name),
    format(string(Message), 'this erases the clauses that another file gave for ~q; declare it multifile to keep them', [Name]),
    assertz(problem(Line, Message)).

cannot_run(Line, Cause) :- string_concat("SWI-Prolog could not run this: ", Cause, Message), assertz(problem(Line, Message)).

directive(Line, Goal) :-
    '$current_source_module'(Module),
    (   catch(limited(directive, Module:Goal), Error, (describe(Error, Cause), cannot_run(Line, Cause)))
    ->  true
    ;   cannot_run(Line, "it failed")
    ),
    nb_setval(wundt_limit, none).

replace_given(Facts, []) :-
    forall(retract(given(Reference)), ignore(erase(Reference))),
    forall(lists:member(Fact, Facts), (assertz(user:Fact, Reference), assertz(given(Reference)))),
    abolish_all_tables.

% What the user's module holds after loading. What is no plain clause gets a body that only this Prolog can answer.
held([Kind, Value]) :-
    current_predicate(user:Name/Arity),
    \+ sub_atom(Name, 0, _, _, $),
    functor(Head, Name, Arity),
    \+ (predicate_property(user:Head, imported_from(Module)), \+ module_property(Module, class(user))),
    \+ predicate_property(user:Head, foreign),
    \+ own(Name/Arity),
    held(Head, Name/Arity, Kind, Value).

held(Head, Predicate, open, Predicate) :- predicate_property(user:Head, dynamic).
held(Head, _, clause, Clause) :-
    (   \+ \+ is_opaque(Head)
    ->  Clause = (Head :- '$foreign')
    ;   clause(user:Head, Body), (Body == true -> Clause = Head ; Clause = (Head :- Body))
    ).

is_opaque(Head) :- \+ catch((clause(user:Head, _) ; true), _, fail).
is_opaque(Head) :- predicate_property(user:Head, ssu) ; predicate_property(user:Head, tabled).
is_opaque(Head) :-
    (predicate_property(user:Head, imported_from(_)) ; flag_value(Flag, Value), is_changed(Flag, Value)),
    !,
    clause(user:Head, Body),
    \+ (Body == true, ground(Head)).

is_changed(Flag, Value) :- current_prolog_flag(Flag, Now), Now \== Value.

% The flags that change what unification or arithmetic gives, as they are at the start.
:- dynamic flag_value/2.
:- forall(
    (   lists:member(Flag, [occurs_check, prefer_rationals, iso, max_rational_size, float_overflow, float_zero_div,
                            float_undefined, float_underflow, float_rounding]),
        (current_prolog_flag(Flag, Value) -> true ; Value = unset)
    ),
    assertz(flag_value(Flag, Value))).

% Files are in memory and there are no processes or sockets, so the only ways out are the two calls of JavaScript.
% Once they are abolished, nothing in Prolog can reach their code. Left alone, shell/2 would feign success,
% and sleep/1 would outlast any limit on inferences.
seal :-
    set_prolog_flag(access_level, system),
    forall(lists:member(Head, [js_run_script(_), '$js_call'(_, _), halt(_), shell(_, _), sleep(_)]), forbid(Head)),
    abolish(prolog:heartbeat/0),
    assertz((prolog:heartbeat :- wundt:beat)),
    set_prolog_flag(heartbeat, 16),
    set_prolog_flag(max_integer_size, 100 000),
    set_prolog_flag(access_level, user).

forbid(Head) :-
    functor(Head, Name, Arity),
    abolish(system:Name/Arity),
    assertz(system:(Head :- throw(error(permission_error(call, procedure, Name/Arity), _)))).

:- dynamic own/1.
:- forall(current_predicate(user:Predicate), assertz(own(Predicate))).
`;
