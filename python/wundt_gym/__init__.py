"""Gymnasium's observations as facts, and wundt's actions as Gymnasium's."""


class Refusal(Exception):
    """Something for the user to put right. Its text says how."""
