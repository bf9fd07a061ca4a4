"""`kagpy play` on a real pseudo-terminal, read back through a terminal emulator."""

import re
import signal
import time

import pytest

pytest.importorskip("termios")

from tests.preview.terminal import Terminal
from tests.preview.test_plain import CHOICE

KITTY = "\x1b_Gi=1;OK\x1b\\\x1bP>|kitty({})\x1b\\\x1b[?62;c"
SCENE = "[bg storage=road time=0]Zebra.[p]"


@pytest.fixture
def start(project):
    terminals = []

    def run(script, *arguments, **options):
        terminals.append(Terminal(project(script), *arguments, **options))
        return terminals[-1]

    yield run
    for terminal in terminals:
        terminal.close()


@pytest.mark.parametrize(
    ("way", "status"), [("q", 0), ("\x03", 0), (signal.SIGTERM, 143), (signal.SIGINT, 0)]
)
def test_the_terminal_is_restored_after_any_exit(start, way, status):
    terminal = start(SCENE, "--pictures", "blocks")
    terminal.see("Zebra.")
    (terminal.process.send if isinstance(way, str) else terminal.process.kill)(way)
    assert terminal.finish() == status
    assert b"Traceback" not in terminal.output


def test_problems_are_listed_on_exit_and_set_its_status(start):
    terminal = start("[nonsense]On.[p]")
    terminal.see("On.")
    terminal.process.send("q")
    assert terminal.finish() == 1
    assert b"first.ks:1: " in terminal.output.rpartition(b"\x1b[?1049l")[2]


def test_no_color_means_none_at_all(start):
    terminal = start(
        SCENE + "[font color=0xff0000]Red[glink text=On target=*a][s]\n*a", NO_COLOR="1"
    )
    terminal.see("▒▒▒")
    terminal.see("▼")
    terminal.process.send(" ")
    terminal.see("1  On")
    terminal.wait_for(lambda: terminal.cell("On").underscore)
    codes = {
        int(n) for sgr in re.findall(rb"\x1b\[([0-9;]+)m", terminal.output) for n in sgr.split(b";")
    }
    assert codes <= {*range(10), 39, 49}


@pytest.mark.parametrize(
    ("answers", "picture"),
    [
        ({b"\x1b[c": "\x1b[?62;4c"}, rb"\x1bP[0-9;]*q"),
        ({b"\x1b[c": KITTY.format("0.40.1")}, "\U0010eeee".encode()),
        ({b"\x1b[c": KITTY.format("0.26.5")}, "▀".encode()),
        ({}, "▀".encode()),
    ],
)
def test_pictures_are_sent_in_the_best_form_that_the_terminal_claims(start, answers, picture):
    terminal = start(SCENE, answers=answers, SSH_CONNECTION="slow")
    terminal.wait_for(lambda: re.search(picture, terminal.output))


def test_at_begins_on_a_line_with_the_state_of_a_route_and_a_way_back(start):
    script = """[glink text=Poor target=*a][glink text=Rich target=*a exp="f.gold=9"][s]
*a
[if exp="f.gold"]
You have [emb exp=f.gold].[p]
[endif]"""
    terminal = start(script, "--at", "first.ks:4", "--pictures", "off")
    terminal.see("You have 9.")
    terminal.process.send("\x7f")
    terminal.see("2  Rich")


@pytest.mark.parametrize("pictures", ["auto", "blocks"])
def test_keys_that_are_pressed_before_the_screen_is_up_do_no_harm(start, pictures):
    terminal = start(SCENE * 3, "--pictures", pictures)
    terminal.process.send("海  1vlc\x7f")
    terminal.wait_for(lambda: b"\x1b[?1049h" in terminal.output)
    terminal.process.send("  vl\x7fq")
    assert terminal.finish() == 0


def test_keys_that_come_faster_than_the_screen_changes_do_no_harm(start):
    terminal = start(SCENE + CHOICE, "--pictures", "off")
    terminal.see("Zebra.")
    for burst in ("??", "\x1b[27u" * 4, " 11\r\r", "\x13\r\r\r", "v\r\r\r", "l\r\r\x7f\x7f"):
        terminal.process.send(burst)
        time.sleep(0.3)
    terminal.process.send("\x03" + " " * 200)
    assert terminal.finish() == 0
