"""Fits counts and the story's words into messages."""

from kagpy.errors import printable


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def shortened(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def tidy(text: str) -> str:
    """Each line break or run of spaces becomes one space."""
    return " ".join(text.split())


def one_line(text: str) -> str:
    return printable(tidy(text))
