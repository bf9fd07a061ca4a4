"""Durable ids: each line keeps its identity while the script is edited. See docs/ids.md."""

from functools import partial

from kagpy.compiler.assembly import Assembly
from kagpy.compiler.diagnostics import Diagnostic, Place
from kagpy.compiler.files import Files
from kagpy.compiler.flows import Flow, Naming, Stale
from kagpy.compiler.ids.ledger import ID_FILE, RELEASE_FOLDER, Ledger
from kagpy.compiler.ids.listing import Listing, live, parse_ids, read_text
from kagpy.compiler.ids.units import Unit, collect_units, stamp_ids, stamped_units
from kagpy.compiler.sources import Sources, digest_of
from kagpy.runtime.cursor import place_of
from kagpy.story.parts import Part
from kagpy.wording import shortened

CODES = DOUBTFUL, BAD_MIGRATION = "doubtful-id", "bad-migration"
_QUOTED_LENGTH = 40


class IdFile:
    """`previous` stands in for what the file holds, unless someone else has changed that.

    `is_partial` says that play starts somewhere special, so that scripts may be left out.
    """

    def __init__(self, files: Files, previous: Ledger | None, is_partial: bool) -> None:
        self._files, self._is_partial = files, is_partial
        name, self._path = files.file(ID_FILE), files.place(ID_FILE)
        self._stored = read_text(files.root / name) if name else ""
        if previous and previous.stands_for(self._stored):
            self._listed = previous.sections()
        else:
            self._listed = _respelt(parse_ids(self._stored, self._path), files)

    def agrees_with(self, flow: Flow) -> bool:
        """Whether its script would be given the same ids now."""
        if not self._listed:
            return flow.naming.is_by_content
        return flow.naming.rows == _digest(live(self._listed.get(flow.basis.path, [])))

    def assign(self, assembly: Assembly) -> tuple[Ledger, dict[str, tuple[Naming, Part]]]:
        """Give ids to the drafts, which must have been linked."""
        drafts, own = assembly.drafts, assembly.setting.project.settings.commands
        units = {
            path: collect_units(d.graph.nodes, d.graph.entries, d.linker.texts, own)
            for path, d in drafts.items()
        }
        kept = {
            path: partial(stamped_units, flow.part, flow.summary.entries, own)
            for path, flow in assembly.kept.items()
        }
        ledger = Ledger(units, kept, self._path, self._stored, self._listed.copy())
        if stale := ledger.give_ids(self._is_elsewhere):
            raise Stale(stale)
        named = {}
        for path, draft in drafts.items():
            texts, positions = stamp_ids(units[path], draft.linker.texts)
            naming = Naming(_digest(ledger.rows(path)), not self._listed, positions)
            named[path] = naming, Part.of_records({n["id"]: n for n in draft.graph.nodes}, texts)
        return ledger, named

    def _is_elsewhere(self, script: str) -> bool:
        return self._is_partial and self._files.file(script) == script


def _digest(rows: list[str]) -> str:
    return digest_of("\n".join(rows).encode(errors="surrogatepass"))


def _respelt(listed: Listing, files: Files) -> Listing:
    """A checkout on another system may store a script's name decomposed, or in another case."""
    respelt: Listing = {}
    for script, rows in listed.items():
        name = files.file(script) or script
        respelt[script if name in listed or name in respelt else name] = rows
    return respelt


def doubts_of(ledger: Ledger, sources: Sources) -> list[Diagnostic]:
    """Only saves refer to a place without words, and before a release nobody has any."""
    is_released = (ledger.path.parent / RELEASE_FOLDER).is_dir()
    return [_doubt(old, new, sources) for old, new in ledger.doubts if old.has_words or is_released]


def _doubt(old: Unit, new: Unit, sources: Sources) -> Diagnostic:
    place = Place(place_of(new.node or {})["file"], max(new.line, 1), 1)
    words = shortened(old.shown, _QUOTED_LENGTH)
    message = f"this may be what was “{words}”, but that is not certain, so it gets a new id"
    hint = f"If it is, export, and then replace {new.id} with {old.id} in {ID_FILE}."
    source = "".join(sources.load(place.file).lines[place.line - 1 : place.line])
    return Diagnostic(place, DOUBTFUL, message, hint, False, source)
