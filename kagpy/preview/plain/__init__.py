"""Plays a story as plain text, for pipes and files: no delays, and no clicks."""

import errno
import io
import os
import sys
from typing import TYPE_CHECKING

from kagpy.preview.plain.console import Console
from kagpy.preview.plain.player import Player
from kagpy.runtime.interpreter import Interpreter
from kagpy.story.model import Story

if TYPE_CHECKING:
    from kagpy.routes.route import Route


def play_plain(story: Story, seed: int, route: Route | None = None, locale: str = "") -> int:
    """Return the exit status: 1 if a problem was reached, else 0."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    console = Console(sys.stdin or io.StringIO(), sys.stdout or io.StringIO())
    interpreter = Interpreter(story, route.seed if route else seed)
    interpreter.set_locale(locale)
    if route:
        from kagpy.routes.route import replay

        replay(interpreter, route)
    player = Player(interpreter, console)
    try:
        player.play()
    except KeyboardInterrupt:
        pass
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # The latter is Windows' closed pipe.
            raise
        # Python flushes stdout as it exits, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return int(player.reached_problem)
