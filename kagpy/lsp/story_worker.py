"""The worker that keeps the whole story compiled, and answers what needs it."""

from pathlib import Path

from kagpy.compiler import Compilation, compile_project
from kagpy.compiler.alone import Surroundings
from kagpy.compiler.diagnostics import Diagnostic
from kagpy.editing.index import Index
from kagpy.editing.rename import Renamer
from kagpy.editing.symbols import ASSET, FILE, KINDS, MACRO, Mention, Span
from kagpy.errors import KagpyError
from kagpy.lsp.catalog import catalog_of
from kagpy.lsp.cursor import cursor_at
from kagpy.lsp.diagnostics import spell, spell_all
from kagpy.lsp.edits import workspace_edit
from kagpy.lsp.help import markup, symbol_help, tag_help
from kagpy.lsp.outline import outline
from kagpy.lsp.snapshot import Snapshot, line_of
from kagpy.lsp.worker import work
from kagpy.story.collector import collector_paused
from kagpy.story.model import Json

_NEED_THE_WHOLE = (
    "unreachable-text", "stray-return", "unset-variable", "unknown-character", "jump-into-branch",
    "doubtful-id",
)  # fmt: skip


class Story:
    """A question follows a `check` of the same snapshot. Its line counts from 1."""

    def __init__(self) -> None:
        self._compilation: Compilation | None = None
        self._index: Index | None = None
        self._around: Surroundings | None = None
        """For the open scripts that the story does not reach."""

    def check(self, snapshot: Snapshot) -> Json:
        """`lasting` has what a check of one script would miss, each with the text of its line."""
        path, texts = Path(snapshot.project), snapshot.texts()
        previous, earlier = self._compilation, self._index
        self._compilation = self._index = None
        with collector_paused():
            compilation = compile_project(path, previous=previous, overlay=texts)
            index = Index(compilation, texts, earlier)
        self._compilation, self._index = compilation, index
        reached = [source.path for source in compilation.sources]
        found: dict[str, list[Diagnostic]] = {script: [] for script in texts}
        for diagnostic in compilation.diagnostics:
            found.setdefault(diagnostic.place.file, []).append(diagnostic)
        if strays := texts.keys() - set(reached):
            self._around = around = Surroundings(path, texts, reached, self._around)
            found |= {script: around.check(script, texts[script]) for script in strays}
        return {
            "diagnostics": {s: spell_all(snapshot, found[s], index.sources) for s in found},
            "lasting": {
                s: [(spell(snapshot, d, index.sources), d.source) for d in found[s] if _lasts(d)]
                for s in texts
            },
            "reached": reached,
            "catalog": catalog_of(index),
        }

    def hover(self, snapshot: Snapshot, script: str, line: int, column: int) -> Json | None:
        if not (index := self._index):
            return None
        mention, text = index.at(script, line, column), snapshot.buffers[script].lines()
        cursor = cursor_at(line_of(text, line), column, index.project.dialect)
        if mention and not (mention.symbol.kind == MACRO and cursor and cursor.part == "tag"):
            words = symbol_help(index, mention.symbol)
        else:
            words = tag_help(index, cursor) if cursor else ""
        return {"contents": markup(words, snapshot.abilities.markdown)} if words else None

    def definition(self, snapshot: Snapshot, script: str, line: int, column: int) -> list[Json]:
        mention = self._at(script, line, column)
        if mention and mention.symbol.kind in (FILE, ASSET):
            return [snapshot.location(Span(mention.symbol.name, 1, 0, 0), [])]
        return self._locations(snapshot, [m for m in self._like(script, line, column) if m.defines])

    def references(
        self, snapshot: Snapshot, script: str, line: int, column: int, wants_all: bool
    ) -> list[Json]:
        mentions = self._like(script, line, column)
        return self._locations(snapshot, [m for m in mentions if wants_all or not m.defines])

    def outline(self, snapshot: Snapshot, script: str) -> list[Json]:
        source = self._index.sources.get(script) if self._index else None
        return outline(snapshot, source) if source else []

    def prepare_rename(self, snapshot: Snapshot, script: str, line: int, column: int) -> object:
        mention = self._renamable(script, line, column)
        return self._locations(snapshot, [mention])[0]["range"] if mention else None

    def rename(
        self, snapshot: Snapshot, script: str, line: int, column: int, name: str
    ) -> tuple[Json, list[str]]:
        if not (mention := self._renamable(script, line, column)):
            raise KagpyError(f"there is no {', '.join(KINDS[:-1])} or {KINDS[-1]} here")
        renamer = Renamer(Path(snapshot.project), {}, snapshot.texts())
        renaming = renamer.plan({mention.symbol: name})
        return workspace_edit(snapshot, renaming), renaming.notes

    def _at(self, script: str, line: int, column: int) -> Mention | None:
        return self._index.at(script, line, column) if self._index else None

    def _like(self, script: str, line: int, column: int) -> list[Mention]:
        mention = self._at(script, line, column)
        return self._index.mentions(mention.symbol) if self._index and mention else []

    def _renamable(self, script: str, line: int, column: int) -> Mention | None:
        mention = self._at(script, line, column)
        return mention if mention and mention.symbol.kind in KINDS else None

    def _locations(self, snapshot: Snapshot, mentions: list[Mention]) -> list[Json]:
        spans, index = dict.fromkeys(mention.span for mention in mentions), self._index
        return [snapshot.location(span, index.lines(span.file)) for span in spans if index]


def _lasts(found: Diagnostic) -> bool:
    return found.code in _NEED_THE_WHOLE or any(u.file != found.place.file for u in found.macros)


if __name__ == "__main__":
    work(Story, niceness=10)
