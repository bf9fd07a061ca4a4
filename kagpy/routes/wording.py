"""Words the report of `kagpy routes` for people, and for programs."""

import shlex
from collections.abc import Iterator

import orjson
from attrs import asdict

from kagpy.errors import printable
from kagpy.routes.places import Spot
from kagpy.routes.report import Finding, Report
from kagpy.routes.route import Route
from kagpy.story.model import Json
from kagpy.wording import counted, shortened

_MOST_LISTED = 20
_WIDTH = 70
_LIMITS = {"states": "--states", "time": "--seconds"}


def trace_arguments(route: Route) -> str:
    """What makes `kagpy trace` play the route."""
    words = ["--choose", ",".join(map(str, route.choices))] if route.choices else []
    words += ["--seed", str(route.seed)] if route.seed else []
    return shlex.join(words + [f"--input={text}" for text in route.inputs])


def route_json(route: Route | None) -> Json:
    if route is None:
        return {"choices": None, "seed": None, "inputs": None}
    return {"choices": route.choices, "seed": route.seed, "inputs": route.inputs}


def json_report(report: Report) -> str:
    def ending(found: Finding) -> Json:
        more = {"kind": found.code, "label": found.label}
        return route_json(found.route) | asdict(found.spot) | more

    def fault(found: Finding) -> Json:
        place = {"file": found.spot.file, "line": found.spot.line}
        return route_json(found.route) | place | {"code": found.code, "message": found.spot.text}

    content = {
        "complete": report.complete,
        "states": report.states,
        "limit": report.limit or None,
        "gaps": [{"file": gap.file, "line": gap.line, "message": gap.text} for gap in report.gaps],
        "endings": [ending(found) for found in report.endings],
        "errors": [fault(found) for found in report.errors],
        "dead_ends": [fault(found) for found in report.dead_ends],
        "loops": [fault(found) for found in report.loops],
        "options_never_offered": [asdict(spot) for spot in report.options_never_offered],
        "lines_never_shown": [asdict(spot) for spot in report.lines_never_shown],
    }
    return orjson.dumps(content).decode()


def text_report(report: Report, lists_all: bool) -> str:
    never = "never" if report.complete else "not yet"
    sections = {
        "Endings": [_ending(found) for found in report.endings],
        "Errors": _errors(report.errors, lists_all),
        "Dead ends": [_fault(found) for found in report.dead_ends],
        "Endless loops": [_fault(found) for found in report.loops],
        f"Options {never} offered": [[_spot(spot)] for spot in report.options_never_offered],
        f"Lines {never} shown": [[_spot(spot)] for spot in report.lines_never_shown],
    }
    lines = []
    for title, items in sections.items():
        listed = items if lists_all or title == "Endings" else items[:_MOST_LISTED]
        lines += [f"{title} ({len(items):,})"] if items else []
        lines += [f"  {line}" for item in listed for line in item]
        lines += [f"  … and {len(items) - len(listed):,} more (--all)"] * (len(listed) < len(items))
        lines += [""] if items else []
    return "\n".join(map(printable, [*lines, *verdict(report)]))


def verdict(report: Report) -> Iterator[str]:
    found = f"{counted(len(report.endings), 'ending')} in {counted(report.states, 'state')}"
    if report.complete:
        yield f"Complete: {found}. Every route was tried."
        return
    yield f"Incomplete: {found}. There may be more."
    if report.limit:
        yield f"  The search reached its limit, which {_LIMITS[report.limit]} raises."
    yield from (f"  {_spot(gap)}" for gap in report.gaps)


def _spot(spot: Spot) -> str:
    return f"{spot.file}:{spot.line}: {shortened(spot.text, _WIDTH)}"


def _ending(found: Finding) -> list[str]:
    label = found.label.partition("*")[2]
    notes = [f"*{label}"] * bool(label) + ["back to the title"] * (found.code == "title")
    heading = f"{_spot(found.spot).rstrip()} ({', '.join(notes)})".removesuffix(" ()")
    return [heading, _way(found.route)]


def _errors(errors: list[Finding], lists_all: bool) -> list[list[str]]:
    """One missing picture can be met in hundreds of places."""
    alike: dict[object, list[Finding]] = {}
    for error in errors:
        kind = id(error) if lists_all else (error.code, error.spot.text)
        alike.setdefault(kind, []).append(error)
    return [
        _fault(first) + [f"  and in {counted(len(others), 'other place')} (--all)"] * bool(others)
        for first, *others in alike.values()
    ]


def _fault(found: Finding) -> list[str]:
    spot = found.spot
    return [f"{spot.file}:{spot.line}: [{found.code}] {spot.text}", _way(found.route)]


def _way(route: Route | None) -> str:
    if route is None:
        return "  by rare chance: no seed was found for it"
    return f"  {trace_arguments(route) or 'with no picks'}"
