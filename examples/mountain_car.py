"""Perception for Gymnasium's MountainCar: wundt discover --gym MountainCar-v0 --perceive mountain_car.py"""

predicates = {"rolling": ["#way"], "slope": ["#side"]}
actions = ["push_left", "coast", "push_right"]


def perceive(observation, env):
    position, velocity = observation
    return [
        ["rolling", "right" if velocity > 0 else "left"],
        ["slope", "right" if position > -0.52 else "left"],
    ]
