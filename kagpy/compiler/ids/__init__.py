"""Durable ids: each line keeps its identity while the script is edited. See docs/ids.md."""

from attrs import evolve

from kagpy.compiler.assembly import Assembly
from kagpy.compiler.diagnostics import Diagnostic, Place
from kagpy.compiler.files import Files
from kagpy.compiler.ids.ledger import ID_FILE, RELEASE_FOLDER, Ledger
from kagpy.compiler.ids.listing import Listing, parse_ids, read_text
from kagpy.compiler.ids.units import Unit, collect_units, stamp_ids
from kagpy.compiler.project import Project
from kagpy.compiler.sources import Sources
from kagpy.story.model import Story

CODES = DOUBTFUL, BAD_MIGRATION = "doubtful-id", "bad-migration"
_QUOTED_LENGTH = 40


def read_ids(project: Project) -> str:
    name = project.files.file(ID_FILE)
    return read_text(project.files.root / name) if name else ""


def assign_ids(
    assembly: Assembly, is_partial: bool, stored: str, previous: Ledger | None
) -> Ledger:
    """`is_partial` says that play starts somewhere special, so that scripts may be left out.

    `previous` stands in for what is `stored` in the id file, and has the units of the kept flows.
    """
    story, files = assembly.story, assembly.setting.project.files
    path = files.place(ID_FILE)

    def is_elsewhere(script: str) -> bool:
        return is_partial and files.file(script) == script

    kept = {script: previous.scripts[script] for script in assembly.kept} if previous else {}
    scripts = collect_units(_without_kept(assembly)) | kept
    listed = previous.sections() if previous else _respelt(parse_ids(stored, path), files)
    ledger = Ledger({flow: scripts[flow] for flow in story.flows}, path, stored, listed)
    ledger.give_ids(assembly.kept, is_elsewhere)
    stamp_ids(story, ledger.scripts)
    for script in scripts.keys() - kept.keys():
        # The flow may be kept next time, and its nodes now name their texts by these ids.
        texts = {unit.id: story.texts[unit.id] for unit in scripts[script] if unit.words}
        assembly.flows[script].linker.story.texts = texts
    return ledger


def _respelt(listed: Listing, files: Files) -> Listing:
    """A checkout on another system may store a script's name decomposed, or in another case."""
    respelt: Listing = {}
    for script, rows in listed.items():
        name = files.file(script) or script
        respelt[script if name in listed or name in respelt else name] = rows
    return respelt


def _without_kept(assembly: Assembly) -> Story:
    if not assembly.kept:
        return assembly.story
    graphs = [flow.graph for path, flow in assembly.flows.items() if path not in assembly.kept]
    return evolve(
        assembly.story,
        flows=[graph.flow for graph in graphs],
        nodes={node["id"]: node for graph in graphs for node in graph.nodes},
        entries={name: entry for graph in graphs for name, entry in graph.entries.items()},
    )


def doubts_of(ledger: Ledger, sources: Sources) -> list[Diagnostic]:
    """Only saves refer to a place without words, and before a release nobody has any."""
    is_released = (ledger.path.parent / RELEASE_FOLDER).is_dir()
    return [_doubt(old, new, sources) for old, new in ledger.doubts if old.has_words or is_released]


def _doubt(old: Unit, new: Unit, sources: Sources) -> Diagnostic:
    node = new.node or {}
    place = Place(node["kagpy"].get("file", node["flowRef"]), max(new.line, 1), 1)
    words = old.shown[:_QUOTED_LENGTH] + "…" * (len(old.shown) > _QUOTED_LENGTH)
    message = f"this may be what was “{words}”, but that is not certain, so it gets a new id"
    hint = f"If it is, export, and then replace {new.id} with {old.id} in {ID_FILE}."
    source = "".join(sources.load(place.file).lines[place.line - 1 : place.line])
    return Diagnostic(place, DOUBTFUL, message, hint, False, source)
