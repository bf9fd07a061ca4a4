"""The error that users see as a message, and the cleaning of text for their terminal."""

# Controls, line separators, direction overrides, and the surrogates that UTF-8 cannot write.
_RANGES = (0, 0x20), (0x7F, 0xA0), (0x2028, 0x202F), (0x2066, 0x206A), (0xD800, 0xE000)
_CONTROLS = {code: "\ufffd" for ends in _RANGES for code in range(*ends)} | {ord("\t"): "    "}


class KagpyError(Exception):
    """A project, story or request is unusable. The message says why, in the user's terms."""


def printable(text: str) -> str:
    """A script must not be able to send the terminal commands."""
    return text.translate(_CONTROLS)
