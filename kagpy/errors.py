"""The exception that kagpy raises for bad input."""


class KagpyError(Exception):
    """A project, story or request is unusable. The message says why, in the user's terms."""
