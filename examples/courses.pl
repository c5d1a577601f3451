% A task in one file: the background knowledge, then the examples.
takes(ann, logic).  takes(ann, art).  passed(ann, logic).  passed(ann, art).
takes(bob, logic).  takes(bob, art).  passed(bob, logic).
takes(cy, music).   passed(cy, music).
takes(dee, art).    takes(dee, music).  passed(dee, art).
takes(eve, logic).  passed(eve, logic).
takes(flo, music).  takes(flo, logic).  passed(flo, music).

pos(graduates(ann)).  pos(graduates(cy)).   pos(graduates(eve)).
neg(graduates(bob)).  neg(graduates(dee)).  neg(graduates(flo)).
