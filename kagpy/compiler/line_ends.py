"""A line end parts two words. Where only play can tell which text follows it, it is a command."""

from collections.abc import Iterator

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


def with_skipped_line_ends(placed: list[Placed]) -> list[Placed]:
    """In `a[else]b` or `a[endif]b`, a way that skips `a` from an earlier line passes a line end."""
    # For each open [if], the position of each of its tags, and the last line of text before that.
    blocks: list[list[tuple[int, int]]] = []
    due: list[tuple[int, list[Op]]] = []
    added: dict[int, list[Op]] = {}
    text_line = due_line = 0
    for position, (op, token) in enumerate(placed):
        if type(op) in TEXT_OPS:
            text_line = token.line
            while due and text_line == due_line:
                place, ops = due.pop()
                added[place] = ops + added.get(place, [])
        elif type(op) is If:
            blocks.append([(position, text_line)])
        elif blocks and type(op) in (Else, EndIf):
            blocks[-1].append((position, text_line))
            marks = blocks.pop() if type(op) is EndIf else blocks[-1]
            if placed[marks[0][0]][1].line != token.line == placed[position - 1][1].line:
                due, due_line = due if due_line == token.line else [], token.line
                due += _line_ends_of(placed, marks, token.line)
    if not added:
        return placed
    return [(new, t) for at, (op, t) in enumerate(placed) for new in (*added.get(at, ()), op)]


def _line_ends_of(
    placed: list[Placed], marks: list[tuple[int, int]], line: int
) -> Iterator[tuple[int, list[Op]]]:
    """For the last of a block's marks: each position, and what to put before it."""
    last = marks[-1][0]
    if type(placed[last][0]) is Else:
        yield last + 1, [line_end_command()]
        return
    for end, before in marks[1:]:
        if before != line:
            yield end, [line_end_command()]
    branch = placed[marks[-2][0]][0]
    if not isinstance(branch, Else) or branch.test is not None:
        yield last, [Else(), line_end_command()]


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
