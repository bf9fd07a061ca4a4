"""Runs `kagpy play` on a pseudo-terminal, and reads its screen."""

import os
import sys
import termios
import time

import pexpect
import pyte

_UNSET = {"NO_COLOR", "COLUMNS", "LINES", "TMUX", "STY", "KAGPY_PICTURES"}
_MODES = (b"1049", b"1000", b"1003", b"2004")
"""The alternate screen, the mouse, and bracketed paste."""


class Terminal:
    def __init__(self, folder, *arguments, answers=None, patience=60, **variables):
        """`answers` holds the terminal's reply to each query that it knows."""
        self.output = b""
        self._patience = patience
        self._answers = dict(answers or {})
        self._screen = pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self._screen)
        self._fed = 0
        env = {name: os.environ[name] for name in os.environ.keys() - _UNSET}
        env |= {"TERM": "xterm-256color", "COLORTERM": "truecolor"} | variables
        command = ["-m", "kagpy", "play", str(folder), *arguments]
        self.process = pexpect.spawn(sys.executable, command, env=env, dimensions=(24, 80))
        self.process.delaybeforesend = None

    @property
    def text(self):
        self._stream.feed(self.output[self._fed :])
        self._fed = len(self.output)
        return "\n".join(self._screen.display)

    def cell(self, text):
        """The first cell of this text, in a row of narrow characters."""
        y, row = next((y, row) for y, row in enumerate(self.text.split("\n")) if text in row)
        return self._screen.buffer[y][row.index(text)]

    def see(self, text):
        self.wait_for(lambda: text in self.text)

    def wait_for(self, condition):
        deadline = time.monotonic() + self._patience
        while not condition():
            assert time.monotonic() < deadline and self._read(), self.text

    def finish(self):
        """Check that the terminal is left as it was found, and return the exit status."""
        deadline = time.monotonic() + self._patience
        while self._read():
            assert time.monotonic() < deadline, self.text
        modes = termios.tcgetattr(self.process.child_fd)[3]
        assert modes & termios.ECHO and modes & termios.ICANON
        for mode in _MODES:
            assert self.output.rfind(b"[?%sl" % mode) > self.output.rfind(b"[?%sh" % mode)
        assert self.output.rfind(b"[?25h") > self.output.rfind(b"[?25l")
        return self.process.wait()

    def close(self):
        self.process.close(force=True)

    def _read(self):
        try:
            self.output += self.process.read_nonblocking(1 << 16, timeout=0.1)
        except pexpect.TIMEOUT:
            pass
        except pexpect.EOF:
            return False
        for query in [query for query in self._answers if query in self.output]:
            self.process.send(self._answers.pop(query))
        return True
