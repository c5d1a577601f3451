class Error(Exception):
    """Whatever wundt raises."""


class InputError(Error):
    """Something for the user to put right. Its text says how."""


class WorldError(Error):
    """The world broke the protocol."""


class NoPlan(Error):
    """The search found no way to the goal. Its text says what the laws lack."""


class NotInstalled(Error):
    """Node or the `wundt` command is missing."""
