"""Serves a Gymnasium environment over wundt's world protocol. It translates, and learns nothing.

Usage: python3 serve.py ID [--perceive FILE] [--arguments JSON] [--frames]
"""

import argparse
import json
import os
import sys


def main() -> None:
    # The npm package's folder is not the place for compiled files.
    sys.dont_write_bytecode = True
    from wundt.errors import InputError
    from wundt.gym.loading import open_world
    from wundt.protocol import line_of

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("id")
    parser.add_argument("--perceive")
    parser.add_argument("--arguments", type=json.loads, default={})
    parser.add_argument("--frames", action="store_true")
    options = parser.parse_args()

    # Environments print, also from C, and only replies may reach the agent.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    # So that MODULE:ID finds a module in the user's folder.
    sys.path.append(os.getcwd())

    world = None
    for line in sys.stdin:
        try:
            world = world or open_world(options.id, options.perceive, options.arguments, options.frames)
            reply = line_of(world.answer(json.loads(line)))
        except InputError as error:
            reply = line_of({"error": str(error)})
        print(reply, end="", file=replies, flush=True)
    if world:
        world.env.close()


if __name__ == "__main__":
    main()
