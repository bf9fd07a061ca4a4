"""The full-screen player."""

import sys

from kagpy.preview.app.workbench import Workbench
from kagpy.preview.desk import Desk
from kagpy.watching import Watcher


def play_app(desk: Desk, watcher: Watcher, graphics: str) -> int:
    """Return the exit status: 1 if a problem was reached since the last reload, else 0."""
    app = Workbench(desk, watcher, graphics)
    try:
        app.run()
    finally:
        desk.slots.save_system()
    for problem in desk.game.problems:
        print(problem.text, file=sys.stderr)
    return app.return_code or int(bool(desk.game.problems))
