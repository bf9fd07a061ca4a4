"""Plays a story in the terminal, or as plain text when there is none."""

import errno
import io
import os
import sys
from contextlib import AbstractContextManager, nullcontext

from kagpy.preview.plain import PlainScreen
from kagpy.preview.player import Player
from kagpy.preview.screen import Screen
from kagpy.story.model import Story

__all__ = ["play"]


def play(story: Story, seed: int) -> int:
    """Return the exit status: 1 if a problem was reached, else 0."""
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    player = Player(story, seed)
    try:
        with _open_screen() as screen:
            player.play(screen)
    except KeyboardInterrupt:
        pass
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # The latter is Windows' closed pipe.
            raise
        # Python flushes stdout as it exits, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return int(player.reached_problem)


def _open_screen() -> AbstractContextManager[Screen]:
    is_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    if is_terminal and os.environ.get("TERM") not in ("dumb", "unknown"):
        from kagpy.preview.terminal import open_terminal

        return open_terminal()
    return nullcontext(PlainScreen(sys.stdin or io.StringIO(), sys.stdout or io.StringIO()))
