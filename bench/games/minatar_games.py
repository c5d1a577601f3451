"""Registers MinAtar's games, as they are. Gymnasium 1 no longer does so by itself."""

from minatar.gym import register_envs

register_envs()
