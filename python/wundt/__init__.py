"""Learn a short, readable theory of a world, and predict and plan with it. The `wundt` command does the learning."""

from .answers import Outcome, Performance, Plan
from .errors import Error, InputError, NoPlan, NotInstalled, WorldError
from .policy import Policy
from .run import Run, discover, load

__all__ = [
    "Error",
    "InputError",
    "NoPlan",
    "NotInstalled",
    "Outcome",
    "Performance",
    "Plan",
    "Policy",
    "Run",
    "WorldError",
    "discover",
    "load",
]
