"""Small stories for the tests of routes, and the replaying of what is found in them."""

from click.testing import CliRunner

from kagpy.cli import main
from kagpy.routes.report import explore
from kagpy.routes.search import Limits
from tests.compiler.projects import compile_files, play, write_files


def menu(*options):
    """Each option is a caption, a label, and maybe more attributes."""
    links = [f"[link target=*{to} {' '.join(more)}]{text}[endlink]" for text, to, *more in options]
    return "\n".join([*links, "[s]\n"])


def lock(code):
    """One choice of three for each digit. Nothing tells of a mistake before the last."""
    parts = ['[eval exp="f.code = 0"]\n']
    for turn in range(len(code)):
        parts.append(
            menu(*((n, f"turn{turn}", f'exp="f.code = f.code * 3 + {n} - 1"') for n in (1, 2, 3)))
        )
        parts.append(f"*turn{turn}\n[cm]\n")
    number = int("".join(str(digit - 1) for digit in code), 3)
    parts.append(f'[if exp="f.code == {number}"]It opens.[p][else]It holds.[p][endif]\n')
    return "".join(parts) + "The end.[p][s]\n"


def survey(files, dialect="", states=5000, **settings):
    """Return the report, once every route in it has been seen to replay."""
    compilation = compile_files(files, dialect, **settings)
    report = explore(compilation.story, Limits(states, 600))
    for found in (*report.endings, *report.errors, *report.dead_ends, *report.loops):
        if found.route:
            check_replays(compilation, found)
    return report


def trace(compilation, route, limit=2000):
    return play(
        compilation, choose=route.choices, seed=route.seed, inputs=route.inputs, limit=limit
    )


def check_replays(compilation, found):
    events = trace(compilation, found.route)
    codes = [event["code"] for event in events if event["event"] == "problem"]
    picks = [event["chosen"] for event in events if event.get("chosen")]
    assert tuple(picks) == found.route.choices
    if found.is_error:
        assert found.code in codes
        return
    reasons = {"title": "stopped", "no-way-out": "stopped", "endless-text": "limit"}
    assert events[-1]["reason"] == reasons.get(found.code, "end")
    if found.code == "end" and "…" not in found.spot.text:
        assert any(found.spot.text in event.get("text", "") for event in events)


def texts(findings):
    return sorted(getattr(found, "spot", found).text for found in findings)


def kagpy(folder, files, command, *arguments):
    write_files(folder, files if isinstance(files, dict) else {"first.ks": files})
    return CliRunner().invoke(
        main, [command, str(folder), *map(str, arguments)], catch_exceptions=False
    )
