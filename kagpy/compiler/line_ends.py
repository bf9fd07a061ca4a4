"""A line end parts two words. Where only play can tell which text follows it, it is a command."""

from kagpy.compiler.ops import (
    Command,
    Else,
    Emb,
    EndIf,
    If,
    NewLine,
    Op,
    Option,
    Placed,
    Pool,
    Unseen,
)

TEXT_OPS = (str, Emb, Unseen)


def line_end_command() -> Command:
    """The next text that is written joins what the window holds."""
    return Command("config", {"line_end": True})


def forks_before_text(placed: list[Placed], start: int, is_macro: bool) -> tuple[bool, int]:
    """Whether, from the [if] at `start`, more than one text can be the line's first.

    Also return the position up to which that holds. A macro's last line goes on at its use.
    """
    line, has_text, has_forked = placed[start][1].line, False, False
    for position in range(start, len(placed)):
        op, token = placed[position]
        if type(op) is NewLine or (token.line != line and not is_macro):
            return False, position
        if type(op) in TEXT_OPS and has_forked:
            return True, position
        has_text |= type(op) in TEXT_OPS
        has_forked |= has_text and type(op) in (Else, EndIf)
    return has_forked and is_macro, len(placed)


def place_of_new_line(placed: list[Placed], line: int) -> int:
    """Where a NewLine belongs if text comes next: before its line's branches, but not in a menu."""
    place = len(placed)
    for position in range(len(placed) - 1, -1, -1):
        op, token = placed[position]
        if token.line != line or type(op) is Option:
            return place if token.line != line else len(placed)
        place = position if type(op) in (If, Pool) else place
    return place


def may_show_text(ops: list[Op]) -> bool:
    return any(type(op) in TEXT_OPS for op in ops)
