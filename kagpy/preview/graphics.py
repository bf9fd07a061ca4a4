"""Finds out how the terminal can show pictures.

textual-image can tell, but it is slow to import and waits out each query that goes unanswered. So
one round of questions, answered while the story compiles, decides whether it is needed at all.
"""

import logging
import os
import re
import select
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Whether it has kitty graphics, its name and version, and what else it has. All answer the last.
_QUERIES = "\x1b_Gi=1,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\\x1b[>q\x1b[c\r\x1b[K"
_ATTRIBUTES = re.compile(rb"\x1b\[\?([0-9;]*)c")
_SIXEL = b"4"
_OLD_KITTY = re.compile(rb"kitty\(0\.(1?[0-9]|2[0-7])\.")
"""Before 0.28 it has graphics, but cannot place them in a grid of text."""
_LOCAL_SECONDS, _REMOTE_SECONDS = 0.3, 1.5


@contextmanager
def asking_terminal(wanted: str) -> Iterator[Callable[[], str]]:
    """The function returns `kitty`, `sixel`, `blocks`, `shades` or `off`. Call it last thing."""
    if "NO_COLOR" in os.environ and wanted != "off":
        yield lambda: "shades"
    elif wanted != "auto" or sys.platform == "win32":
        yield lambda: _prepared(wanted)
    elif os.environ.keys() & {"TMUX", "STY"}:
        yield lambda: "blocks"  # A multiplexer claims sixel whatever the terminal around it can do.
    else:
        with _unechoed():
            print(_QUERIES, end="", flush=True)
            patience = _REMOTE_SECONDS if "SSH_CONNECTION" in os.environ else _LOCAL_SECONDS
            deadline = time.monotonic() + patience
            yield lambda: _prepared(_claimed(_answers(deadline)))


@contextmanager
def _unechoed() -> Iterator[None]:
    import termios
    import tty

    modes = termios.tcgetattr(sys.stdin)
    handler = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        tty.setcbreak(sys.stdin)
        yield
    except BaseException:
        _answers(time.monotonic() + _LOCAL_SECONDS)  # The shell would take them for typing.
        raise
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, modes)
        signal.signal(signal.SIGTERM, handler)


def _answers(deadline: float) -> bytes:
    answers = b""
    while not _ATTRIBUTES.search(answers):
        is_ready = select.select([sys.stdin], [], [], max(deadline - time.monotonic(), 0))[0]
        more = os.read(sys.stdin.fileno(), 4096) if is_ready else b""
        if not more:
            break
        answers += more
    return answers


def _claimed(answers: bytes) -> str:
    """Sixel comes first, since terminals that have both place kitty's pictures wrongly."""
    attributes = _ATTRIBUTES.search(answers)
    if attributes and _SIXEL in attributes[1].split(b";")[1:]:
        return "sixel"
    return "kitty" if b";OK" in answers and not _OLD_KITTY.search(answers) else "blocks"


def _prepared(graphics: str) -> str:
    """Importing textual-image has it ask for the size of a cell, which it cannot do later."""
    if graphics in ("blocks", "off"):
        return graphics
    logging.getLogger("textual_image").addHandler(logging.NullHandler())
    try:
        from textual_image import widget
    except ValueError, ArithmeticError, OSError:  # A key was pressed meanwhile, say.
        return "blocks"
    if graphics == "auto":
        return "sixel" if widget.Image is widget.SixelImage else "blocks"
    return graphics
