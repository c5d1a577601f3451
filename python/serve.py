"""Serves a Gymnasium environment over wundt's world protocol. It translates, and learns nothing.

Usage: python3 serve.py ID [--perceive FILE] [--arguments JSON]
"""

import argparse
import json
import os
import sys

sys.dont_write_bytecode = True

from wundt_gym import Refusal
from wundt_gym.loading import open_world


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("id")
    parser.add_argument("--perceive")
    parser.add_argument("--arguments", type=json.loads, default={})
    options = parser.parse_args()

    # Environments print, also from C, and only replies may reach the agent.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    # So that MODULE:ID finds a module in the user's folder.
    sys.path.append(os.getcwd())

    world = None
    for line in sys.stdin:
        try:
            world = world or open_world(options.id, options.perceive, options.arguments)
            reply = json.dumps(world.answer(json.loads(line)), default=plain, allow_nan=False, separators=(",", ":"))
        except Refusal as refusal:
            reply = json.dumps({"error": str(refusal)})
        print(reply, file=replies, flush=True)
    if world:
        world.env.close()


def plain(value):
    """NumPy's numbers and arrays, and any other collection, as JSON has them."""
    return value.tolist() if hasattr(value, "tolist") else list(value)


if __name__ == "__main__":
    main()
