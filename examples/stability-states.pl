% The paper's four predefined states:  wundt discover stability --states examples/stability-states.pl
% The first clause that holds gives the state.
state(stacked) :- on(_, _).
state(holding_before_square) :- grabbing(Robot, _), facing(Robot, Object), object(Object, square, _).
state(holding_before_other) :- grabbing(_, _).
state(before_object) :- facing(_, _).
