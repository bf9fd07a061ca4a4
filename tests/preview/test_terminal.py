"""`kagpy play` on a real pseudo-terminal, read back through a terminal emulator."""

import os
import sys
import time

import pyte
import pytest

from tests.preview.test_plain import CHOICE

pexpect = pytest.importorskip("pexpect")
termios = pytest.importorskip("termios")

UP, DOWN, ENTER, BACKSPACE, CTRL_C = "\x1b[A", "\x1b[B", "\r", "\x7f", "\x03"
HOUR = 3_600_000
PATIENCE = 60


class Session:
    def __init__(self, folder, rows, columns):
        self.screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self.screen)
        env = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor", "PYTHONUTF8": "1"}
        env = {name: env[name] for name in env.keys() - {"NO_COLOR", "COLUMNS", "LINES"}}
        arguments = ["-m", "kagpy", "play", str(folder)]
        self.process = pexpect.spawn(sys.executable, arguments, env=env, dimensions=(rows, columns))

    def rows(self):
        return [row.rstrip() for row in self.screen.display]

    def transcript(self):
        """All that stands below the line of help."""
        return "\n".join(self.rows()).partition("quits.\n")[2].rstrip()

    def press(self, keys, then):
        self.process.send(keys)
        self.see(then)

    def see(self, text):
        deadline = time.monotonic() + PATIENCE
        while text not in "\n".join(self.rows()):
            assert time.monotonic() < deadline and self._read(), "\n".join(self.rows())

    def cell(self, text):
        """The first cell of this text, in a row of narrow characters."""
        y, row = next((y, row) for y, row in enumerate(self.rows()) if text in row)
        return self.screen.buffer[y][row.index(text)]

    def finish(self, keys=""):
        """Check that the terminal is left as it was found, and return the exit status."""
        self.process.send(keys)
        deadline = time.monotonic() + PATIENCE
        while self._read():
            assert time.monotonic() < deadline, "\n".join(self.rows())
        modes = termios.tcgetattr(self.process.child_fd)[3]
        assert modes & termios.ECHO and modes & termios.ICANON
        assert not self.screen.cursor.hidden
        return self.process.wait()

    def _read(self):
        try:
            self._stream.feed(self.process.read_nonblocking(1 << 16, timeout=0.1))
        except pexpect.TIMEOUT:
            pass
        except pexpect.EOF:
            return False
        return True


@pytest.fixture
def start(project):
    sessions = []

    def run(script, rows=24, columns=80):
        sessions.append(Session(project(script), rows, columns))
        return sessions[-1]

    yield run
    for session in sessions:
        session.process.close(force=True)


def test_a_key_completes_the_typing_and_the_next_goes_on(start):
    session = start(f"[delay speed={HOUR}]Zebra,[l][delay speed=1] then more.[p]Last.[l]")
    session.see("Z")
    assert session.transcript() == "Z"
    session.press(" ", then="Zebra, ▸")
    session.press(" ", then="Zebra, then more. ▼")
    session.press(ENTER, then="Last. ▸")
    assert session.finish(" ") == 0
    assert session.transcript() == "Zebra, then more.\n\nLast.\n\nThe end."


def test_styles_show_and_markup_does_not(start):
    session = start(
        "#Aki\n[font color=0xff0000 bold=true]Loud[resetfont] [font italic=true]soft[resetfont] "
        r"""[emb exp="'[red]:smile:\x1b[2J'"][p]"""
    )
    session.see("▼")
    assert session.transcript() == "Aki\nLoud soft [red]:smile:␛[2J ▼"
    looks = [(cell.fg, cell.bold, cell.italics) for cell in map(session.cell, ("Loud", "soft"))]
    assert looks == [("ff0000", True, False), ("default", False, True)]


def test_wide_text_wraps_across_a_click(start):
    session = start("[delay speed=1]あいうえおかきくけこ[l]さしすせそた。ちつ[p]", columns=20)
    session.see("▸")
    session.press(" ", then="▼")
    assert session.transcript() == "あいうえおかきく\nけこさしすせそ\nた。ちつ ▼"


@pytest.mark.parametrize("keys", ["2", DOWN + ENTER, UP + ENTER, "7x" + DOWN + " "])
def test_arrows_and_digits_pick(start, keys):
    session = start(CHOICE)
    session.see("> 1. Left")
    session.press(keys, then="East. ▼")
    assert session.transcript() == "Which way?\n  1. Left\n> 2. Right\n\nEast. ▼"


def test_a_menu_taller_than_the_terminal_scrolls_and_takes_two_digits(start):
    options = "".join(f'[glink text="Door {n}" target=*in exp="f.n={n}"]' for n in range(1, 16))
    session = start(options + "[s]\n*in\nRoom [emb exp=f.n].[p]", rows=8)
    session.see("> 1. Door 1")
    session.press(UP, then="> 15. Door 15")
    session.press("12", then="Room 12. ▼")


def test_a_wait_ends_by_itself_or_by_a_key_if_it_may(start):
    session = start(
        f"[nowait]One[wait time=20] two[wait time={HOUR}] three[wait time={HOUR} canskip=false]!"
    )
    session.see("One two")
    session.press(" ", then="three")
    assert session.finish("   q") == 0
    assert session.transcript() == "One two three\n\nStopped."


def test_a_field_takes_any_letter(start):
    session = start('[input name=f.name prompt="Name?"]Hello, [emb exp=f.name].[p]')
    session.see("Your answer")
    session.press(f"qx{BACKSPACE}{UP}海{ENTER}", then="Hello, q海. ▼")


@pytest.mark.parametrize("key", ["q", CTRL_C])
@pytest.mark.parametrize("script", [f"[delay speed={HOUR}]Zebra", "Z[p]", "Z" + CHOICE])
def test_quitting_restores_the_terminal(start, script, key):
    session = start(script)
    session.see("Z")
    assert session.finish(key) == 0
    assert session.transcript().count("Z") == 1
    assert "Traceback" not in session.transcript()


def test_a_problem_sets_the_exit_status(start):
    session = start("[nonsense]On.[p]")
    session.see("On. ▼")
    assert session.transcript().startswith("first.ks:1: ")
    assert session.finish("q") == 1
