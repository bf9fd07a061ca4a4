"""Lists the places that a save can refer to, and records those of a shipped version."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from attrs import frozen

from kagpy.compiler.files import Files
from kagpy.compiler.ids import listing
from kagpy.compiler.ids.ledger import RELEASE_FOLDER
from kagpy.compiler.ids.units import BUTTON, CAPTION, LABEL, OPTION, STOP, Scripts, Unit
from kagpy.errors import KagpyError
from kagpy.runtime.cursor import position_of
from kagpy.runtime.positions import Positions
from kagpy.story.model import OPTIONS, Story

WAIT, CALL, OFFER = "wait", "call", "option"
_SUFFIX = ".txt"
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._+-]{0,63}")
_ROW = rf"{listing.ID}\t{listing.ID}\t(?:{WAIT}|{CALL}|{OFFER})\t[0-9]{{1,9}}(?:\t.*)?"
_CALLS = ("call", "@goto", "@macro_enter")
_SHOWN_LENGTH = 60


@frozen
class SavePoint:
    id: str
    position: str
    """The id that a migration hangs on: for an option of a choice, the choice's."""
    role: str
    """A save waits at it, must return to it, or has it on the screen."""
    file: str
    line: int
    label: str
    text: str


def save_points(story: Story, scripts: Scripts) -> list[SavePoint]:
    points = []

    @cache
    def outlasts_the_pick(choice: str) -> bool:
        options = story.nodes[choice]["options"].values()
        return any(o["kagpy"]["attrs"]["pick"] not in ("retire", "clear") for o in options)

    for script, units in sorted(scripts.items()):
        label = ""
        for unit in units:
            if unit.sort == LABEL:
                label = unit.text
            elif unit.node and (role := _role(story, unit, outlasts_the_pick)):
                position = position_of(unit.node)
                shown = unit.shown[:_SHOWN_LENGTH].rstrip()
                points.append(SavePoint(unit.id, position, role, script, unit.line, label, shown))
    return points


def lost_points(story: Story, points: list[SavePoint]) -> list[SavePoint]:
    """Those whose place a save does not find in this story."""
    positions = Positions(story)

    @cache
    def ids_at(position: str) -> set[str]:
        node = positions.node(position)
        captions = {option["text"]["textRef"] for option in node.get("options", {}).values()}
        return captions | {position} if node else captions

    return [point for point in points if point.id not in ids_at(point.position)]


def _role(story: Story, unit: Unit, outlasts_the_pick: Callable[[str], bool]) -> str:
    node = unit.node or {}
    if unit.sort == CAPTION:
        return OFFER if outlasts_the_pick(node["id"]) else ""  # Later saves hold such options.
    if unit.sort == "@tone":  # A save loads without a rule that is gone.
        return ""
    if not unit.is_position or (unit.sort == STOP and OPTIONS not in story.capabilities):
        return ""
    if unit.sort in (BUTTON, OPTION, "@edit"):
        is_fixed = node["arguments"].get("fix", {}).get("value", {}).get("value")
        return "" if is_fixed else OFFER
    return CALL if unit.sort in _CALLS else WAIT


def release_path(files: Files, name: str) -> Path:
    if not _NAME.fullmatch(name):
        raise KagpyError(f"`{name}` cannot name a release: use letters, digits and . _ + -")
    return files.place(f"{RELEASE_FOLDER}/{name}{_SUFFIX}")


def read_release(files: Files, name: str) -> list[SavePoint]:
    path = release_path(files, name)
    if not path.is_file():
        names = sorted(found.stem for found in path.parent.glob(f"*{_SUFFIX}"))
        known = f"These are recorded: {', '.join(names)}." if names else "None is recorded."
        raise KagpyError(f"there is no release `{name}`. {known}")
    points = []
    for script, rows in listing.parse(listing.read_text(path), "release", path, _ROW).items():
        for row in rows:
            own, position, role, line, label, text = f"{row}\t\t".split("\t")[:6]
            points.append(SavePoint(own, position, role, script, int(line), label, text))
    return points


def record_release(path: Path, points: list[SavePoint], replace: bool) -> None:
    text = _render(points)
    if path.exists() and not replace and listing.read_text(path) != text:
        raise KagpyError(f"{path} records another story. Take a new name, or pass --force.")
    listing.write_text(path, text)


def _render(points: list[SavePoint]) -> str:
    sections: listing.Listing = {}
    for p in points:
        row = f"{p.id}\t{p.position}\t{p.role}\t{p.line}\t{p.label}\t{p.text}"
        sections.setdefault(p.file, []).append(row.rstrip())
    return listing.render(sections, "release", "The save points of a shipped version. Commit this.")
