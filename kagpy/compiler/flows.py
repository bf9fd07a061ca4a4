"""Compiles one script on its own, so that the result can be kept while others are edited."""

from attrs import evolve, frozen

from kagpy.compiler.builder import Builder
from kagpy.compiler.discovery import shares_frames
from kagpy.compiler.expander import Expander
from kagpy.compiler.graph import Graph
from kagpy.compiler.linker import Linker
from kagpy.compiler.macros import MacroTable
from kagpy.compiler.ops import Placed
from kagpy.compiler.project import Project
from kagpy.compiler.report import Report
from kagpy.compiler.review import report_open_links
from kagpy.compiler.script import ScriptCompiler
from kagpy.compiler.sources import Macro, Source, Sources
from kagpy.compiler.use import Context
from kagpy.story.model import Json, Story

FILE = ""
"""In place of the entry of a macro's body: the script's own lines."""


class Stale(Exception):
    """A flow that was kept turns out to need compiling again."""


class Setting:
    """All that a flow depends on besides its own text and the labels that it names."""

    def __init__(
        self, project: Project, sources: Sources, known: list[Source], starts: list[str]
    ) -> None:
        """`known` holds the scripts whose macros count."""
        self.project, self.sources, self.known, self.starts = project, sources, known, starts
        self.table = MacroTable(project, sources, known, starts)
        scripts = ScriptCompiler(project.dialect.language)
        self._blank = Context(project, sources, scripts, any(map(shares_frames, known)))

    def todays(self, macro: Macro) -> Macro:
        """A kept flow names the macro as it was scanned before its file was edited."""
        if macro.choices:
            return self.table.meanings[macro.name].chooser
        return self.sources.load(macro.file).macros_by_place[macro.place]

    def context(self) -> Context:
        return evolve(self._blank, tables={}, assets=set(), reads={}, writes=set())

    def is_like(self, other: "Setting") -> bool:
        return self._outline() == other._outline() and self.project.files.finds_as(
            other.project.files
        )

    def _outline(self) -> object:
        macros = [
            (macro.place, source.lines[macro.token.line - 1 : macro.last_line])
            for source in self.known
            for macro in source.macros.values()
        ]
        settled = {name: meanings.is_settled for name, meanings in self.table.meanings.items()}
        return macros, settled, self.table.early_uses, self._blank.shares_frames


@frozen
class Piece:
    """What a script's own lines, or the body of a macro that runs in it, lead to."""

    files: list[str]
    bodies: dict[str, Macro]


class Flow:
    def __init__(self, setting: Setting, path: str, number: int) -> None:
        self.number = number
        self.context = setting.context()
        self.report = Report(setting.sources)
        self.linker = Linker(Story({}, {}, []))
        self.graph = Graph(self.linker, path, number)
        self.graph.label("")
        self.builder = Builder(self.graph, self.linker, self.report, setting.project.dialect)
        self.expander = Expander(self.context, setting.table)
        self.pieces: dict[str, Piece] = {}
        self.source: Source | None = None
        self.end: Json = {}
        """The node at the end of the script."""
        self.ending: tuple[bool, bool] | None = None
        """Whether that returns from a call, and whether it may have none to return from."""
        self._consulted: dict[str, object] = {}

    def is_current(self, sources: Sources) -> bool:
        return self.source is sources.load(self.graph.flow) and all(
            sources.outline(path) == outline for path, outline in self._consulted.items()
        )

    def build_file(self) -> None:
        with self.context.sources.noting(self._consulted):
            source = self.source = self.context.sources.load(self.graph.flow)
            placed = self.expander.expand_file(source)
            report_open_links(placed, source.path, self.report)
            self.build(FILE, placed, max(len(source.lines), 1))

    def build_body(self, entry: str, macro: Macro) -> None:
        graph, self.expander.bodies[entry] = self.graph, macro
        graph.file = graph.flow if macro.file == graph.flow else macro.file
        with self.context.sources.noting(self._consulted):
            self.build(entry, self.expander.expand_body(entry), macro.token.line)
        graph.file = graph.flow

    def build(self, entry: str, placed: list[Placed], last_line: int) -> None:
        end = self.builder.build(placed, last_line, entry != FILE)
        self.end = self.end or end
        files = [reached.partition("*")[0] for reached in self.graph.reached]
        self.pieces[entry] = Piece(files, self.expander.bodies)
        self.graph.reached, self.expander.bodies = {}, {}
