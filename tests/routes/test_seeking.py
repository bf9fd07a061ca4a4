"""A route to a line leaves a session at that line, with the variables of a real way there."""

import pytest

from kagpy.errors import KagpyError
from kagpy.routes.route import replay
from kagpy.routes.seeking import route_to_line
from kagpy.runtime.interpreter import State
from kagpy.runtime.session import Session
from tests.compiler.projects import compile_files

SCRIPT = """\
Hello.[p]
[link target=*on]Walk[endlink]
[link target=*on exp="f.key = true"]Search[endlink]
[s]
*on
[cm][jump target=*out cond="!f.key"]
; The door
[eval exp="f.inside = true"]
It is dark,
and cold.[p]
[if exp="intrandom(1, 40) == 7"]
A ghost![p]
[endif]
*out
Outside.[p][s]
Unreachable.[p]
"""


def session_at(place):
    compilation = compile_files(SCRIPT)
    route = route_to_line(compilation, place)
    session = Session(compilation.story, route.seed)
    replay(session, route)
    return session


@pytest.mark.parametrize(
    ("line", "text"),
    [
        (1, "Hello."),
        (7, "It is dark, and cold."),
        (8, "It is dark, and cold."),
        (10, "It is dark, and cold."),
        (12, "A ghost!"),
        (14, "Outside."),
    ],
)
def test_the_session_waits_at_the_line(line, text):
    session = session_at(f"first.ks:{line}")
    assert (session.state, session.stage.text()) == (State.MESSAGE_WAIT, text)
    assert bool(session.variable("f.inside")) == (7 <= line <= 12)


@pytest.mark.parametrize("line", [2, 3, 4])
def test_a_line_of_a_menu_stops_before_the_pick(line):
    assert session_at(f"FIRST:{line}").state is State.CHOICE_WAIT


@pytest.mark.parametrize(
    ("place", "reason"),
    [
        ("first.ks:16", "every way through the story was tried"),
        ("first.ks:99", "there is no line 99"),
        ("first.ks", "write it as FILE:LINE"),
        ("other.ks:1", "there is no script"),
    ],
)
def test_it_says_why_there_is_no_route(place, reason):
    with pytest.raises(KagpyError, match=reason):
        session_at(place)
