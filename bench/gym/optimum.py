"""The best that any policy can do, from the environment's own table of transitions.

Usage: optimum.py ID SEED...
Prints, for the start that each seed gives, the highest expected return within the time limit.
"""

import json
import sys

import gymnasium

env = gymnasium.make(sys.argv[1])
table = env.unwrapped.P
values = dict.fromkeys(table, 0.0)
for _ in range(env.spec.max_episode_steps or len(table)):
    values = {
        state: max(
            sum(chance * (reward + (0 if ends else values[after])) for chance, after, reward, ends in outcomes)
            for outcomes in actions.values()
        )
        for state, actions in table.items()
    }
print(json.dumps([values[env.reset(seed=int(seed))[0]] for seed in sys.argv[2:]]))
