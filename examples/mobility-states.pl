% The paper's four predefined states, one for each colour ahead:
%   wundt discover mobility --states examples/mobility-states.pl
state(Colour) :- near(_, Object), object(Object, Colour).
state(green) :- facing(_, Object), object(Object, green).
