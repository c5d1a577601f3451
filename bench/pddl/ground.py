"""Gives a domain and its problems to Fast Downward's translator: ground.py SECONDS DOMAIN PROBLEM OTHER...

The first problem is translated in full and the others are parsed. The last line of output lists the operators of the
first, which the translated task would not show if its goal is out of reach.
"""

import json
import os
import resource
import sys

from translate import options

seconds, domain, problem, *others = sys.argv[1:]
resource.setrlimit(resource.RLIMIT_CPU, (int(seconds), int(seconds)))
options.set_options([domain, problem, "--sas-file", os.devnull, "--invariant-generation-max-time", "2"])

from translate import instantiate, main, pddl_parser

operators: set[str] = set()
explore = instantiate.explore


def noting_operators(task: object) -> tuple:
    result = explore(task)
    operators.update(action.name.strip("() ") for action in result[2])
    return result


instantiate.explore = noting_operators
for other in others:
    pddl_parser.open(domain, other)
main.main()
print(json.dumps(sorted(operators)))
