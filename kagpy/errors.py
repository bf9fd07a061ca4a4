"""The error that users see as a message, and the cleaning of text for their terminal."""

_CONTROLS = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], "\ufffd") | {ord("\t"): "    "}


class KagpyError(Exception):
    """A project, story or request is unusable. The message says why, in the user's terms."""


def printable(text: str) -> str:
    """A script must not be able to send the terminal commands."""
    return text.translate(_CONTROLS)
