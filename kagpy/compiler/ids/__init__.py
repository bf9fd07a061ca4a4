"""Durable ids: each line keeps its identity while the script is edited. See docs/ids.md."""

from kagpy.compiler.diagnostics import Diagnostic, Place
from kagpy.compiler.ids.ledger import ID_FILE, Ledger
from kagpy.compiler.ids.listing import read_text
from kagpy.compiler.ids.units import Unit, collect_units, stamp_ids
from kagpy.compiler.project import Project
from kagpy.compiler.sources import Sources
from kagpy.story.model import Story

CODES = DOUBTFUL, BAD_MIGRATION = "doubtful-id", "bad-migration"
_QUOTED_LENGTH = 40


def assign_ids(story: Story, project: Project, is_partial: bool, previous: Ledger | None) -> Ledger:
    """`is_partial` says that play starts somewhere special, so that scripts may be left out.

    `previous` stands in for the id file, unless someone else has changed that since.
    """
    files, name = project.files, project.files.file(ID_FILE)
    path = files.root / (name or ID_FILE)
    stored = known = read_text(path) if name else ""
    if previous and stored in (previous.stored, in_memory := previous.text()):
        known = in_memory

    def is_elsewhere(script: str) -> bool:
        return is_partial and files.file(script) == script

    ledger = Ledger(collect_units(story), path, known, is_elsewhere)
    ledger.stored = stored
    stamp_ids(story, ledger.scripts)
    return ledger


def doubts_of(ledger: Ledger, sources: Sources) -> list[Diagnostic]:
    return [_doubt(old, new, sources) for old, new in ledger.doubts]


def _doubt(old: Unit, new: Unit, sources: Sources) -> Diagnostic:
    node = new.node or {}
    place = Place(node["kagpy"].get("file", node["flowRef"]), max(new.line, 1), 1)
    words = old.shown[:_QUOTED_LENGTH] + "…" * (len(old.shown) > _QUOTED_LENGTH)
    message = f"this may be what was “{words}”, but that is not certain, so it gets a new id"
    hint = f"If it is, export, and then replace {new.id} with {old.id} in {ID_FILE}."
    source = "".join(sources.load(place.file).lines[place.line - 1 : place.line])
    return Diagnostic(place, DOUBTFUL, message, hint, False, source)
