"""A simulator as a world: wundt discover --exec 'python3 greenhouse.py'"""

import json
import random
import sys

# 1. Your simulator, or the calls that drive your robot.


class Greenhouse:
    def __init__(self, seed, pots):
        chance = random.Random(seed)
        self.plants = {f"pot{i}": chance.choice(["fern", "cactus"]) for i in range(pots)}
        self.shaded = {pot for pot in self.plants if chance.random() < 0.5}
        self.blooming, self.can_full, self.steps = set(), False, 0

    def fill(self):
        self.can_full = True

    def move(self, pot):
        self.shaded ^= {pot}

    def water(self, pot):
        if self.can_full and (pot in self.shaded) == (self.plants[pot] == "fern"):
            self.blooming.add(pot)
        self.can_full = False


# 2. What can be seen, and what can be done. Nothing says what an action does.

DESCRIPTION = {
    "protocol": 1,
    "name": "greenhouse",
    "predicates": {"plant": ["pot", "#kind"], "shaded": ["pot"], "blooming": ["pot"], "can_full": []},
    "actions": {"fill": [], "move": ["pot"], "water": ["pot"]},
}


def facts(house):
    return [
        *(["plant", pot, kind] for pot, kind in house.plants.items()),
        *(["shaded", pot] for pot in sorted(house.shaded)),
        *(["blooming", pot] for pot in sorted(house.blooming)),
        *([["can_full"]] if house.can_full else []),
    ]


# 3. One JSON line in, one JSON line out.

for line in sys.stdin:
    request = json.loads(line)
    if request["op"] == "describe":
        reply = DESCRIPTION
    elif request["op"] == "reset":
        house = Greenhouse(request["seed"], pots=int(sys.argv[1]) if len(sys.argv) > 1 else 3)
        reply = {"facts": facts(house), "goal": [["blooming", pot] for pot in house.plants]}
    else:
        name, *arguments = request["action"]
        getattr(house, name)(*arguments)
        house.steps += 1
        reply = {"facts": facts(house), "terminated": False, "truncated": house.steps >= 10 * len(house.plants)}
    print(json.dumps(reply), flush=True)
