"""Compiles one script on its own, so that the result can be kept while others are edited."""

from functools import cached_property

from attrs import evolve

from kagpy.compiler.builder import Builder
from kagpy.compiler.charts import chart_of
from kagpy.compiler.expander import Expander
from kagpy.compiler.flows import FILE, Basis, Links, Piece, Position, Summary
from kagpy.compiler.graph import Graph
from kagpy.compiler.linker import Linker
from kagpy.compiler.lookups import Lookups
from kagpy.compiler.macros import MacroTable
from kagpy.compiler.ops import Placed
from kagpy.compiler.project import Project
from kagpy.compiler.report import Report
from kagpy.compiler.review import report_open_links
from kagpy.compiler.script import ScriptCompiler
from kagpy.compiler.sources import Macro, Source, Sources, digest_of
from kagpy.compiler.suggestions import Suggester
from kagpy.compiler.use import Context
from kagpy.story.model import CALLS, FLOW, Json

ENDS, RETURNS, MAY_RETURN = range(3)
"""What the end of a script does. The last is for one that may have no call to return from."""


class Setting:
    """All that a flow depends on besides its own text and what it looks up."""

    def __init__(
        self, project: Project, sources: Sources, known: list[Source], starts: list[str]
    ) -> None:
        """`known` holds the scripts whose macros count."""
        self.project, self.sources, self.known = project, sources, known
        self.table = MacroTable(project, sources, known, starts)
        self.lookups, self.suggest = Lookups(project.files, sources), Suggester()
        scripts = ScriptCompiler(project.dialect.language)
        shares_frames = any(source.outline.shares_frames for source in known)
        self._blank = Context(project, self.lookups, scripts, self.suggest, shares_frames)

    @cached_property
    def _digest(self) -> str:
        return digest_of(ascii((self.table.outline(), self._blank.shares_frames)).encode())

    def basis(self, path: str, number: int) -> Basis:
        return Basis(path, number, self.sources.load(path).digest, self._digest)

    def macro(self, name: str, place: Position) -> Macro:
        file, line, column = place
        if column < 0:
            return self.table.meanings[name].chooser
        return self.sources.load(file).macros_by_place[file, line, column]

    def context(self) -> Context:
        return evolve(self._blank, tables={}, assets=set(), reads={}, writes=set())

    def bears_out(self, piece: Piece) -> bool:
        """Whether an earlier piece would come out the same now. If so, its work counts as done."""
        holds = self.suggest.can_afford(piece.comparisons) and self.lookups.still_hold(
            piece.answers
        )
        self.suggest.spent += piece.comparisons if holds else 0
        return holds


class Draft:
    def __init__(self, setting: Setting, basis: Basis) -> None:
        self.basis = basis
        self.pieces: dict[str, Piece] = {}
        self.report = Report(setting.sources)
        self.linker = Linker()
        self.graph = Graph(basis.path, basis.number)
        self.graph.label("")
        self._setting = setting
        self._context = setting.context()
        self._builder = Builder(self.graph, self.linker, self.report, setting.project.dialect)
        self._expander = Expander(self._context, setting.table)
        self._end: Json = {}

    def build_file(self) -> None:
        source, spent = self._setting.sources.load(self.basis.path), self._setting.suggest.spent
        placed = self._expander.expand_file(source)
        report_open_links(placed, source.path, self.report)
        self.build(FILE, placed, max(len(source.lines), 1), spent)

    def build_body(self, entry: str, macro: Macro) -> None:
        graph, spent = self.graph, self._setting.suggest.spent
        graph.file = graph.flow if macro.file == graph.flow else macro.file
        self.build(entry, self._expander.expand_body(entry, macro), macro.token.line, spent)
        graph.file = graph.flow

    def build(self, entry: str, placed: list[Placed], last_line: int, spent: int) -> None:
        """`spent` is what suggestions had cost before the piece was begun."""
        end = self._builder.build(placed, last_line, entry != FILE)
        self._end = self._end or end
        context, expander = self._context, self._expander
        self.pieces[entry] = Piece(
            list({reached.partition("*")[0]: 0 for reached in self.graph.reached}),
            {body: (macro.name, macro.place) for body, macro in expander.bodies.items()},
            {table: (kind.noun, kind.folder) for table, kind in context.tables.items()},
            context.lookups.take(),
            context.suggest.spent - spent,
        )
        self.graph.reached, expander.bodies, context.tables = {}, {}, {}

    def summary(self) -> Summary:
        graph, linker, context = self.graph, self.linker, self._context
        doubtful = self._builder.doubtful_entries
        return Summary(
            chart_of(graph.nodes, graph.entries, linker.texts, self._end),
            graph.entries,
            [(entry["id"], (graph.flow, token.line, token.column)) for entry, token in doubtful],
            linker.speakers,
            linker.stores(),
            sorted(linker.given),
            {name: (file, at.line, at.column) for name, (file, at) in context.reads.items()},
            sorted(context.writes),
            sorted(context.assets),
            sorted(macro.place for macro in self._expander.used),
            self.report.findings(),
        )

    def link(self, ending: int, types: dict[str, str]) -> Links:
        linker = self.linker
        if ending != ENDS:
            self._end["kind"] = "return"
            linker.needs.add(CALLS)
        if ending == MAY_RETURN:
            self._end["kagpy"]["optional"] = True
            linker.needs.add(FLOW)
        named = linker.spell(types)
        return Links(ending, named, sorted(linker.needs), linker.inputs(types))
